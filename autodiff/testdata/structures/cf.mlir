func.func @two_returns(%x: f64, %y: f64, %m: memref<4xf64>, %n: index) -> f64 {
  %less = arith.cmpf olt, %y, %x : f64
  cf.assert %less, "y must be less"
  cf.cond_br %less, ^product, ^plain
^product:
  %p = arith.mulf %x, %y : f64
  return %p : f64
^plain:
  return %x : f64
}

func.func @irreducible(%x: f64, %y: f64, %m: memref<4xf64>, %n: index) -> f64 {
  %c1 = arith.constant 1 : index
  %less = arith.cmpf olt, %x, %y : f64
  cf.cond_br %less, ^left(%n, %x : index, f64), ^right(%n, %y : index, f64)
^left(%i: index, %u: f64):
  %s = math.sin %u : f64
  %next = arith.subi %i, %c1 : index
  cf.br ^right(%next, %s : index, f64)
^right(%j: index, %v: f64):
  %p = arith.mulf %v, %x : f64
  %flag = arith.index_cast %j : index to i32
  cf.switch %flag : i32, [default: ^left(%j, %p : index, f64), 2: ^left(%j, %v : index, f64), 0: ^done]
^done:
  return %p : f64
}

// The count of the outer loop does not go on the tape within the inner one.
func.func @regions_in_a_loop(%x: f64, %y: f64, %m: memref<4xf64>, %n: index) -> f64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  cf.br ^head(%c0, %x : index, f64)
^head(%i: index, %u: f64):
  %more = arith.cmpi ult, %i, %n : index
  cf.cond_br %more, ^body, ^done
^body:
  %p = scf.for %j = %c0 to %c2 step %c1 iter_args(%v = %u) -> f64 {
    %q = math.fma %v, %y, %x : f64
    scf.yield %q : f64
  }
  %next = arith.addi %i, %c1 : index
  cf.br ^head(%next, %p : index, f64)
^done:
  return %u : f64
}
