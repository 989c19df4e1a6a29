// RUN: --convert-gpu-to-rocdl="chipset=gfx90a runtime=HIP"

// CHECK-LABEL: gpu.module @kernels
// CHECK-DAG: llvm.mlir.global internal @__wg_tiled_0() {addr_space = 3 : i32, alignment = 16 : i64} : !llvm.array<64 x f32>
// CHECK-DAG: llvm.func @__ocml_tanh_f32(f32) -> f32
module attributes {gpu.container_module} {
  gpu.module @kernels {
    // CHECK: llvm.func @helper
    // CHECK: llvm.alloca {{.*}} -> !llvm.ptr<5>
    // CHECK: llvm.call @__ocml_tanh_f32
    // CHECK: llvm.intr.exp
    func.func private @helper(%x: f32) -> f32 {
      %cell = memref.alloca() : memref<f32>
      %bent = math.tanh %x : f32
      memref.store %bent, %cell[] : memref<f32>
      %y = memref.load %cell[] : memref<f32>
      %r = math.exp %y : f32
      return %r : f32
    }

    // CHECK: llvm.func @tiled({{.*}}!llvm.ptr<1>{{.*}}rocdl.flat_work_group_size = "64,64", rocdl.kernel
    // CHECK: rocdl.workitem.id.x range <i32, 0, 64>
    // CHECK: rocdl.barrier
    gpu.func @tiled(%m: memref<?xf32, #gpu.address_space<global>>)
        workgroup(%tile : memref<64xf32, #gpu.address_space<workgroup>> {llvm.align = 16}) private(%own : memref<2xf32>)
        kernel attributes {known_block_size = array<i32: 64, 1, 1>} {
      %i = gpu.thread_id x
      %at = gpu.global_id x
      %zero = arith.constant 0 : index
      %four = vector.load %m[%at] : memref<?xf32, #gpu.address_space<global>>, vector<4xf32>
      %sum = vector.reduction <add>, %four : vector<4xf32> into f32
      memref.store %sum, %tile[%i] : memref<64xf32, #gpu.address_space<workgroup>>
      memref.store %sum, %own[%zero] : memref<2xf32>
      gpu.barrier
      %first = memref.load %tile[%zero] : memref<64xf32, #gpu.address_space<workgroup>>
      %total = gpu.all_reduce add %first uniform {} : (f32) -> f32
      %r = func.call @helper(%total) : (f32) -> f32
      memref.store %r, %m[%at] : memref<?xf32, #gpu.address_space<global>>
      gpu.return
    }

    // Three halves take two words.
    // CHECK: llvm.func @lanes
    // CHECK-COUNT-2: rocdl.ds_bpermute
    // CHECK: rocdl.readfirstlane
    // CHECK: llvm.call @__ockl_printf_append_args
    gpu.func @lanes(%v: vector<3xf16>, %d: f64, %n: i32, %out: memref<vector<3xf16>, 1>) kernel {
      %other, %valid = gpu.shuffle up %v, %n, %n : vector<3xf16>
      %first = gpu.subgroup_broadcast %d, first_active_lane : f64
      %next, %within = gpu.rotate %other, 1, 16 : vector<3xf16>
      %most = gpu.subgroup_reduce maxnumf %next uniform cluster(size = 4, stride = 2) : (vector<3xf16>) -> vector<3xf16>
      memref.store %most, %out[] : memref<vector<3xf16>, 1>
      %group = gpu.subgroup_id : index
      %groups = gpu.num_subgroups : index
      %blocks = gpu.grid_dim y
      %bytes = gpu.dynamic_shared_memory : memref<?xi8, #gpu.address_space<workgroup>>
      %byte = memref.load %bytes[%group] : memref<?xi8, #gpu.address_space<workgroup>>
      %sin, %cos = math.sincos %first : f64
      gpu.printf "%f %d %ld %ld\n", %cos, %byte, %groups, %blocks : f64, i8, index, index
      gpu.return
    }
  }

  // CHECK: func.func @host
  func.func @host(%m: memref<?xf32, #gpu.address_space<global>>, %n: index) {
    gpu.launch_func @kernels::@tiled blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%m : memref<?xf32, #gpu.address_space<global>>)
    return
  }
}
