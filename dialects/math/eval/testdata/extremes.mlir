// gives: 1.3549863193146328e+308, -713.8013788281542, 15.0, -3.141592653589793, -1.0
func.func @ends_of_the_range() -> (f64, f64, f64, f64, f64) {
  %large = arith.constant 709.5 : f64
  %subnormal = arith.constant 1.0e-310 : f64
  %power = arith.constant 1.0e15 : f64
  %below = arith.constant -1.0e-300 : f64
  %left = arith.constant -1.0e300 : f64
  %minus_one = arith.constant -1.0 : f64
  %odd = arith.constant 9007199254740993 : i64
  %0 = math.exp %large : f64
  %1 = math.log %subnormal : f64
  %2 = math.log10 %power : f64
  %3 = math.atan2 %below, %left : f64
  %4 = math.fpowi %minus_one, %odd : f64, i64
  return %0, %1, %2, %3, %4 : f64, f64, f64, f64, f64
}

// gives: true, true
func.func @wide() -> (i1, i1) {
  %one = arith.constant 1.0 : f128
  %e = arith.constant 2.7182818284590452353602874713526624977572 : f128
  %long = arith.constant 1.0 : f80
  %quarter_pi = arith.constant 0.78539816339744830961566084581988 : f80
  %0 = math.exp %one : f128
  %1 = math.atan %long : f80
  %2 = arith.cmpf oeq, %0, %e : f128
  %3 = arith.cmpf oeq, %1, %quarter_pi : f80
  return %2, %3 : i1, i1
}

// gives: poison, poison
func.func @flags() -> (f32, f32) {
  %x = arith.constant 1.0e30 : f32
  %infinity = arith.constant 0x7F800000 : f32
  %two = arith.constant 2 : i32
  %0 = math.fpowi %x, %two fastmath<ninf> : f32, i32
  %sin, %cos = math.sincos %infinity fastmath<nnan> : f32
  return %0, %cos : f32, f32
}
