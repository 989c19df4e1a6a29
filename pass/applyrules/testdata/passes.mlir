// RUN: gomlir rules check %S/shift.rules --solver=none
// RUN: gomlir opt %s --apply-rules=file=%S/shift.rules | FileCheck %s --check-prefix=FIRST
// RUN: gomlir opt %s --apply-rules="file=%S/shift.rules top-down=false" | FileCheck %s --check-prefix=LAST
// FIRST: arith.shli
// FIRST: arith.xori
// LAST-NOT: arith.xori

// A comparison and an extension are more ops than a division, but take less time.
// RUN: gomlir opt %s --saturate=rules=%S/shift.rules | FileCheck %s --check-prefix=OPS
// RUN: gomlir opt %s --saturate=rules=%S/shift.rules --target=x86-64-v3 --cost-kind=latency | FileCheck %s --check-prefix=COST
// OPS: arith.divui
// COST: arith.cmpi uge

// RUN: gomlir opt %s --saturate="rules=%S/shift.rules max-rounds=1" --mlir-pass-statistics 2>&1 | FileCheck %s --check-prefix=LIMIT
// LIMIT: warning: saturation stopped early at max-rounds
// LIMIT: e-classes
// LIMIT: e-nodes
func.func @f(%x: i8, %y: i8) -> (i8, i8, i8) {
  %c2 = arith.constant 2 : i8
  %double = arith.muli %x, %c2 : i8
  %c200 = arith.constant 200 : i8
  %quotient = arith.divui %x, %c200 : i8
  %zero = arith.subi %x, %x : i8
  %same = arith.xori %zero, %y : i8
  return %double, %quotient, %same : i8, i8, i8
}
