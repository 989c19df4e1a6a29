func.func @f(%a: memref<2x3xf32>, %c: memref<2x2xf32>) {
  // expected-error @below {{operand #1 has size 2 in dimension 0, but loop d2 has 3 steps}}
  linalg.matmul ins(%a, %a : memref<2x3xf32>, memref<2x3xf32>) outs(%c : memref<2x2xf32>)
  return
}

// -----

func.func @f(%a: memref<4xf32>, %w: memref<2xf32>) {
  // expected-error @below {{the subscript d0 + d1 reaches 4}}
  linalg.conv_1d ins(%a, %w : memref<4xf32>, memref<2xf32>) outs(%a : memref<4xf32>)
  return
}

// -----

func.func @f(%t: tensor<4xf32>, %m: memref<4xf32>) {
  // expected-error @below {{on tensors or on memrefs, not on both}}
  linalg.copy ins(%t : tensor<4xf32>) outs(%m : memref<4xf32>)
  return
}

// -----

func.func @f(%m: memref<4xi32>) {
  // expected-error @below {{cannot compute on elements of type i32}}
  linalg.exp ins(%m : memref<4xi32>) outs(%m : memref<4xi32>)
  return
}

// -----

func.func @f(%a: tensor<5xf32>, %b: tensor<3x2xf32>) {
  // expected-error @below {{needs a padding_value}}
  %0 = linalg.pack %a inner_dims_pos = [0] inner_tiles = [2] into %b : tensor<5xf32> -> tensor<3x2xf32>
  return
}

// -----

func.func @f() {
  // expected-error @below {{must be directly in a structured op}}
  %0 = linalg.index 0 : index
  return
}
