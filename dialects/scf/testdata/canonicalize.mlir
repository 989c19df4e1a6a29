// RUN: --canonicalize

func.func private @use(i32)
func.func private @test(i1) -> i1

// CHECK-LABEL: @trip_counts
// CHECK: call @use(%arg0)
// CHECK-NEXT: return %arg1, %arg1
func.func @trip_counts(%x: i32, %y: i32) -> (i32, i32) {
  %one = arith.constant 1 : i32
  %nine = arith.constant 9 : i32
  %next = arith.addi %x, %one overflow<nsw> : i32
  scf.for %i = %x to %next step %one : i32 {
    func.call @use(%i) : (i32) -> ()
  }
  %never = scf.for %i = %x to %x step %y iter_args(%a = %y) -> i32 : i32 {
    scf.yield %i : i32
  }
  %idle = scf.for unsigned %i = %one to %nine step %one iter_args(%a = %x) -> i32 : i32 {
    scf.yield %y : i32
  }
  return %never, %idle : i32, i32
}

// CHECK-LABEL: @carried_values
// CHECK-NEXT: %0 = scf.for {{.*}} iter_args(%arg3 = %arg0) -> (i32)
// CHECK: return %arg0, %0, %0
func.func @carried_values(%x: i32, %y: i32) -> (i32, i32, i32) {
  %r:4 = scf.for %i = %x to %y step %x iter_args(%same = %x, %a = %x, %b = %x, %unused = %x) -> (i32, i32, i32, i32) : i32 {
    scf.yield %same, %i, %i, %a : i32, i32, i32, i32
  }
  return %r#0, %r#1, %r#2 : i32, i32, i32
}

// CHECK-LABEL: @choices
// CHECK: %[[NOT:.*]] = arith.xori %arg0, %true
// CHECK: %[[PICK:.*]] = arith.select %arg0, %arg1, %arg2
// CHECK-NEXT: scf.if %arg0 {
// CHECK-NEXT: call @test(%true)
// CHECK-NEXT: } else {
// CHECK-NEXT: call @use(%arg2)
// CHECK: return %[[PICK]], %[[NOT]]
func.func @choices(%c: i1, %x: i32, %y: i32) -> (i32, i1) {
  %true = arith.constant true
  %false = arith.constant false
  %not = arith.xori %c, %true : i1
  %r = scf.if %c -> i32 {
    %t = func.call @test(%c) : (i1) -> i1
    scf.yield %x : i32
  } else {
    scf.yield %y : i32
  }
  scf.if %not {
    func.call @use(%y) : (i32) -> ()
  }
  return %r, %not : i32, i1
}

// CHECK-LABEL: @condition_holds
// CHECK: do {
// CHECK: call @test(%true)
// CHECK: call @test(%false)
func.func @condition_holds(%x: i32, %y: i32) {
  %r:2 = scf.while (%i = %x) : (i32) -> (i1, i32) {
    %c = arith.cmpi slt, %i, %y : i32
    scf.condition(%c) %c, %i : i1, i32
  } do {
  ^bb0(%d: i1, %j: i32):
    %opposite = arith.cmpi sge, %j, %y : i32
    %t = func.call @test(%d) : (i1) -> i1
    %u = func.call @test(%opposite) : (i1) -> i1
    %next = arith.addi %j, %x : i32
    scf.yield %next : i32
  }
  return
}

// CHECK-LABEL: @aligned_arguments
// CHECK: scf.condition(%{{.*}}) %arg2, %arg3 : i32, i1
// CHECK: return %0#1, %0#0
func.func @aligned_arguments(%x: i32, %c: i1) -> (i1, i32) {
  %r:2 = scf.while (%i = %x, %d = %c) : (i32, i1) -> (i1, i32) {
    %more = func.call @test(%d) : (i1) -> i1
    scf.condition(%more) %d, %i : i1, i32
  } do {
  ^bb0(%e: i1, %j: i32):
    %t = func.call @test(%e) : (i1) -> i1
    %next = arith.addi %j, %x : i32
    scf.yield %next, %t : i32, i1
  }
  return %r#0, %r#1 : i1, i32
}

// CHECK-LABEL: @guarded_work
// CHECK-NOT: scf.if
// CHECK: do {
// CHECK: call @use
func.func @guarded_work(%x: i32, %c: i1) {
  scf.while : () -> () {
    %more = func.call @test(%c) : (i1) -> i1
    scf.if %more {
      func.call @use(%x) : (i32) -> ()
    }
    scf.condition(%more)
  } do {
    scf.yield
  }
  return
}

// CHECK-LABEL: @boxes
// CHECK: scf.parallel (%arg2, %arg3) = (%c0, %c0) to (%arg0, %arg0)
// CHECK-NEXT: call @use
// CHECK: scf.forall (%arg2) in (4) {
// CHECK-NEXT: call @use
// CHECK: scf.forall (%arg2) = (1) to (%arg0) step (2) {
func.func @boxes(%n: index, %x: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  scf.parallel (%i, %j) = (%c0, %c0) to (%n, %c1) step (%c1, %c1) {
    scf.parallel (%k) = (%c0) to (%n) step (%c1) {
      func.call @use(%x) : (i32) -> ()
    }
  }
  scf.forall (%i, %j) in (%c4, 1) {
    func.call @use(%x) : (i32) -> ()
  }
  scf.forall (%i) in (0) {
    func.call @use(%x) : (i32) -> ()
  }
  scf.forall (%i) = (%c1) to (%n) step (2) {
    func.call @use(%x) : (i32) -> ()
  }
  return
}

// CHECK-LABEL: @regions
// CHECK-NEXT: cf.cond_br
// CHECK: scf.execute_region no_inline
func.func @regions(%c: i1, %x: i32) {
  %two = arith.constant 2 : index
  scf.execute_region {
    cf.cond_br %c, ^a, ^b
  ^a:
    func.call @use(%x) : (i32) -> ()
    scf.yield
  ^b:
    scf.yield
  }
  scf.index_switch %two
  case 2 {
    scf.execute_region no_inline {
      func.call @use(%x) : (i32) -> ()
      scf.yield
    }
    scf.yield
  }
  default {
  }
  return
}
