func.func @f(%n: index) {
  // expected-error @below {{a module with the attribute 'gpu.container_module'}}
  gpu.launch_func @k::@f blocks in (%n, %n, %n) threads in (%n, %n, %n)
  return
}

// -----

module attributes {gpu.container_module} {
  gpu.module @k { gpu.func @f() { gpu.return } }
  func.func @host(%n: index) {
// expected-error @below {{which is not a kernel}}
    gpu.launch_func @k::@f blocks in (%n, %n, %n) threads in (%n, %n, %n)
    return
  }
}

// -----

module attributes {gpu.container_module} {
  gpu.module @k { gpu.func @f(%x: f32) kernel { gpu.return } }
  func.func @host(%n: index) {
// expected-error @below {{passes (index) to a kernel that takes (f32)}}
    gpu.launch_func @k::@f blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%n : index)
    return
  }
}

// -----

gpu.module @k {
// expected-error @below {{is a kernel, so it cannot have results}}
  gpu.func @f(%x: f32) -> f32 kernel { gpu.return %x : f32 }
}

// -----

gpu.module @k {
// expected-error @below {{the function has the results (f32)}}
  gpu.func @f() -> f32 { gpu.return }
}

// -----

gpu.module @k {
// expected-error @below {{has a workgroup buffer in the address space 'private'}}
  gpu.func @f() workgroup(%m : memref<4xf32, #gpu.address_space<private>>) { gpu.return }
}

// -----

// expected-error @below {{of three sizes}}
func.func private @f() attributes {gpu.known_block_size = array<i32: 1>}

// -----

func.func @f(%n: index) {
  // expected-error @below {{takes three IDs and three sizes}}
  gpu.launch blocks(%x) in (%a = %n) threads(%y) in (%b = %n) { gpu.terminator }
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @below {{either a named reduction or a body}}
  %r = gpu.all_reduce %x {} : (f32) -> f32
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @below {{cannot combine values of type f32 by 'and'}}
  %r = gpu.subgroup_reduce and %x : (f32) -> f32
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @below {{a power of two}}
  %r = gpu.subgroup_reduce add %x cluster(size = 3) : (f32) -> f32
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @below {{an offset from 0 to 3}}
  %r, %ok = gpu.rotate %x, 4, 4 : f32
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @below {{takes a lane just if}}
  %r = gpu.subgroup_broadcast %x, specific_lane : f32
  return
}

// -----

func.func @f(%i: index, %v: vector<8xf32>) {
  // expected-error @below {{cannot spread vector<8xf32> over 4 lanes}}
  %r = gpu.warp_execute_on_lane_0(%i)[4] -> (vector<4xf32>) { gpu.yield %v : vector<8xf32> }
  return
}

// -----

func.func @f() {
  // expected-error @below {{needs 1 sizes and 0 symbols}}
  %m = gpu.alloc () : memref<?xf32>
  return
}

// -----

func.func @f(%a: memref<2xf32>, %b: memref<3xf32>) {
  // expected-error @below {{cannot copy}}
  gpu.memcpy %a, %b : memref<2xf32>, memref<3xf32>
  return
}

// -----

func.func @f() {
  // expected-error @below {{must give a memref<?xi8, #gpu.address_space<workgroup>>}}
  %m = gpu.dynamic_shared_memory : memref<?xi8>
  return
}

// -----

// expected-error @below {{has two dimensions}}
func.func private @f(!gpu.mma_matrix<16xf16, "AOp">)

// -----

func.func @f(%a: !gpu.mma_matrix<4x4xf16, "AOp">) {
  // expected-error @below {{in that order}}
  %r = gpu.subgroup_mma_compute %a, %a, %a : !gpu.mma_matrix<4x4xf16, "AOp">, !gpu.mma_matrix<4x4xf16, "AOp"> -> !gpu.mma_matrix<4x4xf16, "AOp">
  return
}
