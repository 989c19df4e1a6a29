// gives: 4950, 0
func.func @stack() -> (index, index) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %n = arith.constant 100 : index
  %stack = "enzyme.init"() : () -> !enzyme.Cache<index>
  scf.for %i = %zero to %n step %one {
    "enzyme.push"(%stack, %i) : (!enzyme.Cache<index>, index) -> ()
  }
  %sum, %last = scf.for %i = %zero to %n step %one iter_args(%s = %zero, %l = %n) -> (index, index) {
    %top = "enzyme.pop"(%stack) : (!enzyme.Cache<index>) -> index
    %next = arith.addi %s, %top : index
    scf.yield %next, %top : index, index
  }
  return %sum, %last : index, index
}

// gives: 1.5
func.func @cell() -> f64 {
  %x = arith.constant 1.5 : f64
  %cell = "enzyme.init"() <{heap}> : () -> !enzyme.Gradient<f64>
  "enzyme.set"(%cell, %x) : (!enzyme.Gradient<f64>, f64) -> ()
  %y = "enzyme.get"(%cell) : (!enzyme.Gradient<f64>) -> f64
  "enzyme.free"(%cell) : (!enzyme.Gradient<f64>) -> ()
  %r = enzyme.ignore_derivatives %y : f64 -> f64
  return %r : f64
}

// gives: poison
func.func @unset() -> f64 {
  %cell = "enzyme.init"() : () -> !enzyme.Gradient<f64>
  %r = "enzyme.get"(%cell) : (!enzyme.Gradient<f64>) -> f64
  return %r : f64
}

// gives: 0.0
func.func @cleared() -> f32 {
  %x = arith.constant 1.5 : f32
  %one = arith.constant 1 : index
  %m = memref.alloca() : memref<2x2xf32>
  memref.store %x, %m[%one, %one] : memref<2x2xf32>
  enzyme.fill_zero %m : memref<2x2xf32>
  %r = memref.load %m[%one, %one] : memref<2x2xf32>
  return %r : f32
}

// gives: 4, 9
func.func @progress() -> (index, index) {
  %steps = arith.constant 10 : index
  %three = arith.constant 3 : index
  %one = arith.constant 1 : index
  %some = enzyme.binomial_progress %steps, %three : index
  %all = enzyme.binomial_progress %steps, %one : index
  return %some, %all : index, index
}

// fails: plans 9223372036854775807 steps
func.func @endless_progress() -> index {
  %steps = arith.constant 9223372036854775807 : index
  %three = arith.constant 3 : index
  %some = enzyme.binomial_progress %steps, %three : index
  return %some : index
}

// fails: pops a stack that is empty
func.func @empty() -> f64 {
  %stack = "enzyme.init"() : () -> !enzyme.Cache<f64>
  %r = "enzyme.pop"(%stack) : (!enzyme.Cache<f64>) -> f64
  return %r : f64
}

// fails: reads memory that was freed
func.func @freed() -> f64 {
  %cell = "enzyme.init"() <{heap}> : () -> !enzyme.Gradient<f64>
  "enzyme.free"(%cell) : (!enzyme.Gradient<f64>) -> ()
  %r = "enzyme.get"(%cell) : (!enzyme.Gradient<f64>) -> f64
  return %r : f64
}

// fails: until --enzyme has replaced it
func.func @request() -> f64 {
  %r = enzyme.fwddiff @cell() <{activity = [], ret_activity = [#enzyme.activity<enzyme_const>]}> : () -> f64
  return %r : f64
}
