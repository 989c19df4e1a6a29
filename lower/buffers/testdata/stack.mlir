// RUN: --promote-buffers-to-stack=max-alloc-size-in-bytes=16

// CHECK: memref.alloca() {alignment = 64 : i64} : memref<4xi32>
// CHECK: memref.alloc() : memref<5xi32>
// CHECK: memref.alloc() : memref<i32>
// CHECK: memref.alloc() : memref<1xi8>
// CHECK: affine.for
// CHECK-NEXT: memref.alloc()
// CHECK-NOT: memref<4xi32>
// gives: [7]
func.func @f() -> memref<1xi32> {
  %x = arith.constant 7 : i32
  %small = memref.alloc() {alignment = 64} : memref<4xi32>
  %large = memref.alloc() : memref<5xi32>
  %returned = memref.alloc() : memref<i32>
  %moved = memref.alloc() : memref<1xi8>
  %longer = memref.realloc %moved : memref<1xi8> to memref<2xi8>
  affine.store %x, %small[3] : memref<4xi32>
  %y = affine.load %small[3] : memref<4xi32>
  affine.for %i = 0 to 2 {
    %repeated = memref.alloc() : memref<i32>
    memref.store %y, %returned[] : memref<i32>
  }
  memref.dealloc %small : memref<4xi32>
  %r = memref.expand_shape %returned [] output_shape [1] : memref<i32> into memref<1xi32>
  return %r : memref<1xi32>
}
