// RUN: opt %s --convert-static-tensor-to-llvm

// CHECK-LABEL: @static(%arg0: vector<6xf32>, %arg1: index) -> f32
// CHECK: %[[ROW:.*]] = arith.index_cast %arg1
// CHECK: %[[WIDTH:.*]] = llvm.mlir.constant(3 : i64)
// CHECK: llvm.mul %[[ROW]], %[[WIDTH]]
// CHECK: llvm.extractelement %arg0
func.func @static(%t: tensor<2x3xf32>, %i: index) -> f32 {
  %0 = tensor.extract %t[%i, %i] : tensor<2x3xf32>
  return %0 : f32
}

// CHECK-LABEL: @dynamic(%arg0: tensor<?xf32>
// CHECK-NEXT: tensor.extract
func.func @dynamic(%t: tensor<?xf32>, %i: index) -> f32 {
  %0 = tensor.extract %t[%i] : tensor<?xf32>
  return %0 : f32
}

// CHECK-LABEL: @other_op
// CHECK-NEXT: unrealized_conversion_cast %arg0 : vector<6xf32> to tensor<2x3xf32>
// CHECK-NEXT: tensor.collapse_shape
func.func @other_op(%t: tensor<2x3xf32>) -> tensor<6xf32> {
  %0 = tensor.collapse_shape %t [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  return %0 : tensor<6xf32>
}

// CHECK-LABEL: @indirect
// CHECK-NEXT: constant @static : (vector<6xf32>, index) -> f32
// CHECK-NEXT: call_indirect {{.*}} : (vector<6xf32>, index) -> f32
func.func @indirect(%t: tensor<2x3xf32>, %i: index) -> f32 {
  %f = func.constant @static : (tensor<2x3xf32>, index) -> f32
  %0 = func.call_indirect %f(%t, %i) : (tensor<2x3xf32>, index) -> f32
  return %0 : f32
}
