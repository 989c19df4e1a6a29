// The math dialect. meaning_test.go says how to read the templates.
// -----
// O: absf ceil floor trunc round roundeven sqrt
// T: f16 bf16 f32 f64 vector<2x2xf32>
func.func @f(%x: $T) -> $T {
  %r = math.$O %x : $T
  return %r : $T
}

// O: sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh exp exp2 log log2 log10 erf erfc cbrt rsqrt
// T: f16 f32 f64 vector<2xf32>
func.func @f(%x: $T) -> $T attributes {test.ulps = 4} {
  %r = math.$O %x : $T
  return %r : $T
}

// O: expm1 log1p
// T: f16 f32 f64 vector<4xf64>
func.func @f(%x: $T) -> $T attributes {test.ulps = 3} {
  %r = math.$O %x : $T
  return %r : $T
}

// O: powf atan2 copysign
// T: bf16 f32 f64
func.func @f(%x: $T, %y: $T) -> ($T, $T, $T) attributes {test.ulps = 2} {
  %r = math.$O %x, %y : $T
  %sin, %cos = math.sincos %x : $T
  return %r, %sin, %cos : $T, $T, $T
}

// T: f32 f64 vector<2xf32>
func.func @f(%x: $T, %y: $T, %z: $T) -> ($T, $T) {
  %r = math.fma %x, %y, %z : $T
  %low = arith.minimumf %y, %z : $T
  %c = math.clampf %x to [%low, %z] : $T
  return %r, %c : $T, $T
}

// O: isnan isinf isfinite isnormal
// T: f16 f32 f64 f80
func.func @f(%x: $T) -> i1 {
  %r = math.$O %x : $T
  return %r : i1
}

// T,I: f16,i8 f32,i1 f32,i32 f32,i64 f64,i8 f64,i16 f64,i32 f64,i64 f64,i128 vector<2x2xf32>,vector<2x2xi64>
func.func @f(%x: $T, %n: $I) -> ($T, $T) attributes {test.ulps = 3} {
  %r = math.fpowi %x, %n : $T, $I
  %minus_one = math.copysign %r, %x : $T
  %unit = arith.divf %minus_one, %r : $T
  %sign = math.fpowi %unit, %n : $T, $I
  return %r, %sign : $T, $T
}

// T: i1 i2 i8 i32 i64 i128 vector<2xi16>
func.func @f(%x: $T, %n: $T) -> $T {
  %r = math.ipowi %x, %n : $T
  return %r : $T
}

// O: absi ctlz cttz ctpop
// T: i1 i7 i64 i128 index vector<2x2xi8>
func.func @f(%x: $T) -> $T {
  %r = math.$O %x : $T
  return %r : $T
}
