// gives: [-7.0, 24.0], [3.0, 4.0], 5.0, [2.0, 1.0], [3.0, -4.0], true
func.func @ops() -> (complex<f32>, complex<f32>, f32, complex<f32>, complex<f32>, i1) {
  %z = complex.constant [3.0 : f32, 4.0 : f32] : complex<f32>
  %square = complex.mul %z, %z : complex<f32>
  %back = complex.div %square, %z : complex<f32>
  %abs = complex.abs %z : complex<f32>
  %root = complex.sqrt %z : complex<f32>
  %conj = complex.conj %z : complex<f32>
  %same = complex.eq %back, %z : complex<f32>
  return %square, %back, %abs, %root, %conj, %same : complex<f32>, complex<f32>, f32, complex<f32>, complex<f32>, i1
}
