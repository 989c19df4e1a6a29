// The average of two numbers, scaled by 8 and by 10.
func.func @scaled_average(%a: i32, %b: i32) -> (i32, i32) {
  %c2 = arith.constant 2 : i32
  %c8 = arith.constant 8 : i32
  %c10 = arith.constant 10 : i32
  %sum = arith.addi %a, %b : i32
  %average = arith.divsi %sum, %c2 : i32
  %by8 = arith.muli %average, %c8 : i32
  %by10 = arith.muli %average, %c10 : i32
  return %by8, %by10 : i32, i32
}
