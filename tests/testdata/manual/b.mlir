func.func @f(%y: i32) -> i32 {
  %c2 = arith.constant 2 : i32
  %c3 = arith.constant 3 : i32
  %sum = arith.addi %c2, %c3 : i32
  %prod = arith.muli %sum, %y : i32
  "demo.use"() : () -> ()
  return %prod : i32
}
