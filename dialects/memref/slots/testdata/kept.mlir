// RUN: --sroa --mem2reg

// CHECK: memref.alloca() : memref<2xf32>
// CHECK: memref.alloca() : memref<2xf32, strided<[0]>>
// CHECK: memref.alloca() : memref<f32>
func.func @kept(%i: index, %c: i1, %x: f32) {
  %one = arith.constant 1 : index
  %variable_index = memref.alloca() : memref<2xf32>
  memref.store %x, %variable_index[%i] : memref<2xf32>
  %overlapping = memref.alloca() : memref<2xf32, strided<[0]>>
  memref.store %x, %overlapping[%one] : memref<2xf32, strided<[0]>>
  %in_a_region = memref.alloca() : memref<f32>
  scf.if %c {
    memref.store %x, %in_a_region[] : memref<f32>
  }
  return
}

// A part stays in the memory space of the whole, and is aligned as its accesses say.
// CHECK-LABEL: @aligned_part
// CHECK: memref.alloca() {alignment = 32 : i64} : memref<f32, 5>
func.func @aligned_part(%x: f32, %c: i1) {
  %zero = arith.constant 0 : index
  %pair = memref.alloca() {alignment = 32} : memref<2xf32, 5>
  scf.if %c {
    memref.store %x, %pair[%zero] {alignment = 32} : memref<2xf32, 5>
  }
  return
}
