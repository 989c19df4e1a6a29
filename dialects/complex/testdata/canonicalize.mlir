// RUN: --canonicalize

// CHECK-LABEL: func @parts
// CHECK-NEXT: %[[R:.*]] = arith.negf %arg1
// CHECK-NEXT: return %[[R]], %arg2
func.func @parts(%x: f32, %y: f32, %z: complex<f32>) -> (f32, complex<f32>) {
  %one = complex.constant [1.0 : f32, 0.0 : f32] : complex<f32>
  %pair = complex.create %x, %y : complex<f32>
  %negated = complex.neg %pair : complex<f32>
  %part = complex.im %negated : complex<f32>
  %same = complex.mul %z, %one fastmath<nnan,ninf,nsz> : complex<f32>
  return %part, %same : f32, complex<f32>
}
