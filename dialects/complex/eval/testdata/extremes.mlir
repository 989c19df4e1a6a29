// gives: [inf, 2.233994766161711e+298], [709.9482473405542, 0.7853981633974483], [-713.4548052378742, 0.7853981633974483]
func.func @ends_of_the_range() -> (complex<f64>, complex<f64>, complex<f64>) {
  %z = complex.constant [710.0, 1.0e-10] : complex<f64>
  %huge = complex.constant [1.5e308, 1.5e308] : complex<f64>
  %tiny = complex.constant [1.0e-310, 1.0e-310] : complex<f64>
  %0 = complex.exp %z : complex<f64>
  %1 = complex.log %huge : complex<f64>
  %2 = complex.log %tiny : complex<f64>
  return %0, %1, %2 : complex<f64>, complex<f64>, complex<f64>
}

// gives: [0.000000e+00, 2.000000e+00], [1.000000e+00, 0.000000e+00]
func.func @wide() -> (complex<f128>, complex<f128>) {
  %z = complex.constant [1.0 : f128, 1.0 : f128] : complex<f128>
  %two = arith.constant 2 : i32
  %0 = complex.powi %z, %two : complex<f128>, i32
  %1 = complex.div %z, %z : complex<f128>
  return %0, %1 : complex<f128>, complex<f128>
}

// gives: [nan, inf], poison
func.func @product_in_its_own_format() -> (complex<f32>, complex<f32>) {
  %z = complex.constant [1.0e30 : f32, 1.0e30 : f32] : complex<f32>
  %0 = complex.mul %z, %z : complex<f32>
  %1 = complex.mul %z, %z fastmath<ninf> : complex<f32>
  return %0, %1 : complex<f32>, complex<f32>
}
