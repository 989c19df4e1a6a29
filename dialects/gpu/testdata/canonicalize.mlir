// RUN: --canonicalize

// CHECK-LABEL: func @launch
// CHECK: gpu.barrier
// CHECK-NEXT: gpu.all_reduce {{ *}}add %arg1 uniform
// CHECK: gpu.printf "", %c0,
func.func @launch(%n: index, %x: f32) {
  %one = arith.constant 1 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %one, %gz = %one) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {
    gpu.barrier
    gpu.barrier
    %sum = gpu.all_reduce add %x {} : (f32) -> f32
    %same = gpu.subgroup_reduce add %sum cluster(size = 1) : (f32) -> f32
    gpu.printf "", %by, %bx, %same : index, index, f32
    gpu.terminator
  }
  return
}

// -----

// CHECK-LABEL: func @host
// CHECK-NEXT: gpu.alloc async [%arg2]
// CHECK-NEXT: gpu.wait [%asyncToken]
// CHECK-NEXT: return %arg1
func.func @host(%rows: index, %columns: index, %ready: !gpu.async.token) -> index {
  %two = arith.constant 2 : index
  %now = gpu.wait async
  %both = gpu.wait async [%now, %ready]
  %m, %done = gpu.alloc async [%both] (%rows, %columns) : memref<?x4x?xf32>
  %size = memref.dim %m, %two : memref<?x4x?xf32>
  gpu.wait [%done]
  return %size : index
}
