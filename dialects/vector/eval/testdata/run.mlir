// RUN: gomlir run -e main %s | FileCheck %s

func.func @main() {
  %m = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi32>
  %start = arith.constant dense<10> : vector<2xi32>
  %sums, %totals = vector.scan <add>, %m, %start {inclusive = false, reduction_dim = 1} : vector<2x3xi32>, vector<2xi32>
  // CHECK: ( ( 10, 11, 13 ), ( 10, 14, 19 ) )
  vector.print %sums : vector<2x3xi32>
  // CHECK-NEXT: totals ( 13, 19 )
  vector.print str "totals "
  vector.print %totals : vector<2xi32>

  %zero = arith.constant 0 : index
  %pad = arith.constant -1 : i32
  %memory = memref.alloca() : memref<2x3xi32>
  vector.store %m, %memory[%zero, %zero] : memref<2x3xi32>, vector<2x3xi32>
  %mask = arith.constant dense<[[true, false], [true, true], [true, true]]> : vector<3x2xi1>
  %turned = vector.transfer_read %memory[%zero, %zero], %pad, %mask {permutation_map = affine_map<(i, j) -> (j, i)>} : memref<2x3xi32>, vector<2x3xi32>
  // CHECK-NEXT: ( ( 1, 4, -1 ), ( -1, 5, -1 ) )
  vector.print %turned : vector<2x3xi32>

  %far = arith.constant 3 : index
  %outside = vector.extract %m[0, %far] : i32 from vector<2x3xi32>
  // CHECK-NEXT: poison
  vector.print %outside : i32
  return
}
