module {
  "sample.scope"() ({
  ^bb0(%arg0: memref<8xi32>, %arg1: i64):
    %0 = amdgpu.fat_raw_buffer_cast %arg0 validBytes(%arg1) : memref<8xi32> to memref<8xi32, #amdgpu.address_space<fat_raw_buffer>>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: memref<64xf32>, %arg1: i32, %arg2: i32):
    %0 = amdgpu.raw_buffer_load %arg0[%arg1] sgprOffset %arg2 : memref<64xf32>, i32 -> vector<4xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f16, %arg1: memref<?xf16>, %arg2: i32):
    amdgpu.raw_buffer_store {indexOffset = 1 : i32} %arg0 -> %arg1[%arg2] : f16 -> memref<?xf16>, i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i64, %arg1: i64, %arg2: memref<64xi64>, %arg3: i32):
    %0 = amdgpu.raw_buffer_atomic_cmpswap %arg0, %arg1 -> %arg2[%arg3] : i64 -> memref<64xi64>, i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32, %arg1: memref<64xf32>, %arg2: i32):
    amdgpu.raw_buffer_atomic_fadd %arg0 -> %arg1[%arg2] : f32 -> memref<64xf32>, i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32, %arg1: memref<64xf32>, %arg2: i32):
    amdgpu.raw_buffer_atomic_fmax %arg0 -> %arg1[%arg2] : f32 -> memref<64xf32>, i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i32, %arg1: memref<64xi32>, %arg2: i32):
    amdgpu.raw_buffer_atomic_smax %arg0 -> %arg1[%arg2] : i32 -> memref<64xi32>, i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i32, %arg1: memref<64xi32>, %arg2: i32):
    amdgpu.raw_buffer_atomic_umin %arg0 -> %arg1[%arg2] : i32 -> memref<64xi32>, i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32, %arg1: f32):
    %0 = amdgpu.dpp %arg0 %arg1  row_shr(1 : i32) {bound_ctrl = true} : f32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32):
    %0 = amdgpu.swizzle_bitmode %arg0 31 0 1 : f32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<4xf16>):
    %0 = amdgpu.permlane_swap %arg0 16 : vector<4xf16>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<4xf16>, %arg1: vector<4xf16>, %arg2: vector<4xf32>):
    %0 = amdgpu.mfma 16x16x16 %arg0 * %arg1 + %arg2 blgp =  none : vector<4xf16>, vector<4xf16>, vector<4xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<16xf16>, %arg1: vector<16xf16>, %arg2: vector<8xf32>):
    %0 = amdgpu.wmma 16x16x16 %arg0 * %arg1 + %arg2 : vector<16xf16>, vector<16xf16>, vector<8xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<4xf16>, %arg1: vector<8xf16>, %arg2: vector<4xf32>, %arg3: vector<4xi8>):
    %0 = amdgpu.sparse_mfma 16x16x32 %arg0 * %arg1 + %arg2 sparse(%arg3 : vector<4xi8>) : vector<4xf16>, vector<8xf16>, vector<4xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<4xf8E8M0FNU>, %arg1: vector<32xf4E2M1FN>, %arg2: vector<32xf8E5M2>, %arg3: vector<4xf32>):
    %0 = amdgpu.scaled_mfma 16x16x128 (%arg0[0] * %arg1) * (%arg0[1] * %arg2) + %arg3 : vector<4xf8E8M0FNU>, vector<32xf4E2M1FN>, vector<4xf8E8M0FNU>, vector<32xf8E5M2>, vector<4xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<4xf8E8M0FNU>, %arg1: vector<64xf8E5M2>, %arg2: vector<64xf4E2M1FN>, %arg3: vector<8xf32>):
    %0 = amdgpu.scaled_wmma 16x16x128 (%arg0 * %arg1) * (%arg0 * %arg2) + %arg3 {a_first_scale_lane = 0 : i32, b_first_scale_lane = 16 : i32} : vector<4xf8E8M0FNU>, vector<64xf8E5M2>, vector<4xf8E8M0FNU>, vector<64xf4E2M1FN>, vector<8xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<4xf8E4M3FN>):
    %0 = amdgpu.ext_packed_fp8 %arg0[2] : vector<4xf8E4M3FN> to f32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<8xf4E2M1FN>, %arg1: f32):
    %0 = amdgpu.scaled_ext_packed %arg0[1], %arg1 : vector<8xf4E2M1FN> to vector<2xf16>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<8xf4E2M1FN>, %arg1: vector<4xf8E8M0FNU>):
    %0 = amdgpu.scaled_ext_packed_matrix %arg0 scale(%arg1) blockSize(32) firstScaleLane(16) firstScaleByte(2) : vector<8xf4E2M1FN>, vector<4xf8E8M0FNU> -> vector<8xf16>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32, %arg1: f32):
    %0 = amdgpu.packed_trunc_2xfp8 %arg0, %arg1 into undef[word 1] : f32 to vector<4xf8E5M2>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<2xf32>, %arg1: vector<4xf8E5M2>, %arg2: f32):
    %0 = amdgpu.packed_scaled_trunc %arg0 into %arg1[1], %arg2 : vector<2xf32> to vector<4xf8E5M2> into vector<4xf8E5M2>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32, %arg1: i32):
    %0 = amdgpu.packed_stoch_round_fp8 %arg0 + %arg1 into undef[2] : f32 to vector<4xf8E4M3FN>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  amdgpu.lds_barrier
}
// -----
module {
  amdgpu.sched_barrier allow = <valu|salu>
}
// -----
module {
  amdgpu.memory_counter_wait load(1) ds(0)
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: memref<256xf16>, %arg1: index, %arg2: memref<128xf16, 3>, %arg3: index):
    amdgpu.gather_to_lds %arg0[%arg1], %arg2[%arg3] : vector<2xf16>, memref<256xf16>, memref<128xf16, 3>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: memref<32x16xf16, 3>, %arg1: index, %arg2: index):
    %0 = amdgpu.transpose_load %arg0[%arg1, %arg2] : memref<32x16xf16, 3> -> vector<4xf16>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: memref<4096xf32>, %arg1: index, %arg2: memref<512xf32, 3>, %arg3: index):
    %0 = amdgpu.make_dma_base %arg0[%arg1], %arg2[%arg3] : memref<4096xf32>, memref<512xf32, 3> -> !amdgpu.tdm_base<f32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: memref<4096xf32>, %arg1: index, %arg2: memref<512xf32, 3>, %arg3: index):
    %0 = amdgpu.make_gather_dma_base %arg0[%arg1], %arg2[%arg3] : memref<4096xf32>, memref<512xf32, 3> -> !amdgpu.tdm_gather_base<f32, i16>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: !amdgpu.tdm_base<f32>, %arg1: index):
    %0 = amdgpu.make_dma_descriptor %arg0 globalSize [%arg1, 64] globalStride [64, 1] sharedSize [8, 64] : !amdgpu.tdm_base<f32> -> !amdgpu.tdm_descriptor
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: !amdgpu.tdm_gather_base<f32, i16>, %arg1: vector<8xi16>, %arg2: index):
    %0 = amdgpu.make_gather_dma_descriptor %arg0[%arg1] globalSize [%arg2, 64] globalStride [64, 1] sharedSize [8, 64] : !amdgpu.tdm_gather_base<f32, i16>, vector<8xi16> -> !amdgpu.tdm_descriptor
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: !amdgpu.tdm_descriptor):
    amdgpu.tensor_load_to_lds %arg0 : !amdgpu.tdm_descriptor
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: !amdgpu.tdm_descriptor):
    amdgpu.tensor_store_from_lds %arg0 : !amdgpu.tdm_descriptor
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module attributes {sample.value = !amdgpu.tdm_base<f32>} {
}
// -----
module attributes {sample.value = !amdgpu.tdm_gather_base<f32, i16>} {
}
// -----
module attributes {sample.value = !amdgpu.tdm_descriptor} {
}
