func.func @f(%m: memref<4xf32, 3>, %i: i32) {
  // expected-error @below {{in global memory}}
  %r = amdgpu.raw_buffer_load %m[%i] : memref<4xf32, 3>, i32 -> f32
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @below {{0 indices for a memref of rank 1}}
  %r = amdgpu.raw_buffer_load %m[] : memref<4xf32> -> f32
  return
}

// -----

func.func @f(%v: f16, %m: memref<f32>) {
  // expected-error @below {{accesses f16 in a buffer of f32}}
  amdgpu.raw_buffer_store %v -> %m[] : f16 -> memref<f32>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @below {{must give}}
  %r = amdgpu.fat_raw_buffer_cast %m : memref<4xf32> to memref<4xf32>
  return
}

// -----

func.func @f(%x: f32, %e: vector<4xf8E5M2>) {
  // expected-error @below {{type of its result}}
  %r = amdgpu.packed_trunc_2xfp8 %x, undef into %e[word 0] : f32 to vector<4xf8E4M3FN> into vector<4xf8E5M2>
  return
}

// -----

func.func @f(%v: vector<8xf4E2M1FN>, %s: vector<4xf8E8M0FNU>) {
  // expected-error @below {{of one shape}}
  %r = amdgpu.scaled_ext_packed_matrix %v scale(%s) blockSize(32) firstScaleLane(0) firstScaleByte(0) : vector<8xf4E2M1FN>, vector<4xf8E8M0FNU> -> vector<16xf16>
  return
}

// -----

func.func @f(%v: vector<8xf8E5M2>, %s: vector<4xf8E8M0FNU>) {
  // expected-error @below {{byte 2 of lane 16}}
  %r = amdgpu.scaled_ext_packed_matrix %v scale(%s) blockSize(16) firstScaleLane(16) firstScaleByte(0) : vector<8xf8E5M2>, vector<4xf8E8M0FNU> -> vector<8xf16>
  return
}

// -----

func.func @f(%v: vector<8xf4E2M1FN>, %s: vector<4xf8E8M0FNU>) {
  // expected-error @below {{byte 0 or 2}}
  %r = amdgpu.scaled_ext_packed_matrix %v scale(%s) blockSize(32) firstScaleLane(0) firstScaleByte(1) : vector<8xf4E2M1FN>, vector<4xf8E8M0FNU> -> vector<8xf16>
  return
}

// -----

func.func @f(%x: i128) {
  // expected-error @below {{at most 64 bits}}
  %r = amdgpu.dpp %x %x row_mirror : i128
  return
}

// -----

func.func @f(%x: i32) {
  // expected-error @below {{four lanes}}
  %r = amdgpu.dpp %x %x quad_perm([0 : i32, 4 : i32, 0 : i32, 0 : i32]) : i32
  return
}

// -----

func.func @f(%x: i32) {
  // expected-error @below {{a distance}}
  %r = amdgpu.dpp %x %x row_shl(16 : i32) : i32
  return
}

// -----

func.func @f(%x: i32) {
  // expected-error @below {{no argument}}
  %r = amdgpu.dpp %x %x wave_shl(1 : i32) : i32
  return
}

// -----

func.func @f(%x: i32) {
  // expected-error @below {{16 or 32}}
  %r = amdgpu.permlane_swap %x 8 : i32
  return
}

// -----

func.func @f(%a: vector<4xf16>, %b: vector<4xf16>, %c: vector<4xf32>) {
  // expected-error @below {{three sizes}}
  %d = amdgpu.wmma 16x16 %a * %b + %c  : vector<4xf16>, vector<4xf16>, vector<4xf32>
  return
}

// -----

func.func @f(%a: vector<8xf8E5M2>, %b: vector<8xi8>, %c: vector<4xf32>) {
  // expected-error @below {{as many small floats}}
  %d = amdgpu.mfma 16x16x32 %a * %b + %c blgp = none : vector<8xf8E5M2>, vector<8xi8>, vector<4xf32>
  return
}

// -----

func.func @f(%a: vector<4xf16>, %b: vector<8xf16>, %c: vector<4xf32>) {
  // expected-error @below {{factors of one type}}
  %d = amdgpu.mfma 16x16x16 %a * %b + %c blgp = none : vector<4xf16>, vector<8xf16>, vector<4xf32>
  return
}

