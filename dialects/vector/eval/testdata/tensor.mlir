// RUN: gomlir run -e main %s | FileCheck %s

func.func @main() -> (tensor<2x3xi32>, tensor<2x3xi32>) {
  %zero = arith.constant 0 : index
  %two = arith.constant 2 : index
  %pad = arith.constant -1 : i32
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %mask = arith.constant dense<[[true, false], [true, true], [true, true]]> : vector<3x2xi1>
  %turned = vector.transfer_read %t[%zero, %zero], %pad, %mask {permutation_map = affine_map<(i, j) -> (j, i)>} : tensor<2x3xi32>, vector<2x3xi32>
  // CHECK: ( ( 1, 4, -1 ), ( -1, 5, -1 ) )
  vector.print %turned : vector<2x3xi32>

  // CHECK-NEXT: 1, 2, 1], [4, 5, -1]]
  // CHECK-NEXT: 1, 2, 3], [4, 5, 6]]
  %changed = vector.transfer_write %turned, %t[%zero, %two] : vector<2x3xi32>, tensor<2x3xi32>
  return %changed, %t : tensor<2x3xi32>, tensor<2x3xi32>
}
