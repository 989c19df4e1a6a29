// RUN: --canonicalize

// CHECK-LABEL: @outside
// CHECK-NEXT: arith.constant dense<0> : vector<2xi8>
// CHECK-NEXT: return
func.func @outside(%m: memref<2x3xi8>, %x: i8) -> vector<2xi8> {
  %one = arith.constant 1 : i32
  amdgpu.raw_buffer_store {indexOffset = 2 : i32} %x -> %m[%one, %one] : i8 -> memref<2x3xi8>, i32, i32
  %r = amdgpu.raw_buffer_load {indexOffset = 1 : i32} %m[%one, %one] sgprOffset %one : memref<2x3xi8>, i32, i32 -> vector<2xi8>
  return %r : vector<2xi8>
}

// The last element of a memref with gaps lies beyond its number of elements.
// CHECK-LABEL: @inside
// CHECK-COUNT-2: amdgpu.raw_buffer_store
func.func @inside(%m: memref<4xi8, strided<[2]>>, %x: i8) {
  %last = arith.constant 3 : i32
  amdgpu.raw_buffer_store %x -> %m[%last] : i8 -> memref<4xi8, strided<[2]>>, i32
  amdgpu.raw_buffer_store {boundsCheck = false, indexOffset = 99 : i32} %x -> %m[%last] : i8 -> memref<4xi8, strided<[2]>>, i32
  return
}

// CHECK-LABEL: @waits
// CHECK-NEXT: amdgpu.memory_counter_wait load(1) store(0) ds(2)
// CHECK-NEXT: amdgpu.lds_barrier
// CHECK-NEXT: return
func.func @waits() {
  amdgpu.memory_counter_wait load(1) store(5)
  amdgpu.memory_counter_wait load(3) store(0) ds(2)
  amdgpu.lds_barrier
  amdgpu.lds_barrier
  return
}

// CHECK-LABEL: @gather
// CHECK-NEXT: amdgpu.gather_to_lds %arg0[%arg2], %arg1[%arg2]
func.func @gather(%global: memref<8xf32>, %shared: memref<8xf32, 3>, %i: index) {
  %any = memref.cast %global : memref<8xf32> to memref<?xf32>
  amdgpu.gather_to_lds %any[%i], %shared[%i] : f32, memref<?xf32>, memref<8xf32, 3>
  return
}

// CHECK-LABEL: @scales
// CHECK: %[[FOUR:.*]] = vector.extract_strided_slice %{{.*}} {offsets = [2], sizes = [4]
// CHECK: (%[[FOUR]][3] * %arg1)
func.func @scales(%all: vector<2x3xf8E8M0FNU>, %a: vector<32xf8E5M2>, %c: vector<4xf32>, %s: vector<4xf8E8M0FNU>) -> vector<4xf32> {
  %one = vector.extract %all[1, 2] : f8E8M0FNU from vector<2x3xf8E8M0FNU>
  %scales = vector.insert %one, %s[0] : f8E8M0FNU into vector<4xf8E8M0FNU>
  %d = amdgpu.scaled_mfma 16x16x128 (%scales[0] * %a) * (%s[0] * %a) + %c
    : vector<4xf8E8M0FNU>, vector<32xf8E5M2>, vector<4xf8E8M0FNU>, vector<32xf8E5M2>, vector<4xf32>
  return %d : vector<4xf32>
}

// CHECK-LABEL: @sizes
// CHECK-NEXT: globalSize [%arg1, 64] globalStride [64, 1] sharedSize [8, 64]
func.func @sizes(%base: !amdgpu.tdm_base<i32>, %rows: index) -> !amdgpu.tdm_descriptor {
  %n = arith.constant 64 : index
  %d = amdgpu.make_dma_descriptor %base globalSize [%rows, %n] globalStride [%n, 1] sharedSize [8, %n]
    : !amdgpu.tdm_base<i32> -> !amdgpu.tdm_descriptor
  return %d : !amdgpu.tdm_descriptor
}