// -----

func.func @f(%a: f64, %b: f64, %c: vector<4xf64>) {
  // expected-error @below {{lanes of f64}}
  %d = amdgpu.mfma 16x16x4 %a * %b + %c blgp = rotate_16_right : f64, f64, vector<4xf64>
  return
}

// -----

func.func @f(%a: vector<4xf16>, %b: vector<4xf16>, %c: vector<4xf32>) {
  // expected-error @below {{abid below}}
  %d = amdgpu.mfma 16x16x16 %a * %b + %c {abid = 1 : i32} blgp = none : vector<4xf16>, vector<4xf16>, vector<4xf32>
  return
}

// -----

func.func @f(%a: vector<4xf16>, %b: vector<4xf16>, %c: vector<4xf32>) {
  // expected-error @below {{negate only}}
  %d = amdgpu.mfma 16x16x16 %a * %b + %c {negateA} blgp = none : vector<4xf16>, vector<4xf16>, vector<4xf32>
  return
}

// -----

func.func @f(%a: vector<4xf16>, %b: vector<4xf16>, %c: vector<4xf32>) {
  // expected-error @below {{8 values of its factors}}
  %d = amdgpu.mfma 16x16x32 %a * %b + %c blgp = none : vector<4xf16>, vector<4xf16>, vector<4xf32>
  return
}

// -----

func.func @f(%a: vector<4xf16>, %b: vector<4xf16>, %c: vector<4xf32>) {
  // expected-error @below {{16 values of its result}}
  %d = amdgpu.mfma 32x32x8 %a * %b + %c blgp = none : vector<4xf16>, vector<4xf16>, vector<4xf32>
  return
}

// -----

func.func @f(%a: vector<4xf16>, %b: vector<8xf16>, %c: vector<4xf32>) {
  // expected-error @below {{one length}}
  %d = amdgpu.wmma 16x16x16 %a * %b + %c  : vector<4xf16>, vector<8xf16>, vector<4xf32>
  return
}

// -----

func.func @f(%a: vector<4xf16>, %b: vector<4xf16>, %c: vector<4xi32>) {
  // expected-error @below {{or else integers}}
  %d = amdgpu.wmma 16x16x16 %a * %b + %c  : vector<4xf16>, vector<4xf16>, vector<4xi32>
  return
}

// -----

func.func @f(%a: vector<4xf16>, %b: vector<4xbf16>, %c: vector<4xf32>) {
  // expected-error @below {{one element type}}
  %d = amdgpu.wmma 16x16x16 %a * %b + %c  : vector<4xf16>, vector<4xbf16>, vector<4xf32>
  return
}

// -----

func.func @f(%a: vector<4xf16>, %b: vector<4xf16>, %c: vector<4xf32>) {
  // expected-error @below {{only for integers}}
  %d = amdgpu.wmma 16x16x16 %a * %b + %c {clamp} : vector<4xf16>, vector<4xf16>, vector<4xf32>
  return
}

// -----

func.func @f(%a: vector<8xf16>, %b: vector<8xf16>, %c: vector<4xf32>, %i: vector<4xi8>) {
  // expected-error @below {{twice as long}}
  %d = amdgpu.sparse_mfma 16x16x32 %a * %b + %c sparse(%i : vector<4xi8>) : vector<8xf16>, vector<8xf16>, vector<4xf32>
  return
}

// -----

func.func @f(%a: vector<4xf16>, %b: vector<8xbf16>, %c: vector<4xf32>, %i: vector<4xi8>) {
  // expected-error @below {{one element type}}
  %d = amdgpu.sparse_mfma 16x16x32 %a * %b + %c sparse(%i : vector<4xi8>) : vector<4xf16>, vector<8xbf16>, vector<4xf32>
  return
}

// -----

func.func @f(%a: vector<8xi8>, %b: vector<16xi8>, %c: vector<4xi32>, %i: vector<4xi8>) {
  // expected-error @below {{2 sets of positions}}
  %d = amdgpu.sparse_mfma 16x16x64 %a * %b + %c sparse(%i : vector<4xi8>) : vector<8xi8>, vector<16xi8>, vector<4xi32>
  return
}

// -----

