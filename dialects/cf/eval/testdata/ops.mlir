// gives: 3, 1, 2
func.func @rotate() -> (i32, i32, i32) {
  %1 = arith.constant 1 : i32
  %2 = arith.constant 2 : i32
  %3 = arith.constant 3 : i32
  cf.br ^loop(%1, %2, %3 : i32, i32, i32)
^loop(%a: i32, %b: i32, %c: i32):
  cf.switch %a : i32, [default: ^loop(%b, %c, %a : i32, i32, i32), 3: ^end]
^end:
  return %a, %b, %c : i32, i32, i32
}

// fails: depends on a value that is poison
func.func @poison() {
  %p = ub.poison : i1
  cf.cond_br %p, ^end, ^end
^end:
  return
}

// fails: failed: too small
func.func @assertion() {
  %false = arith.constant false
  cf.assert %false, "too small"
  return
}
