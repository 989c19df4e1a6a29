// RUN: opt %s --lower-to-amdgpu=chipset=gfx90a | FileCheck %s
// RUN: not opt %s --lower-to-amdgpu=chipset=gfx1100 2>&1 | FileCheck %s --check-prefix=LACKING

// CHECK: rocdl.raw.ptr.buffer.load
// CHECK: rocdl.mfma.f32.16x16x16f16
// CHECK: rocdl.s.barrier
// CHECK: llvm.store {{.*}} !llvm.ptr<7>
// LACKING: amdgpu.mlir:15:13: error: {{.*}}amdgpu.mfma
gpu.module @kernels {
  gpu.func @square(%in: memref<256xf16>, %out: memref<64xf32>) kernel {
    %lane = gpu.thread_id x
    %at = arith.index_cast %lane : index to i32
    %zero = arith.constant dense<0.0> : vector<4xf32>
    %tile = amdgpu.raw_buffer_load %in[%at] : memref<256xf16>, i32 -> vector<4xf16>
    %sums = amdgpu.mfma 16x16x16 %tile * %tile + %zero blgp = none : vector<4xf16>, vector<4xf16>, vector<4xf32>
    amdgpu.lds_barrier
    %first = vector.extract %sums[0] : f32 from vector<4xf32>
    %fat = amdgpu.fat_raw_buffer_cast %out : memref<64xf32> to memref<64xf32, #amdgpu.address_space<fat_raw_buffer>>
    memref.store %first, %fat[%lane] : memref<64xf32, #amdgpu.address_space<fat_raw_buffer>>
    gpu.return
  }
}
