// RUN: --canonicalize

// CHECK-LABEL: func @rounded_once
// CHECK-DAG: arith.constant 3.000000e+00 : f64
// CHECK-DAG: arith.constant 1.000000e+300 : f64
// CHECK-DAG: arith.constant dense<[2, 0, -1]> : vector<3xi8>
// CHECK-NOT: math.
func.func @rounded_once() -> (f64, f64, vector<3xi8>) {
  %thousand = arith.constant 1000.0 : f64
  %hundred = arith.constant 100.0 : f64
  %bases = arith.constant dense<[2, 2, -1]> : vector<3xi8>
  %exponents = arith.constant dense<[1, -1, -3]> : vector<3xi8>
  %0 = math.log10 %thousand : f64
  %1 = math.powf %thousand, %hundred : f64
  %2 = math.ipowi %bases, %exponents : vector<3xi8>
  return %0, %1, %2 : f64, f64, vector<3xi8>
}

// CHECK-LABEL: func @left_to_run_time
// CHECK: math.sqrt
// CHECK: math.sin
// CHECK: math.ipowi
func.func @left_to_run_time() -> (f32, f16, i32) {
  %negative = arith.constant -1.0 : f32
  %half = arith.constant 1.0 : f16
  %zero = arith.constant 0 : i32
  %minus = arith.constant -1 : i32
  %0 = math.sqrt %negative : f32
  %1 = math.sin %half : f16
  %2 = math.ipowi %zero, %minus : i32
  return %0, %1, %2 : f32, f16, i32
}
