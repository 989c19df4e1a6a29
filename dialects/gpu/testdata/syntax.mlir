// RUN: gomlir opt --split-input-file %s --allow-unregistered-dialect | gomlir opt --split-input-file --allow-unregistered-dialect | FileCheck %s

// CHECK-LABEL: func @launches
// CHECK: = gpu.launch async [%{{.*}}] clusters(%{{.*}}) in ({{.*}}) blocks({{.*}}) in ({{.*}}) threads({{.*}}) in ({{.*}}) dynamic_shared_memory_size %arg1 module(@m) function(@f) workgroup(
func.func @launches(%n: index, %bytes: i32) {
  %ready = gpu.wait async
  %done = gpu.launch async [%ready] clusters(%cx, %cy, %cz) in (%a = %n, %b = %n, %c = %n)
      blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n)
      dynamic_shared_memory_size %bytes module(@m) function(@f)
      workgroup(%shared : memref<8xf32, #gpu.address_space<workgroup>>) private(%own : memref<1xf32, 5>) {
    %all = gpu.dynamic_shared_memory : memref<?xi8, #gpu.address_space<workgroup>>
    gpu.printf "%d %d\n", %cx, %sz : index, index
    gpu.terminator
  } {note = 1 : i32}
  gpu.wait [%ready, %done]
  return
}

// -----

// CHECK-LABEL: gpu.module @kernels<#gpu.select_object<1 : i64>>
// CHECK: gpu.func @kernel({{.*}}) workgroup(%arg2 : memref<8xf32, 3> {llvm.align = 16 : i32}) private(%arg3 : memref<1xf32, 5>) kernel
// CHECK: %block_dim_y = gpu.block_dim {{ *}}y upper_bound 64
module attributes {gpu.container_module} {
  gpu.module @kernels <#gpu.select_object<1>> [#rocdl.target] attributes {note} {
    gpu.func @kernel(%x: f32, %m: memref<?xf32, 1> {demo.flag}) workgroup(%shared : memref<8xf32, 3> {llvm.align = 16 : i32}) private(%own : memref<1xf32, 5>)
        kernel attributes {known_block_size = array<i32: 64, 1, 1>} {
      %size = gpu.block_dim y upper_bound 64
      %lane = gpu.lane_id upper_bound 32
      %sum = gpu.all_reduce %x {
      ^bb0(%a: f32, %b: f32):
        %c = arith.addf %a, %b : f32
        gpu.yield %c : f32
      } : (f32) -> f32
      %most = gpu.subgroup_reduce maxnumf %x uniform cluster(size = 8) : (f32) -> f32
      %first = gpu.subgroup_broadcast %x, first_active_lane : f32
      gpu.return
    }
    gpu.func @helper(%x: i32) -> i32 {
      %bits = gpu.all_reduce xor %x {} : (i32) -> i32
      gpu.return %bits : i32
    }
  }
  func.func @host(%n: i64, %bytes: i32, %x: f32, %m: memref<?xf32, 1>, %stream: !demo.stream) {
    %ready = gpu.wait async
    %done = gpu.launch_func async [%ready] @kernels::@kernel clusters in (%n, %n, %n) blocks in (%n, %n, %n) threads in (%n, %n, %n) : i64
        dynamic_shared_memory_size %bytes args(%x : f32, %m : memref<?xf32, 1>)
    gpu.launch_func <%stream : !demo.stream> @kernels::@kernel blocks in (%n, %n, %n) threads in (%n, %n, %n) : i64 args(%x : f32, %m : memref<?xf32, 1>)
    return
  }
}

// -----

// CHECK-LABEL: gpu.binary @sorted
// CHECK-SAME: <"a", {{.*}}<"b",
gpu.binary @sorted <#gpu.select_object<#rocdl.target>> [
  #gpu.object<#rocdl.target, properties = {O = 3}, kernels = <[#gpu.kernel_metadata<"b", (i32) -> (), arg_attrs = [{demo.flag}]>, #gpu.kernel_metadata<"a", () -> ()>]>, bin = "\00\01">,
  #gpu.object<#rocdl.target, kernels = <>, fatbin = "">]

// -----

// CHECK-LABEL: func @memory
func.func @memory(%n: index, %x: f32, %host: memref<4xf32>) {
  %ready = gpu.wait async
  %shared = gpu.alloc host_shared () : memref<4xf32>
  %m, %t0 = gpu.alloc async [%ready] (%n)[%n] : memref<?xf32, strided<[1], offset: ?>, 1>
  %t1 = gpu.memcpy async [%t0] %m, %host : memref<?xf32, strided<[1], offset: ?>, 1>, memref<4xf32>
  %t2 = gpu.memset async [%t0, %t1] %shared, %x : memref<4xf32>, f32
  gpu.dealloc [%t2] %shared : memref<4xf32>
  return
}

// -----

// CHECK-LABEL: func @sparse
func.func @sparse(%n: index, %i: memref<?xindex>, %v: memref<?xf64>) {
  %a, %t0 = gpu.create_csr async %n, %n, %n, %i, %i, %v : memref<?xindex>, memref<?xindex>, memref<?xf64>
  %x, %t1 = gpu.create_dn_tensor async [%t0] %v, %n, %n : index, index into memref<?xf64>
  %sizes:2, %t2 = gpu.spmm_buffer_size async [%t1] %a{TRANSPOSE}, %x{CONJUGATE_TRANSPOSE}, %x : index, index into f64
  %t3 = gpu.spmm async [%t2] %a, %x, %x, %v, %v : memref<?xf64>, memref<?xf64> into f64
  %rows, %cols, %nnz, %t4 = gpu.spmat_get_size async [%t3] %a
  %b = gpu.create_2to4_spmat {PRUNE_AND_CHECK} %n, %n, %v : memref<?xf64>
  return
}

// -----

// CHECK-LABEL: func @matrices
func.func @matrices(%i: index, %bytes: memref<32x32xi8>, %sums: memref<32x32xi32>, %zero: i32) {
  %a = gpu.subgroup_mma_load_matrix %bytes[%i, %i] {leadDimension = 32 : index, transpose} : memref<32x32xi8> -> !gpu.mma_matrix<16x32xsi8, "AOp">
  %b = gpu.subgroup_mma_load_matrix %bytes[%i, %i] {leadDimension = 32 : index} : memref<32x32xi8> -> !gpu.mma_matrix<32x8xui8, "BOp">
  %c = gpu.subgroup_mma_constant_matrix %zero : !gpu.mma_matrix<16x8xi32, "COp">
  %d = gpu.subgroup_mma_compute %a, %b, %c {a_transpose} : !gpu.mma_matrix<16x32xsi8, "AOp">, !gpu.mma_matrix<32x8xui8, "BOp"> -> !gpu.mma_matrix<16x8xi32, "COp">
  gpu.subgroup_mma_store_matrix %d, %sums[%i, %i] {leadDimension = 32 : index} : !gpu.mma_matrix<16x8xi32, "COp">, memref<32x32xi32>
  return
}

// -----

// CHECK-LABEL: func @lanes
func.func @lanes(%x: vector<2xf16>, %n: i32) attributes {maps = [#gpu.warp<linear_dim_3>, #gpu.mask<255>, #gpu<dim z>, #gpu<all_reduce_op minui>]} {
  %other, %valid = gpu.shuffle idx %x, %n, %n : vector<2xf16>
  %next, %within = gpu.rotate %other, 3, 4 : vector<2xf16>
  %sum = gpu.subgroup_reduce add %next cluster(size = 4, stride = 8) : (vector<2xf16>) -> vector<2xf16>
  return
}
