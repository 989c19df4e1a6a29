// RUN: --split-input-file --linalg-optimize

// An input that overlaps the init sees the writes of earlier steps, so plain loops run.
// CHECK-LABEL: @overlap
// CHECK: scf.if
// gives: 18
func.func @overlap() -> i32 {
  %one = arith.constant 1 : i32
  %last = arith.constant 17 : index
  %m = memref.alloc() : memref<18xi32>
  %ones = memref.alloc() : memref<17xi32>
  linalg.fill ins(%one : i32) outs(%m : memref<18xi32>)
  linalg.fill ins(%one : i32) outs(%ones : memref<17xi32>)
  %low = memref.subview %m[0] [17] [1] : memref<18xi32> to memref<17xi32, strided<[1]>>
  %high = memref.subview %m[1] [17] [1] : memref<18xi32> to memref<17xi32, strided<[1], offset: 1>>
  linalg.add ins(%low, %ones : memref<17xi32, strided<[1]>>, memref<17xi32>) outs(%high : memref<17xi32, strided<[1], offset: 1>>)
  %x = memref.load %m[%last] : memref<18xi32>
  return %x : i32
}

// -----

// Two elementwise ops become one loop, but an exponential is not computed again for each column of a product.
// CHECK-LABEL: func @fused
// CHECK: arith.addf {{.*}} : vector<
// CHECK-NEXT: math.exp
// CHECK: vector.store
// CHECK: iter_args
// CHECK-NOT: math.exp
// gives: 62.0
func.func @main() -> f32 {
  %a = arith.constant dense<-2.0> : tensor<32x32xf32>
  %b = arith.constant dense<2.0> : tensor<32x32xf32>
  %r = call @fused(%a, %b) : (tensor<32x32xf32>, tensor<32x32xf32>) -> tensor<32x32xf32>
  %i = arith.constant 31 : index
  %x = tensor.extract %r[%i, %i] : tensor<32x32xf32>
  return %x : f32
}
func.func @fused(%a: tensor<32x32xf32>, %b: tensor<32x32xf32>) -> tensor<32x32xf32> {
  %sum = arith.addf %a, %b : tensor<32x32xf32>
  %power = math.exp %sum : tensor<32x32xf32>
  %r = linalg.matmul ins(%power, %b : tensor<32x32xf32>, tensor<32x32xf32>) outs(%a : tensor<32x32xf32>) -> tensor<32x32xf32>
  return %r : tensor<32x32xf32>
}

// -----

// A transposed operand is packed, and a long reduction is cut so that the panel stays in the cache.
// CHECK-LABEL: @packed
// CHECK: memref.alloc() {alignment = 64 : i64} : memref<300x16xf32>
// CHECK: vector.from_elements
// gives: 41400.0
func.func @packed() -> f32 {
  %a = tensor.generate {
  ^bb0(%i: index, %k: index):
    %n = arith.index_cast %i : index to i32
    %x = arith.sitofp %n : i32 to f32
    tensor.yield %x : f32
  } : tensor<24x600xf32>
  %b = tensor.generate {
  ^bb0(%j: index, %k: index):
    %n = arith.index_cast %j : index to i32
    %x = arith.sitofp %n : i32 to f32
    tensor.yield %x : f32
  } : tensor<16x600xf32>
  %zero = arith.constant dense<0.0> : tensor<24x16xf32>
  %r = linalg.matmul indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (j, k)>, affine_map<(i, j, k) -> (i, j)>]
    ins(%a, %b : tensor<24x600xf32>, tensor<16x600xf32>) outs(%zero : tensor<24x16xf32>) -> tensor<24x16xf32>
  %i = arith.constant 23 : index
  %j = arith.constant 3 : index
  %x = tensor.extract %r[%i, %j] : tensor<24x16xf32>
  return %x : f32
}

// -----

// All the elements of the init are one, by a stride of 0.
// gives: 16
func.func @repeated_init() -> i32 {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %m = memref.alloc() : memref<i32>
  %ones = memref.alloc() : memref<16xi32>
  memref.store %zero, %m[] : memref<i32>
  linalg.fill ins(%one : i32) outs(%ones : memref<16xi32>)
  %all = memref.reinterpret_cast %m to offset: [0], sizes: [16], strides: [0] : memref<i32> to memref<16xi32, strided<[0]>>
  linalg.add ins(%all, %ones : memref<16xi32, strided<[0]>>, memref<16xi32>) outs(%all : memref<16xi32, strided<[0]>>)
  %x = memref.load %m[] : memref<i32>
  return %x : i32
}
