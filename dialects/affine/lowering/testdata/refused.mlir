// RUN: not opt %s --lower-affine 2>&1 | FileCheck %s

// CHECK: refused.mlir:6:8: error:
// CHECK: the divisor in d0 mod -2 is not positive
func.func @f(%i: index) -> index {
  %0 = affine.apply affine_map<(d0) -> (d0 mod -2)>(%i)
  return %0 : index
}
