// RUN: gomlir opt %s --convert-to-llvm | FileCheck %s

// What an affine op within a loop takes as a dimension or symbol stays, and all else is lowered.
// CHECK: llvm.mlir.constant(1 : index)
// CHECK: affine.for
// CHECK-NEXT: arith.constant 2 : index
// CHECK-NEXT: arith.muli
// CHECK: affine.load
// CHECK: llvm.fadd
// CHECK-NEXT: affine.store
// CHECK-NEXT: affine.apply
func.func @nested(%m: memref<?xf32>) {
  %one = arith.constant 1 : index
  affine.for %i = 0 to 4 {
    %two = arith.constant 2 : index
    %n = arith.muli %one, %two : index
    %x = affine.load %m[symbol(%n)] : memref<?xf32>
    %y = arith.addf %x, %x : f32
    %same = affine.apply affine_map<(d0) -> (d0)>(%i)
    affine.store %y, %m[%same] : memref<?xf32>
    %zero = affine.apply affine_map<(d0) -> (d0 mod 1)>(%i)
    affine.store %y, %m[%zero] : memref<?xf32>
  }
  return
}
