// RUN: opt %s --canonicalize

// CHECK-LABEL: @element_of_constants
// CHECK-NEXT: arith.constant 6 : i32
// CHECK-NEXT: return
func.func @element_of_constants() -> i32 {
  %c1 = arith.constant 1 : index
  %a = arith.constant 5 : i32
  %b = arith.constant 6 : i32
  %0 = tensor.from_elements %a, %a, %a, %b : tensor<4xi32>
  %1 = tensor.expand_shape %0 [[0, 1]] output_shape [2, 2] : tensor<4xi32> into tensor<2x2xi32>
  %r = tensor.extract %1[%c1, %c1] : tensor<2x2xi32>
  return %r : i32
}

// -----

// CHECK-LABEL: @element_of_sparse
// CHECK-NEXT: arith.constant 9 : i32
func.func @element_of_sparse() -> i32 {
  %c2 = arith.constant 2 : index
  %0 = arith.constant sparse<[[0], [2]], [7, 9]> : tensor<4xi32>
  %r = tensor.extract %0[%c2] : tensor<4xi32>
  return %r : i32
}

// -----

// CHECK-LABEL: @element_of_generate
// CHECK-NEXT: arith.muli %arg0, %arg0
func.func @element_of_generate(%i: index, %n: index) -> index {
  %0 = tensor.generate %n {
  ^bb0(%k: index):
    %1 = arith.muli %k, %k : index
    tensor.yield %1 : index
  } : tensor<?xindex>
  %r = tensor.extract %0[%i] : tensor<?xindex>
  return %r : index
}

// -----

// CHECK-LABEL: @dim_of_insert
// CHECK-NEXT: return %arg2
func.func @dim_of_insert(%x: f32, %i: index, %n: index) -> index {
  %c0 = arith.constant 0 : index
  %0 = tensor.empty(%n) : tensor<?xf32>
  %1 = tensor.insert %x into %0[%i] : tensor<?xf32>
  %r = tensor.dim %1, %c0 : tensor<?xf32>
  return %r : index
}

// -----

// CHECK-LABEL: @cast_that_asserts
// CHECK-NEXT: to tensor<4x?xf32>
func.func @cast_that_asserts(%dd: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %0 = tensor.cast %dd : tensor<?x?xf32> to tensor<4x?xf32>
  %r = tensor.cast %0 : tensor<4x?xf32> to tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

// -----

// CHECK-LABEL: @cast_that_forgets
// CHECK-NEXT: return %arg0
func.func @cast_that_forgets(%v: tensor<8xf32>) -> tensor<8xf32> {
  %0 = tensor.cast %v : tensor<8xf32> to tensor<*xf32>
  %r = tensor.cast %0 : tensor<*xf32> to tensor<8xf32>
  return %r : tensor<8xf32>
}

// -----

// CHECK-LABEL: @constant_slice
// CHECK-NEXT: tensor.extract_slice %arg0[2, 0] [1, 2] [1, 1] : tensor<4x8xf32> to tensor<2xf32>
func.func @constant_slice(%t: tensor<4x8xf32>) -> tensor<?xf32> {
  %c2 = arith.constant 2 : index
  %r = tensor.extract_slice %t[%c2, 0] [1, %c2] [1, 1] : tensor<4x8xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}

// -----

// CHECK-LABEL: @put_back
// CHECK-NEXT: return %arg0
func.func @put_back(%t: tensor<4x8xf32>, %i: index) -> tensor<4x8xf32> {
  %0 = tensor.extract_slice %t[%i, 0] [1, 8] [1, 1] : tensor<4x8xf32> to tensor<8xf32>
  %r = tensor.insert_slice %0 into %t[%i, 0] [1, 8] [1, 1] : tensor<8xf32> into tensor<4x8xf32>
  return %r : tensor<4x8xf32>
}

// -----

// CHECK-LABEL: @insert_of_cast
// CHECK-NEXT: tensor.insert_slice %arg0 into %arg1[%arg2] [8] [1]
func.func @insert_of_cast(%v: tensor<8xf32>, %d: tensor<?xf32>, %i: index, %n: index) -> tensor<?xf32> {
  %0 = tensor.cast %v : tensor<8xf32> to tensor<?xf32>
  %r = tensor.insert_slice %0 into %d[%i] [%n] [1] : tensor<?xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}

// -----

// CHECK-LABEL: @concat_shapes
// CHECK: (tensor<4x8xf32>, tensor<?x8xf32>) -> tensor<?x8xf32>
func.func @concat_shapes(%t: tensor<4x8xf32>, %dd: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %r = tensor.concat dim(0) %t, %dd : (tensor<4x8xf32>, tensor<?x?xf32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

// -----

// CHECK-LABEL: @padded_twice
// CHECK-NEXT: tensor.pad %arg0 low[3] high[%arg2]
func.func @padded_twice(%v: tensor<8xf32>, %x: f32, %n: index) -> tensor<?xf32> {
  %0 = tensor.pad %v low[1] high[0] {
  ^bb0(%k: index):
    tensor.yield %x : f32
  } : tensor<8xf32> to tensor<9xf32>
  %r = tensor.pad %0 low[2] high[%n] {
  ^bb0(%k: index):
    tensor.yield %x : f32
  } : tensor<9xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}

// -----

// CHECK-LABEL: @padded_by_constant
// CHECK: tensor<8xf32> to tensor<10xf32>
func.func @padded_by_constant(%v: tensor<8xf32>, %x: f32) -> tensor<?xf32> {
  %c2 = arith.constant 2 : index
  %r = tensor.pad %v low[%c2] high[0] {
  ^bb0(%k: index):
    tensor.yield %x : f32
  } : tensor<8xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}

// -----

// CHECK-LABEL: @crossed_pads
// CHECK: tensor.extract_slice %arg0[1, 3] [%arg1, %arg1]
// CHECK-NEXT: high[%arg2, %arg2]
func.func @crossed_pads(%t: tensor<4x8xf32>, %i: index, %n: index) -> tensor<2x4xf32> {
  %x = arith.constant 0.0 : f32
  %0 = tensor.extract_slice %t[1, 0] [%i, 8] [1, 1] : tensor<4x8xf32> to tensor<?x8xf32>
  %1 = tensor.pad %0 low[0, 0] high[%n, 0] {
  ^bb0(%k: index, %l: index):
    tensor.yield %x : f32
  } : tensor<?x8xf32> to tensor<2x8xf32>
  %2 = tensor.extract_slice %1[0, 3] [2, %i] [1, 1] : tensor<2x8xf32> to tensor<2x?xf32>
  %r = tensor.pad %2 low[0, 0] high[0, %n] {
  ^bb0(%k: index, %l: index):
    tensor.yield %x : f32
  } : tensor<2x?xf32> to tensor<2x4xf32>
  return %r : tensor<2x4xf32>
}

// -----

// CHECK-LABEL: @ambiguous_reshape
// CHECK-NEXT: tensor.collapse_shape
// CHECK-NEXT: tensor.expand_shape
func.func @ambiguous_reshape(%dd: tensor<?x?xf32>, %i: index, %n: index) -> tensor<?x?xf32> {
  %0 = tensor.collapse_shape %dd [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
  %r = tensor.expand_shape %0 [[0, 1]] output_shape [%i, %n] : tensor<?xf32> into tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
