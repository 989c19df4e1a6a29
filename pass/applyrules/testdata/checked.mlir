// A step may rest on poison that an earlier one takes away.
// RUN: gomlir opt %s --saturate=rules=%S/poison.rules --check-rewrites --solver=none --trace-rewrites 2>&1 | FileCheck %s
// CHECK: #1 drop-flags
// CHECK: #3 grows
// CHECK: #4 together
// CHECK: known-bits
// CHECK: together
// CHECK-NOT: wrong

// RUN: not gomlir opt %s --saturate=rules=%S/wrong.rules --check-rewrites --solver=none 2>&1 | FileCheck %s --check-prefix=WRONG
// WRONG: error: rewrite #{{.*}} changes what @near does
// WRONG-NOT: func.func
func.func @near(%x: i8) -> (i8, i8, i1) {
  %c1 = arith.constant 1 : i8
  %flagged = arith.addi %x, %c1 overflow<nsw> : i8
  %plain = arith.addi %x, %c1 : i8
  %less = arith.cmpi slt, %x, %flagged : i8
  return %flagged, %plain, %less : i8, i8, i1
}

func.func @through_a_region(%x: i8, %p: i1) -> (i8, i1) {
  %c0 = arith.constant 0 : i8
  %c1 = arith.constant 1 : i8
  %half = arith.shrui %x, %c1 : i8
  %flagged = arith.addi %half, %half overflow<nsw> : i8
  %plain = arith.addi %half, %half : i8
  %chosen = scf.if %p -> i8 {
    scf.yield %flagged : i8
  } else {
    scf.yield %c1 : i8
  }
  %negative = arith.cmpi slt, %chosen, %c0 : i8
  return %plain, %negative : i8, i1
}
