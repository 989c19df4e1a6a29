// Lane i adds twice the element after that of lane i ^ 1 to one of two totals. Beyond the input, that is zero.
module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @kernel(%in: memref<4xf32>, %totals: memref<2xf32>, %most: memref<1xi32>) kernel {
      %thread = gpu.thread_id x
      %i = arith.index_cast %thread : index to i32
      %zero = arith.constant 0 : i32
      %one = arith.constant 1 : i32
      %next = amdgpu.raw_buffer_load {indexOffset = 1 : i32} %in[%i] : memref<4xf32>, i32 -> f32
      amdgpu.lds_barrier
      %theirs = amdgpu.swizzle_bitmode %next 31 0 1 : f32
      %twice = arith.addf %theirs, %theirs : f32
      %parity = arith.andi %i, %one : i32
      amdgpu.raw_buffer_atomic_fadd %twice -> %totals[%parity] : f32 -> memref<2xf32>, i32
      amdgpu.raw_buffer_atomic_smax %i -> %most[%zero] : i32 -> memref<1xi32>, i32
      amdgpu.raw_buffer_store %i -> %most[%one] : i32 -> memref<1xi32>, i32
      gpu.return
    }
  }
}
