func.func @f(%x: i32) -> i32 {
  %two = arith.constant 2 : i32
  %three = arith.constant 3 : i32
  %five = arith.addi %two, %three : i32 // folds
  %prod = arith.muli %x, %five : i32
  return %prod : i32
}
