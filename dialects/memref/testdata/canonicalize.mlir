// RUN: opt %s --canonicalize

// CHECK-LABEL: @constant_size
// CHECK: memref.alloc(%arg0) {alignment = 8 : i64} : memref<4x?xf32>
// CHECK-NEXT: memref.cast
func.func @constant_size(%n: index) -> memref<?x?xf32> {
  %c4 = arith.constant 4 : index
  %r = memref.alloc(%c4, %n) {alignment = 8} : memref<?x?xf32>
  return %r : memref<?x?xf32>
}

// -----

// CHECK-LABEL: @never_read
// CHECK-NEXT: return
func.func @never_read(%x: f32, %i: index) {
  %0 = memref.alloc() : memref<8xf32>
  memref.store %x, %0[%i] : memref<8xf32>
  memref.dealloc %0 : memref<8xf32>
  return
}

// -----

// CHECK-LABEL: @escapes
// CHECK-NEXT: memref.alloc
func.func @escapes(%ref: memref<memref<8xf32>>) {
  %0 = memref.alloc() : memref<8xf32>
  memref.store %0, %ref[] : memref<memref<8xf32>>
  return
}

// -----

// CHECK-LABEL: @through_cast
// CHECK-NEXT: memref.copy %arg1, %arg0 : memref<8xf32> to
// CHECK-NEXT: memref.load %arg1
func.func @through_cast(%d: memref<?xf32>, %v: memref<8xf32>, %i: index) -> f32 {
  %0 = memref.cast %v : memref<8xf32> to memref<?xf32>
  memref.copy %0, %d : memref<?xf32> to memref<?xf32>
  memref.copy %d, %d : memref<?xf32> to memref<?xf32>
  %r = memref.load %0[%i] : memref<?xf32>
  return %r : f32
}

// -----

// CHECK-LABEL: @dim_of_subview
// CHECK-NEXT: return %arg1
func.func @dim_of_subview(%m: memref<4x8xf32>, %n: index) -> index {
  %c0 = arith.constant 0 : index
  %0 = memref.subview %m[0, 0] [1, %n] [1, 1] : memref<4x8xf32> to memref<?xf32, strided<[1]>>
  %r = memref.dim %0, %c0 : memref<?xf32, strided<[1]>>
  return %r : index
}

// -----

// CHECK-LABEL: @dim_of_reshape
// CHECK-NEXT: memref.load
// CHECK-NEXT: memref.store
func.func @dim_of_reshape(%u: memref<*xf32>, %shape: memref<2xindex>, %i: index, %n: index) -> index {
  %0 = memref.reshape %u(%shape) : (memref<*xf32>, memref<2xindex>) -> memref<?x?xf32>
  memref.store %n, %shape[%i] : memref<2xindex>
  %r = memref.dim %0, %i : memref<?x?xf32>
  return %r : index
}

// -----

// CHECK-LABEL: @constant_slice
// CHECK: memref.subview %arg0[2, 0] [1, 2] [1, 1] : memref<4x8xf32> to memref<2xf32, strided<[1], offset: 16>>
func.func @constant_slice(%m: memref<4x8xf32>) -> memref<?xf32, strided<[1], offset: ?>> {
  %c2 = arith.constant 2 : index
  %r = memref.subview %m[%c2, 0] [1, %c2] [1, 1] : memref<4x8xf32> to memref<?xf32, strided<[1], offset: ?>>
  return %r : memref<?xf32, strided<[1], offset: ?>>
}

// -----

// CHECK-LABEL: @slice_out_of_bounds
// CHECK: memref.subview %arg0[%c9]
func.func @slice_out_of_bounds(%v: memref<8xf32>) -> memref<1xf32, strided<[1], offset: ?>> {
  %c9 = arith.constant 9 : index
  %r = memref.subview %v[%c9] [1] [1] : memref<8xf32> to memref<1xf32, strided<[1], offset: ?>>
  return %r : memref<1xf32, strided<[1], offset: ?>>
}

// -----

// CHECK-LABEL: @whole_slice
// CHECK-NEXT: memref.cast %arg0
func.func @whole_slice(%v: memref<8xf32>) -> memref<8xf32, strided<[1]>> {
  %r = memref.subview %v[0] [8] [1] : memref<8xf32> to memref<8xf32, strided<[1]>>
  return %r : memref<8xf32, strided<[1]>>
}

// -----

