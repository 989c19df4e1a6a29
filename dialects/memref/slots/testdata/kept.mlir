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
