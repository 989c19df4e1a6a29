module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @double(%m: memref<64xf32>) kernel {
      %i = gpu.thread_id x
      %x = memref.load %m[%i] : memref<64xf32>
      %y = arith.addf %x, %x : f32
      memref.store %y, %m[%i] : memref<64xf32>
      gpu.return
    }
  }
}
