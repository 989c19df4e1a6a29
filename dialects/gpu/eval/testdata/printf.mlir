// RUN: gomlir run -e main %s | FileCheck %s

// CHECK: 0,0: 1.50
// CHECK-NEXT: 0,1: 1.50
// CHECK-NEXT: 1,0: 1.50
// CHECK-NEXT: 1,1: 1.50
func.func @main() {
  %one = arith.constant 1 : index
  %two = arith.constant 2 : index
  %x = arith.constant 1.5 : f16
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %one, %gy = %one, %gz = %two) threads(%tx, %ty, %tz) in (%sx = %one, %sy = %two, %sz = %one) {
    gpu.printf "%ld,%ld: %.2f\n", %bz, %ty, %x : index, index, f16
    gpu.terminator
  }
  return
}
