// RUN: gomlir opt %s --convert-to-llvm | FileCheck %s

// CHECK: arith.constant dense<0.000000e+00> : memref<f32>
// CHECK: vector.insert
func.func @memref_as_value(%v: vector<4xf32>) -> vector<4xf32> {
  %m = arith.constant dense<0.0> : memref<f32>
  %0 = vector.insert %m, %v [0] : memref<f32> into vector<4xf32>
  return %0 : vector<4xf32>
}
