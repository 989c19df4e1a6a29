// RUN: --eliminate-empty-tensors --empty-tensor-to-alloc-tensor --one-shot-bufferize=bufferize-function-boundaries

// CHECK-LABEL: func @in_place
// CHECK: memref.alloc
// CHECK-NOT: memref.alloc
// CHECK-NOT: memref.copy
// CHECK: return
// gives: [[1, 1], [7, 7]]
func.func @in_place() -> tensor<2x2xi8> {
  %one = arith.constant 1 : i8
  %seven = arith.constant 7 : i8
  %whole = tensor.splat %one : tensor<2x2xi8>
  %empty = tensor.empty() : tensor<2xi8>
  %row = linalg.fill ins(%seven : i8) outs(%empty : tensor<2xi8>) -> tensor<2xi8>
  %r = tensor.insert_slice %row into %whole[1, 0] [1, 2] [1, 1] : tensor<2xi8> into tensor<2x2xi8>
  return %r : tensor<2x2xi8>
}

// CHECK-LABEL: func @whole_comes_later
// CHECK: memref.copy
// gives: [1, 7]
func.func @whole_comes_later() -> tensor<2xi8> {
  %one = arith.constant 1 : i8
  %seven = arith.constant 7 : i8
  %empty = tensor.empty() : tensor<1xi8>
  %part = linalg.fill ins(%seven : i8) outs(%empty : tensor<1xi8>) -> tensor<1xi8>
  %whole = tensor.splat %one : tensor<2xi8>
  %r = tensor.insert_slice %part into %whole[1] [1] [1] : tensor<1xi8> into tensor<2xi8>
  return %r : tensor<2xi8>
}

// CHECK-LABEL: func @destination
// CHECK-NOT: memref.copy
// gives: [7, 7]
func.func @destination() -> tensor<2xi8> {
  %one = arith.constant 1 : i8
  %seven = arith.constant 7 : i8
  %dest = tensor.splat %one : tensor<2xi8>
  %empty = tensor.empty() : tensor<2xi8>
  %full = linalg.fill ins(%seven : i8) outs(%empty : tensor<2xi8>) -> tensor<2xi8>
  %r = bufferization.materialize_in_destination %full in %dest : (tensor<2xi8>, tensor<2xi8>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}
