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

func.func private @use(i32)

// The inner condition may be poison where the outer one is false.
// CHECK-LABEL: @nested_choices
// CHECK: %[[BOTH:.*]] = arith.select %arg0, %arg1, %false
// CHECK-NEXT: scf.if %[[BOTH]] {
// CHECK-NEXT: call @use
// CHECK-NOT: else
func.func @nested_choices(%c: i1, %d: i1, %x: i32) {
  scf.if %c {
    scf.if %d {
      func.call @use(%x) : (i32) -> ()
    } else {
    }
  }
  return
}

// Only the loop that is sure to end goes.
// CHECK-LABEL: @idle_loops
// CHECK: arith.cmpi sle
// CHECK-NOT: arith.cmpi
func.func @idle_loops(%n: i32) {
  %one = arith.constant 1 : i32
  %r = scf.while (%i = %one) : (i32) -> i32 {
    %more = arith.cmpi sle, %i, %n : i32
    scf.condition(%more) %i : i32
  } do {
  ^bb0(%j: i32):
    %next = arith.addi %j, %one : i32
    scf.yield %next : i32
  }
  %s = scf.while (%i = %one) : (i32) -> i32 {
    %more = arith.cmpi slt, %i, %n : i32
    scf.condition(%more) %i : i32
  } do {
  ^bb0(%j: i32):
    %next = arith.addi %j, %one : i32
    scf.yield %next : i32
  }
  return
}
