!t = tensor<2xi32>

// gives: [0, 0], [2, 2]
func.func @start_is_kept() -> (!t, !t) {
  %0 = arith.constant 0 : index
  %1 = arith.constant 1 : index
  %2 = arith.constant 2 : index
  %one = arith.constant 1 : i32
  %zeros = arith.constant dense<0> : !t
  %r = scf.for %i = %0 to %2 step %1 iter_args(%outer = %zeros) -> !t {
    %s = scf.for %j = %0 to %2 step %1 iter_args(%t = %outer) -> !t {
      %x = tensor.extract %t[%j] : !t
      %y = arith.addi %x, %one : i32
      %u = tensor.insert %y into %t[%j] : !t
      scf.yield %u : !t
    }
    scf.yield %s : !t
  }
  return %zeros, %r : !t, !t
}

// gives: [2, 2], [1, 1]
func.func @outer_loop_keeps_the_one_before() -> (!t, !t) {
  %0 = arith.constant 0 : index
  %1 = arith.constant 1 : index
  %2 = arith.constant 2 : index
  %one = arith.constant 1 : i32
  %zeros = arith.constant dense<0> : !t
  %r:2 = scf.for %i = %0 to %2 step %1 iter_args(%outer = %zeros, %before = %zeros) -> (!t, !t) {
    %s = scf.for %j = %0 to %2 step %1 iter_args(%t = %outer) -> !t {
      %x = tensor.extract %t[%j] : !t
      %y = arith.addi %x, %one : i32
      %u = tensor.insert %y into %t[%j] : !t
      scf.yield %u : !t
    }
    scf.yield %s, %outer : !t, !t
  }
  return %r#0, %r#1 : !t, !t
}

// gives: 0
func.func @read_after_insert() -> i32 {
  %0 = arith.constant 0 : index
  %1 = arith.constant 1 : index
  %2 = arith.constant 2 : index
  %one = arith.constant 1 : i32
  %zeros = arith.constant dense<0> : !t
  %r:2 = scf.for %i = %0 to %2 step %1 iter_args(%t = %zeros, %seen = %one) -> (!t, i32) {
    %u = tensor.insert %one into %t[%i] : !t
    %old = tensor.extract %t[%i] : !t
    scf.yield %u, %old : !t, i32
  }
  return %r#1 : i32
}

// gives: [5, 5], [5, 1]
func.func @branch_brings_another_in() -> (!t, !t) {
  %0 = arith.constant 0 : index
  %1 = arith.constant 1 : index
  %2 = arith.constant 2 : index
  %one = arith.constant 1 : i32
  %five = arith.constant 5 : i32
  %zeros = arith.constant dense<0> : !t
  %fives = tensor.from_elements %five, %five : !t
  %r = scf.for %i = %0 to %2 step %1 iter_args(%t = %zeros) -> !t {
    %first = arith.cmpi eq, %i, %0 : index
    %next = scf.if %first -> !t {
      scf.yield %fives : !t
    } else {
      %u = tensor.insert %one into %t[%i] : !t
      scf.yield %u : !t
    }
    scf.yield %next : !t
  }
  return %fives, %r : !t, !t
}
