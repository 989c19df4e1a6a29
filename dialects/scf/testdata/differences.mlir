// RUN: --canonicalize

// The distance between the bounds does not fit in a signed i8.
// CHECK-LABEL: @far_apart
// CHECK: scf.for
func.func @far_apart() -> i8 {
  %low = arith.constant -100 : i8
  %high = arith.constant 100 : i8
  %step = arith.constant 1 : i8
  %r = scf.for %i = %low to %high step %step iter_args(%last = %low) -> i8 : i8 {
    scf.yield %i : i8
  }
  return %r : i8
}

// CHECK-LABEL: @terminator_attribute
// CHECK: scf.yield {a.b}
func.func @terminator_attribute(%c: i1) {
  scf.if %c {
    func.call @terminator_attribute(%c) : (i1) -> ()
    scf.yield {a.b}
  }
  return
}
