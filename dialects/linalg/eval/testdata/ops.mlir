// gives: [[8, 12], [18, 26]], [[1, 3], [2, 4]], [[1, 2], [3, 4]]
func.func @tensors() -> (tensor<2x2xi32>, tensor<2x2xi32>, tensor<2x2xi32>) {
  %a = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %product = linalg.matmul ins(%a, %a : tensor<2x2xi32>, tensor<2x2xi32>) outs(%a : tensor<2x2xi32>) -> tensor<2x2xi32>
  %turned = linalg.transpose ins(%a : tensor<2x2xi32>) outs(%a : tensor<2x2xi32>) permutation = [1, 0]
  return %product, %turned, %a : tensor<2x2xi32>, tensor<2x2xi32>, tensor<2x2xi32>
}

// gives: [7, 0, 7, 1, 7]
func.func @strided_memref() -> memref<5xindex> {
  %seven = arith.constant 7 : index
  %m = memref.alloc() : memref<5xindex>
  linalg.fill ins(%seven : index) outs(%m : memref<5xindex>)
  %odd = memref.subview %m[1] [2] [2] : memref<5xindex> to memref<2xindex, strided<[2], offset: 1>>
  linalg.map outs(%odd : memref<2xindex, strided<[2], offset: 1>>) (%old: index) {
    %i = linalg.index 0 : index
    linalg.yield %i : index
  }
  return %m : memref<5xindex>
}

// gives: [3, 2, 1]
func.func @backwards() -> tensor<3xi8> {
  %a = arith.constant dense<[1, 2, 3]> : tensor<3xi8>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (2 - i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : tensor<3xi8>) outs(%a : tensor<3xi8>) {
  ^bb0(%x: i8, %old: i8):
    linalg.yield %x : i8
  } -> tensor<3xi8>
  return %r : tensor<3xi8>
}

// gives: poison
func.func @sum_onto_nothing() -> tensor<f32> {
  %a = arith.constant dense<1.0> : tensor<3xf32>
  %empty = tensor.empty() : tensor<f32>
  %r = linalg.dot ins(%a, %a : tensor<3xf32>, tensor<3xf32>) outs(%empty : tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}

// gives: [[1, 2], [3, 9]], [1, 2, 3]
func.func @packs() -> (tensor<2x2xi8>, tensor<3xi8>) {
  %a = arith.constant dense<[1, 2, 3]> : tensor<3xi8>
  %nine = arith.constant 9 : i8
  %tiles = tensor.empty() : tensor<2x2xi8>
  %row = tensor.empty() : tensor<3xi8>
  %packed = linalg.pack %a padding_value(%nine : i8) inner_dims_pos = [0] inner_tiles = [2] into %tiles : tensor<3xi8> -> tensor<2x2xi8>
  %back = linalg.unpack %packed inner_dims_pos = [0] inner_tiles = [2] into %row : tensor<2x2xi8> -> tensor<3xi8>
  return %packed, %back : tensor<2x2xi8>, tensor<3xi8>
}

// gives: [[0.5, 0.0], [0.5, 1.0]]
func.func @softmax() -> tensor<2x2xf32> {
  %a = arith.constant dense<[[1000.0, 0.0], [1000.0, 1000.0]]> : tensor<2x2xf32>
  %r = linalg.softmax dimension(0) ins(%a : tensor<2x2xf32>) outs(%a : tensor<2x2xf32>) -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}

// fails: operand #1 has size 2 in dimension 0, but loop d0 has 3 steps
func.func @sizes_disagree() -> tensor<?xi8> {
  %a = arith.constant dense<1> : tensor<3xi8>
  %two = arith.constant 2 : index
  %short = tensor.empty(%two) : tensor<?xi8>
  %r = linalg.copy ins(%a : tensor<3xi8>) outs(%short : tensor<?xi8>) -> tensor<?xi8>
  return %r : tensor<?xi8>
}

// fails: is out of bounds: the subscript d0 mod 3
func.func @leaves_in_between() -> tensor<4xi8> {
  %a = arith.constant dense<1> : tensor<2xi8>
  %b = tensor.empty() : tensor<4xi8>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i mod 3)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : tensor<2xi8>) outs(%b : tensor<4xi8>) {
  ^bb0(%x: i8, %old: i8):
    linalg.yield %x : i8
  } -> tensor<4xi8>
  return %r : tensor<4xi8>
}