func.func @f(%a: vector<4xf16>, %b: vector<8xf16>, %c: vector<4xf32>, %i: vector<4xi8>) {
  // expected-error @below {{abid below 4}}
  %d = amdgpu.sparse_mfma 16x16x32 %a * %b + %c sparse(%i : vector<4xi8>) {abid = 4 : i32} : vector<4xf16>, vector<8xf16>, vector<4xf32>
  return
}

// -----

func.func @f(%a: vector<4xf16>, %b: vector<8xf16>, %c: vector<4xf32>, %i: vector<4xi8>) {
  // expected-error @below {{its dense factor}}
  %d = amdgpu.sparse_mfma 16x16x64 %a * %b + %c sparse(%i : vector<4xi8>) : vector<4xf16>, vector<8xf16>, vector<4xf32>
  return
}

// -----

func.func @f(%sa: vector<4xf8E8M0FNU>, %a: vector<64xf4E2M1FN>, %sb: vector<4xf8E8M0FNU>, %b: vector<64xf4E2M1FN>, %c: vector<8xf32>) {
  // expected-error @below {{factors of 128 and 64}}
  %d = amdgpu.scaled_wmma 32x16x128 (%sa * %a) * (%sb * %b) + %c {a_first_scale_lane = 0 : i32, b_first_scale_lane = 0 : i32} : vector<4xf8E8M0FNU>, vector<64xf4E2M1FN>, vector<4xf8E8M0FNU>, vector<64xf4E2M1FN>, vector<8xf32>
  return
}

// -----

func.func @f(%sa: vector<4xf8E8M0FNU>, %a: vector<128xf4E2M1FN>, %sb: vector<4xf8E8M0FNU>, %b: vector<64xf4E2M1FN>, %c: vector<16xf32>) {
  // expected-error @below {{a_first_scale_lane of 0}}
  %d = amdgpu.scaled_wmma 32x16x128 (%sa * %a) * (%sb * %b) + %c {a_first_scale_lane = 16 : i32, b_first_scale_lane = 0 : i32} : vector<4xf8E8M0FNU>, vector<128xf4E2M1FN>, vector<4xf8E8M0FNU>, vector<64xf4E2M1FN>, vector<16xf32>
  return
}

// -----

func.func @f(%sa: vector<4xf8E4M3FN>, %a: vector<64xf8E5M2>, %sb: vector<4xf8E8M0FNU>, %b: vector<64xf4E2M1FN>, %c: vector<8xf32>) {
  // expected-error @below {{only for a factor}}
  %d = amdgpu.scaled_wmma 16x16x128 (%sa * %a) * (%sb * %b) + %c {a_first_scale_lane = 0 : i32, b_first_scale_lane = 0 : i32} : vector<4xf8E4M3FN>, vector<64xf8E5M2>, vector<4xf8E8M0FNU>, vector<64xf4E2M1FN>, vector<8xf32>
  return
}

// -----

func.func @f(%sa: vector<4xf8E4M3FN>, %a: vector<64xf4E2M1FN>, %sb: vector<4xf8E8M0FNU>, %b: vector<64xf4E2M1FN>, %c: vector<8xf32>) {
  // expected-error @below {{scales of one type}}
  %d = amdgpu.scaled_wmma 16x16x128 (%sa * %a) * (%sb * %b) + %c {a_first_scale_lane = 0 : i32, b_first_scale_lane = 0 : i32} : vector<4xf8E4M3FN>, vector<64xf4E2M1FN>, vector<4xf8E8M0FNU>, vector<64xf4E2M1FN>, vector<8xf32>
  return
}

// -----

func.func @f(%s: memref<4xf32>, %i: index, %d: memref<4xf32, strided<[2]>, 3>) {
  // expected-error @below {{contiguous}}
  amdgpu.gather_to_lds %s[%i], %d[%i] : f32, memref<4xf32>, memref<4xf32, strided<[2]>, 3>
  return
}

// -----

func.func @f(%s: memref<4xi32>, %i: index, %d: memref<4xf32, 3>) {
  // expected-error @below {{one element type}}
  amdgpu.gather_to_lds %s[%i], %d[%i] : f32, memref<4xi32>, memref<4xf32, 3>
  return
}

// -----

func.func @f(%s: memref<4xf32>, %i: index, %d: memref<4xf32, 3>) {
  // expected-error @below {{not f64}}
  amdgpu.gather_to_lds %s[%i], %d[%i] : f64, memref<4xf32>, memref<4xf32, 3>
  return
}

