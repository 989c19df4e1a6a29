// RUN: --int-range-optimizations

// CHECK-LABEL: @guarded
// CHECK: scf.if
// CHECK-NEXT: scf.yield %arg0
// CHECK-NEXT: else
// CHECK-NEXT: arith.remui
func.func @guarded(%x: i32, %n: i32) -> i32 {
  %c10 = arith.constant 10 : i32
  %small = arith.cmpi ult, %x, %c10 : i32
  %r = scf.if %small -> i32 {
    %same = arith.remui %x, %c10 : i32
    scf.yield %same : i32
  } else {
    %digit = arith.remui %x, %c10 : i32
    scf.yield %digit : i32
  }
  return %r : i32
}

// CHECK-LABEL: @even_round_a_loop
// CHECK: return %c0_i8
func.func @even_round_a_loop(%n: i8) -> i8 {
  %c1 = arith.constant 1 : i8
  %c2 = arith.constant 2 : i8
  cf.br ^loop(%c2 : i8)
^loop(%i: i8):
  %next = arith.addi %i, %c2 : i8
  %again = arith.cmpi ne, %next, %n : i8
  cf.cond_br %again, ^loop(%next : i8), ^end
^end:
  %low = arith.andi %next, %c1 : i8
  return %low : i8
}
