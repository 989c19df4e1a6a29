func.func @f(%x: i32, %small: f8E5M2) -> i32 {
  %square = arith.mulf %small, %small : f8E5M2
  %rounded = arith.fptosi %square : f8E5M2 to i32
  %sum = arith.addi %x, %rounded : i32
  return %sum : i32
}