// -----

func.func @f(%s: memref<4xf32, 3>, %i: index, %d: memref<4xf32, 3>) {
  // expected-error @below {{a source in global}}
  amdgpu.gather_to_lds %s[%i], %d[%i] : f32, memref<4xf32, 3>, memref<4xf32, 3>
  return
}

// -----

func.func @f(%s: memref<4xf32>, %i: index, %d: memref<4xf32>) {
  // expected-error @below {{a destination in shared}}
  amdgpu.gather_to_lds %s[%i], %d[%i] : f32, memref<4xf32>, memref<4xf32>
  return
}

// -----

func.func @f(%m: memref<4xf16>, %i: index) {
  // expected-error @below {{a source in shared}}
  %r = amdgpu.transpose_load %m[%i] : memref<4xf16> -> vector<4xf16>
  return
}

// -----

func.func @f(%m: memref<4xf16, 3>, %i: index) {
  // expected-error @below {{not vector<8xf16>}}
  %r = amdgpu.transpose_load %m[%i] : memref<4xf16, 3> -> vector<8xf16>
  return
}

// -----

func.func @f(%g: memref<4xi32>, %i: index, %l: memref<4xf32, 3>) {
  // expected-error @below {{one element type}}
  %r = amdgpu.make_dma_base %g[%i], %l[%i] : memref<4xi32>, memref<4xf32, 3> -> !amdgpu.tdm_base<i32>
  return
}

// -----

func.func @f(%g: memref<4xi32>, %i: index, %l: memref<4xi32>) {
  // expected-error @below {{then one in shared}}
  %r = amdgpu.make_dma_base %g[%i], %l[%i] : memref<4xi32>, memref<4xi32> -> !amdgpu.tdm_base<i32>
  return
}

// -----

func.func @f(%g: memref<4xi4>, %i: index, %l: memref<4xi4, 3>) {
  // expected-error @below {{not i4}}
  %r = amdgpu.make_dma_base %g[%i], %l[%i] : memref<4xi4>, memref<4xi4, 3> -> !amdgpu.tdm_base<i4>
  return
}

// -----

func.func @f(%b: !amdgpu.tdm_base<i32>) {
  // expected-error @below {{last stride of 1}}
  %r = amdgpu.make_dma_descriptor %b globalSize [4] globalStride [2] sharedSize [4] : !amdgpu.tdm_base<i32> -> !amdgpu.tdm_descriptor
  return
}

// -----

func.func @f(%b: !amdgpu.tdm_base<i32>) {
  // expected-error @below {{at most 5}}
  %r = amdgpu.make_dma_descriptor %b globalSize [1, 1, 1, 1, 1, 1] globalStride [1] sharedSize [4] : !amdgpu.tdm_base<i32> -> !amdgpu.tdm_descriptor
  return
}

// -----

func.func @f(%b: !amdgpu.tdm_base<i32>) {
  // expected-error @below {{as many strides}}
  %r = amdgpu.make_dma_descriptor %b globalSize [4] globalStride [1] sharedSize [4, 4] : !amdgpu.tdm_base<i32> -> !amdgpu.tdm_descriptor
  return
}

// -----

func.func @f(%b: !amdgpu.tdm_base<i4>) {
  // expected-error @below {{not i4}}
  %r = amdgpu.make_dma_descriptor %b globalSize [4] globalStride [1] sharedSize [4] : !amdgpu.tdm_base<i4> -> !amdgpu.tdm_descriptor
  return
}

// -----

func.func @f(%b: !amdgpu.tdm_base<i32>, %m: memref<i64>) {
  // expected-error @below {{barrier in shared}}
  %r = amdgpu.make_dma_descriptor %b globalSize [4] globalStride [1] sharedSize [4] atomicBarrier(%m[] : memref<i64>) : !amdgpu.tdm_base<i32> -> !amdgpu.tdm_descriptor
  return
}

// -----

func.func @f(%b: !amdgpu.tdm_gather_base<i32, i16>, %i: vector<2xi32>) {
  // expected-error @below {{indices of i16}}
  %r = amdgpu.make_gather_dma_descriptor %b[%i] globalSize [4] globalStride [1] sharedSize [4] : !amdgpu.tdm_gather_base<i32, i16>, vector<2xi32> -> !amdgpu.tdm_descriptor
  return
}
