// RUN: --canonicalize

// CHECK-LABEL: @outside
// CHECK-NEXT: arith.constant dense<0> : vector<2xi8>
// CHECK-NEXT: return
func.func @outside(%m: memref<2x3xi8>, %x: i8) -> vector<2xi8> {
  %one = arith.constant 1 : i32
  amdgpu.raw_buffer_store {indexOffset = 2 : i32} %x -> %m[%one, %one] : i8 -> memref<2x3xi8>, i32, i32
  %r = amdgpu.raw_buffer_load {indexOffset = 2 : i32} %m[%one, %one] sgprOffset %one : memref<2x3xi8>, i32, i32 -> vector<2xi8>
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

// The sgprOffset is added after the check, rows may overlap, and an offset of 4 GiB wraps to the start.
// CHECK-LABEL: @reached
// CHECK-COUNT-3: amdgpu.raw_buffer_store
func.func @reached(%m: memref<4xf32>, %windows: memref<2x2xf32, strided<[1, 1]>>, %x: f32) {
  %one = arith.constant 1 : i32
  %far = arith.constant 0x40000000 : i32
  %four = arith.constant 4 : i32
  amdgpu.raw_buffer_store %x -> %m[%one] sgprOffset %four : f32 -> memref<4xf32>, i32
  amdgpu.raw_buffer_store %x -> %windows[%one, %one] : f32 -> memref<2x2xf32, strided<[1, 1]>>, i32, i32
  amdgpu.raw_buffer_store %x -> %m[%far] : f32 -> memref<4xf32>, i32
  return
}

// CHECK-LABEL: @clear_bits
// CHECK-NEXT: arith.constant 5.877470e-39 : f8E8M0FNU
func.func @clear_bits(%m: memref<4xf8E8M0FNU>) -> f8E8M0FNU {
  %four = arith.constant 4 : i32
  %r = amdgpu.raw_buffer_load %m[%four] : memref<4xf8E8M0FNU>, i32 -> f8E8M0FNU
  return %r : f8E8M0FNU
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

// Bit 31 of its flags makes a load volatile.
// CHECK-LABEL: @volatile
// CHECK-NEXT: %[[FLAGS:.*]] = llvm.mlir.constant(-2147483648
// CHECK-NEXT: rocdl.raw.ptr.buffer.load {{.*}}%[[FLAGS]]
// CHECK-NEXT: return
func.func @volatile(%buffer: !llvm.ptr<8>, %i: i32) {
  %plain = llvm.mlir.constant(0 : i32) : i32
  %volatile = llvm.mlir.constant(0x80000000 : i32) : i32
  %a = rocdl.raw.ptr.buffer.load %buffer, %i, %i, %plain : f32
  %b = rocdl.raw.ptr.buffer.load %buffer, %i, %i, %volatile : f32
  return
}
