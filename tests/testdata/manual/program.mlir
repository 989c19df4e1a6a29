func.func @main() -> i32 {
  %zero = arith.constant 0 : i32
  return %zero : i32
}
