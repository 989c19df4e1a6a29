func.func private @square(%x: i32) -> i32 {
  %y = arith.muli %x, %x : i32
  return %y : i32
}
func.func @f(%x: i32) -> i32 {
  %y = call @square(%x) : (i32) -> i32
  return %y : i32
}