// CHECK-LABEL: @reassembled
// CHECK-NEXT: return %arg0
func.func @reassembled(%d: memref<?xf32>) -> memref<?xf32> {
  %b, %o, %s, %t = memref.extract_strided_metadata %d : memref<?xf32> -> memref<f32>, index, index, index
  %r = memref.reinterpret_cast %b to offset: [0], sizes: [%s], strides: [1] : memref<f32> to memref<?xf32>
  return %r : memref<?xf32>
}

// -----

// CHECK-LABEL: @collapse_of_expand
// CHECK: %[[ROWS:.*]] = arith.muli %arg1, %c3
// CHECK-NEXT: memref.expand_shape %arg0 {{.*}} output_shape [%[[ROWS]], 4]
// CHECK-NEXT: return
func.func @collapse_of_expand(%d: memref<?xf32>, %n: index) -> memref<?x4xf32> {
  %0 = memref.expand_shape %d [[0, 1, 2]] output_shape [%n, 3, 4] : memref<?xf32> into memref<?x3x4xf32>
  %r = memref.collapse_shape %0 [[0, 1], [2]] : memref<?x3x4xf32> into memref<?x4xf32>
  return %r : memref<?x4xf32>
}

// -----

// CHECK-LABEL: @expand_of_collapse
// CHECK-NEXT: memref.expand_shape %arg0 {{.}}[0, 1], [2]]
func.func @expand_of_collapse(%m: memref<4x8xf32>) -> memref<2x2x8xf32> {
  %0 = memref.collapse_shape %m [[0, 1]] : memref<4x8xf32> into memref<32xf32>
  %r = memref.expand_shape %0 [[0, 1, 2]] output_shape [2, 2, 8] : memref<32xf32> into memref<2x2x8xf32>
  return %r : memref<2x2x8xf32>
}

// -----

// CHECK-LABEL: @collapse_of_cast
// CHECK-NEXT: memref<4x8xf32> into memref<32xf32>
func.func @collapse_of_cast(%m: memref<4x8xf32>) -> memref<?xf32> {
  %0 = memref.cast %m : memref<4x8xf32> to memref<?x8xf32>
  %r = memref.collapse_shape %0 [[0, 1]] : memref<?x8xf32> into memref<?xf32>
  return %r : memref<?xf32>
}

// -----

// CHECK-LABEL: @expand_of_cast
// CHECK-NEXT: memref<8xf32> into memref<2x4xf32>
func.func @expand_of_cast(%v: memref<8xf32>) -> memref<?x4xf32> {
  %c2 = arith.constant 2 : index
  %0 = memref.cast %v : memref<8xf32> to memref<?xf32>
  %r = memref.expand_shape %0 [[0, 1]] output_shape [%c2, 4] : memref<?xf32> into memref<?x4xf32>
  return %r : memref<?x4xf32>
}

// -----

// CHECK-LABEL: @transposed_twice
// CHECK-NEXT: return %arg0
func.func @transposed_twice(%m: memref<4x8xf32>) -> memref<4x8xf32> {
  %0 = memref.transpose %m (i, j) -> (j, i) : memref<4x8xf32> to memref<8x4xf32, strided<[1, 8]>>
  %r = memref.transpose %0 (i, j) -> (j, i) : memref<8x4xf32, strided<[1, 8]>> to memref<4x8xf32>
  return %r : memref<4x8xf32>
}

// -----

// CHECK-LABEL: @constant_view
// CHECK-NEXT: memref<64xi8> to memref<4xf32>
func.func @constant_view(%bytes: memref<64xi8>, %i: index) -> memref<?xf32> {
  %c4 = arith.constant 4 : index
  %r = memref.view %bytes[%i][%c4] : memref<64xi8> to memref<?xf32>
  return %r : memref<?xf32>
}

// -----

func.func private @use(memref<f32>)

// CHECK-LABEL: @scope_in_branch
// CHECK-NEXT: memref.alloca()
// CHECK-NEXT: scf.if
func.func @scope_in_branch(%c: i1) {
  scf.if %c {
    memref.alloca_scope {
      %0 = memref.alloca() : memref<f32>
      func.call @use(%0) : (memref<f32>) -> ()
    }
  }
  return
}

// -----

// CHECK-LABEL: @idle_scope
// CHECK-NEXT: return %arg0
func.func @idle_scope(%x: f32) -> f32 {
  %r = memref.alloca_scope -> (f32) {
    memref.alloca_scope.return %x : f32
  }
  return %r : f32
}
