// RUN: opt %s --expand-realloc | FileCheck %s
// RUN: opt %s --expand-realloc=emit-deallocs=false | FileCheck %s --check-prefix=KEPT

// CHECK: arith.cmpi ult, %c4, %arg1
// CHECK: memref.alloc(%arg1)
// CHECK: memref.copy %arg0
// CHECK-NEXT: memref.dealloc %arg0
// CHECK: memref.reinterpret_cast %arg0 to offset: [0], sizes: [%arg1], strides: [1]
// KEPT: memref.copy %arg0
// KEPT-NEXT: scf.yield
func.func @grow(%m: memref<4xf32>, %n: index) -> memref<?xf32> {
  %0 = memref.realloc %m(%n) : memref<4xf32> to memref<?xf32>
  return %0 : memref<?xf32>
}
