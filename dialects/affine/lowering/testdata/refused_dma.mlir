// RUN: not opt %s --lower-affine 2>&1 | FileCheck %s

// CHECK: refused_dma.mlir:6:3: error: cannot convert 'affine.dma_wait'
// CHECK: the number of indices is not the rank of memref<1xi32>
func.func @f(%tag: memref<1xi32>, %n: index) {
  affine.dma_wait %tag[], %n : memref<1xi32>
  return
}
