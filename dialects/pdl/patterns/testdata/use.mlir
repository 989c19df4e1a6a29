// RUN: gomlir opt %s --rules %S/factor.mlir --check-rewrites --solver=none | FileCheck %s
// RUN: gomlir opt %s --saturate=rules=%S/factor.mlir | FileCheck %s
// RUN: gomlir rules check %S/factor.mlir --solver=none | FileCheck %s --check-prefix=VERDICT
// VERDICT: tested factor:

// CHECK: %[[SUM:.*]] = arith.addi %arg1, %arg2
// CHECK-NEXT: %[[PRODUCT:.*]] = arith.muli %arg0, %[[SUM]]
// CHECK-NEXT: return %[[PRODUCT]]
func.func @f(%a: i8, %b: i8, %c: i8) -> i8 {
  %ab = arith.muli %a, %b : i8
  %ac = arith.muli %a, %c : i8
  %sum = arith.addi %ab, %ac : i8
  return %sum : i8
}
