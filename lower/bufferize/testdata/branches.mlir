!v = tensor<2xi32>

func.func private @way(%n: i32, %ones: !v) -> !v {
  %twos = arith.addi %ones, %ones : !v
  %fours = arith.addi %twos, %twos : !v
  cf.switch %n : i32, [default: ^neither, 0: ^done(%twos : !v), 1: ^both(%twos, %twos : !v, !v)]
^both(%x: !v, %y: !v):
  %squared = arith.muli %x, %x : !v
  %six = arith.addi %squared, %y : !v
  %ten = arith.addi %six, %fours : !v
  cf.br ^done(%ten : !v)
^neither:
  return %ones : !v
^done(%r: !v):
  return %r : !v
}

func.func @all() -> (!v, !v, !v) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  %ones = arith.constant dense<1> : !v
  %a = func.call @way(%c0, %ones) : (i32, !v) -> !v
  %b = func.call @way(%c1, %ones) : (i32, !v) -> !v
  %c = func.call @way(%c2, %ones) : (i32, !v) -> !v
  return %a, %b, %c : !v, !v, !v
}
