// RUN: --enzyme-simplify-math

// CHECK-LABEL: @zeros
// CHECK: %[[KEPT:.*]] = arith.addf %arg0, %{{.*}} : f64
// CHECK-NEXT: %[[ALSO:.*]] = arith.subf %{{.*}}, %arg0 : f64
// CHECK-NEXT: %[[NEGATED:.*]] = arith.negf %arg0 : f64
// CHECK-NEXT: return %[[KEPT]], %[[ALSO]], %arg0, %arg0, %[[NEGATED]] :
func.func @zeros(%x: f64) -> (f64, f64, f64, f64, f64) {
  %zero = arith.constant 0.0 : f64
  %negative = arith.constant -0.0 : f64
  %0 = arith.addf %x, %zero : f64
  %1 = arith.subf %zero, %x : f64
  %2 = arith.addf %zero, %x fastmath<nsz> : f64
  %3 = arith.subf %x, %zero : f64
  %4 = arith.subf %negative, %x : f64
  return %0, %1, %2, %3, %4 : f64, f64, f64, f64, f64
}

// CHECK-LABEL: @others
// CHECK: %[[KEPT:.*]] = complex.add %arg0
// CHECK-NEXT: %[[NEGATED:.*]] = complex.neg %arg0
// CHECK-NEXT: return %[[KEPT]], %[[NEGATED]], %arg1 :
func.func @others(%z: complex<f32>, %t: tensor<2xf32>) -> (complex<f32>, complex<f32>, tensor<2xf32>) {
  %zero = complex.constant [0.0 : f32, -0.0 : f32] : complex<f32>
  %zeros = arith.constant dense<0.0> : tensor<2xf32>
  %0 = complex.add %z, %zero : complex<f32>
  %1 = complex.sub %zero, %z fastmath<fast> : complex<f32>
  %2 = arith.addf %t, %zeros fastmath<fast> : tensor<2xf32>
  return %0, %1, %2 : complex<f32>, complex<f32>, tensor<2xf32>
}
