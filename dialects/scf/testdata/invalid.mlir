func.func @valid(%c: i1) {
  scf.if %c {}
  return
}

// -----
func.func @f(%n: index, %x: f32) {
  // expected-error @below {{passes (index) from region #0}}
  %r = scf.for %i = %n to %n step %n iter_args(%a = %x) -> f32 {
    // expected-note @below {{the values come from here}}
    scf.yield %i : index
  }
  return
}

// -----
func.func @f(%n: index, %x: f32) {
  // expected-error @below {{carries 1 values, but has 2 types}}
  %r:2 = scf.for %i = %n to %n step %n iter_args(%a = %x) -> (f32, f32) {}
  return
}

// -----
func.func @f(%n: index) {
  // expected-error @below {{needs region #0 to take (index), not (i32)}}
  "scf.for"(%n, %n, %n) ({
  ^bb0(%i: i32):
    scf.yield
  }) : (index, index, index) -> ()
  return
}

// -----
func.func @f(%c: i1) {
  // expected-error @below {{needs an else region}}
  %r = scf.if %c -> i1 {
    scf.yield %c : i1
  }
  return
}

// -----
func.func @f(%n: index) {
  // expected-error @below {{has the case 1 twice}}
  scf.index_switch %n
  case 1 { scf.yield }
  case 1 { scf.yield }
  default { scf.yield }
  return
}

// -----
func.func @f() {
  // expected-error @below {{needs its first region to end in scf.condition}}
  scf.while : () -> () { scf.yield } do { scf.yield }
  return
}

// -----
func.func @f(%n: index) {
  %zero = arith.constant 0 : index
  // expected-error @below {{needs positive steps, not 0}}
  scf.parallel (%i) = (%n) to (%n) step (%zero) {}
  return
}

// -----
func.func @f(%n: index) {
  // expected-error @below {{reduces (), but its results are (index)}}
  %r = scf.parallel (%i) = (%n) to (%n) step (%n) init (%n) -> index {}
  return
}

// -----
func.func @f(%n: index, %x: f32) {
  %r = scf.parallel (%i) = (%n) to (%n) step (%n) init (%n) -> index {
    scf.reduce(%i : index) {
    ^bb0(%a: index, %b: index):
      // expected-error @below {{returns f32 from a reduction of index}}
      scf.reduce.return %x : f32
    }
  }
  return
}

// -----
func.func @f() {
  // expected-error @below {{has 1 upper bounds for 2 dimensions}}
  scf.forall (%i, %j) in (4) {}
  return
}

// -----
func.func @f() {
  scf.forall (%i) in (4) {
    // expected-error @below {{can hold only parallel updates, not 'arith.addi'}}
    scf.forall.in_parallel {
      %x = arith.addi %i, %i : index
    }
  }
  return
}

// -----
func.func @f(%t: tensor<4xf32>) {
  scf.forall (%i) in (4) {
    scf.forall.in_parallel {
      // expected-error @below {{can update only a shared tensor}}
      tensor.parallel_insert_slice %t into %t[0] [4] [1] : tensor<4xf32> into tensor<4xf32>
    }
  }
  return
}
