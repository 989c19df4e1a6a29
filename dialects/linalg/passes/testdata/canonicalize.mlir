// RUN: --canonicalize

// CHECK-LABEL: @sizes
// CHECK: linalg.add ins({{.*}} : tensor<2xi8>, tensor<2xi8>) outs({{.*}} : tensor<2xi8>)
// gives: [2, 4]
func.func @sizes() -> tensor<?xi8> {
  %a = arith.constant dense<[1, 2]> : tensor<2xi8>
  %vague = tensor.cast %a : tensor<2xi8> to tensor<?xi8>
  %r = linalg.add ins(%vague, %vague : tensor<?xi8>, tensor<?xi8>) outs(%vague : tensor<?xi8>) -> tensor<?xi8>
  return %r : tensor<?xi8>
}

// -----

// CHECK-LABEL: @fills
// CHECK: linalg.fill
// CHECK-NEXT: return
// gives: [7, 7, 7, 7, 7], 7
func.func @fills() -> (tensor<5xi8>, i8) {
  %seven = arith.constant 7 : i8
  %one = arith.constant 1 : index
  %e = tensor.empty() : tensor<2x2xi8>
  %filled = linalg.fill ins(%seven : i8) outs(%e : tensor<2x2xi8>) -> tensor<2x2xi8>
  %turned = linalg.transpose ins(%filled : tensor<2x2xi8>) outs(%e : tensor<2x2xi8>) permutation = [1, 0]
  %flat = tensor.collapse_shape %turned [[0, 1]] : tensor<2x2xi8> into tensor<4xi8>
  %padded = tensor.pad %flat low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %seven : i8
  } : tensor<4xi8> to tensor<5xi8>
  %x = tensor.extract %padded[%one] : tensor<5xi8>
  return %padded, %x : tensor<5xi8>, i8
}

// -----

// CHECK-LABEL: @rearranges
// CHECK: linalg.broadcast
// CHECK-NEXT: return
// gives: [[[1, 1], [2, 2], [3, 3]]]
func.func @rearranges() -> tensor<1x3x2xi8> {
  %a = arith.constant dense<[1, 2, 3]> : tensor<3xi8>
  %e0 = tensor.empty() : tensor<3x1xi8>
  %e1 = tensor.empty() : tensor<2x3x1xi8>
  %e2 = tensor.empty() : tensor<3x1x2xi8>
  %e3 = tensor.empty() : tensor<1x3x2xi8>
  %0 = linalg.broadcast ins(%a : tensor<3xi8>) outs(%e0 : tensor<3x1xi8>) dimensions = [1]
  %1 = linalg.broadcast ins(%0 : tensor<3x1xi8>) outs(%e1 : tensor<2x3x1xi8>) dimensions = [0]
  %2 = linalg.transpose ins(%1 : tensor<2x3x1xi8>) outs(%e2 : tensor<3x1x2xi8>) permutation = [1, 2, 0]
  %3 = linalg.transpose ins(%2 : tensor<3x1x2xi8>) outs(%e3 : tensor<1x3x2xi8>) permutation = [1, 0, 2]
  return %3 : tensor<1x3x2xi8>
}

// -----

// CHECK-LABEL: @packs
// CHECK-NOT: linalg.unpack
// gives: [1, 2, 3, 4], [[5, 5], [5, 9]]
func.func @packs() -> (tensor<4xi8>, tensor<2x2xi8>) {
  %a = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi8>
  %fives = arith.constant dense<5> : tensor<3xi8>
  %nine = arith.constant 9 : i8
  %tiles = tensor.empty() : tensor<2x2xi8>
  %0 = linalg.pack %a padding_value(%nine : i8) inner_dims_pos = [0] inner_tiles = [2] into %tiles : tensor<4xi8> -> tensor<2x2xi8>
  %1 = linalg.unpack %0 inner_dims_pos = [0] inner_tiles = [2] into %a : tensor<2x2xi8> -> tensor<4xi8>
  %2 = linalg.pack %fives padding_value(%nine : i8) inner_dims_pos = [0] inner_tiles = [2] into %tiles : tensor<3xi8> -> tensor<2x2xi8>
  return %1, %2 : tensor<4xi8>, tensor<2x2xi8>
}

// -----

// CHECK-LABEL: @written_buffer
// gives: 5, 1
func.func @written_buffer() -> (i8, i8) {
  %t = arith.constant dense<1> : tensor<i8>
  %five = arith.constant 5 : i8
  %m = bufferization.to_buffer %t : tensor<i8> to memref<i8>
  %other = bufferization.to_buffer %t : tensor<i8> to memref<i8>
  memref.store %five, %m[] : memref<i8>
  %x = memref.load %m[] : memref<i8>
  %y = memref.load %other[] : memref<i8>
  return %x, %y : i8, i8
}

// -----

// The cast tells a size, which the verifier needs.
// CHECK-LABEL: @telling_cast
// CHECK: memref.cast
// gives: [[5, 5]]
func.func @telling_cast() -> memref<1x2xi8> {
  %five = arith.constant 5 : i8
  %vague = func.call @column() : () -> memref<?x1xi8>
  linalg.fill ins(%five : i8) outs(%vague : memref<?x1xi8>)
  %column = memref.cast %vague : memref<?x1xi8> to memref<2x1xi8>
  %row = memref.alloc() : memref<1x2xi8>
  linalg.transpose ins(%column : memref<2x1xi8>) outs(%row : memref<1x2xi8>) permutation = [1, 0]
  memref.dealloc %vague : memref<?x1xi8>
  return %row : memref<1x2xi8>
}

func.func private @column() -> memref<?x1xi8> {
  %c2 = arith.constant 2 : index
  %m = memref.alloc(%c2) : memref<?x1xi8>
  return %m : memref<?x1xi8>
}
