// gives: -3.0, -2.0, -3.0, 6.25, 0.4, 1.0, 3.75
func.func @floats() -> (f32, f32, f32, f32, f32, f32, f32) {
  %x = arith.constant -2.5 : f32
  %two = arith.constant 2 : i32
  %zero = arith.constant 0.0 : f32
  %0 = math.round %x : f32
  %1 = math.roundeven %x : f32
  %2 = math.floor %x : f32
  %3 = math.fpowi %x, %two : f32, i32
  %4 = math.rsqrt %3 : f32
  %sin, %cos = math.sincos %zero : f32
  %5 = math.fma %x, %x, %x : f32
  return %0, %1, %2, %3, %4, %cos, %5 : f32, f32, f32, f32, f32, f32, f32
}

// gives: 27, 2, 2, 8000
func.func @integers() -> (i32, i32, i32, i32) {
  %x = arith.constant 20 : i32
  %three = arith.constant 3 : i32
  %0 = math.ctlz %x : i32
  %1 = math.cttz %x : i32
  %2 = math.ctpop %x : i32
  %3 = math.ipowi %x, %three : i32
  return %0, %1, %2, %3 : i32, i32, i32, i32
}
