// (x * 2) / 2, and x*y + x*z.
func.func @products(%x: i32, %y: i32, %z: i32) -> (i32, i32) {
  %c2 = arith.constant 2 : i32
  %double = arith.muli %x, %c2 overflow<nuw> : i32
  %same = arith.divui %double, %c2 : i32
  %xy = arith.muli %x, %y : i32
  %xz = arith.muli %same, %z : i32
  %sum = arith.addi %xy, %xz : i32
  return %same, %sum : i32, i32
}
