// gives: [[0, 1, 2], [1, 2, 3]], [1, 3], [[9, 1, 9], [1, 2, 3]], [7, 1, 3, 7, 7], [[0, 1], [2, 1], [2, 3]]
func.func @slices() -> (tensor<2x?xindex>, tensor<2xindex>, tensor<2x?xindex>, tensor<5xindex>, tensor<3x2xindex>) {
  %c3 = arith.constant 3 : index
  %c7 = arith.constant 7 : index
  %t = tensor.generate %c3 {
  ^bb0(%i: index, %j: index):
    %sum = arith.addi %i, %j : index
    tensor.yield %sum : index
  } : tensor<2x?xindex>
  %row = tensor.extract_slice %t[1, 0] [1, 2] [1, 2] : tensor<2x?xindex> to tensor<2xindex>
  %nines = arith.constant dense<9> : tensor<2xindex>
  %changed = tensor.insert_slice %nines into %t[0, 0] [1, 2] [1, 2] : tensor<2xindex> into tensor<2x?xindex>
  %padded = tensor.pad %row low[1] high[2] {
  ^bb0(%i: index):
    tensor.yield %c7 : index
  } : tensor<2xindex> to tensor<5xindex>
  %flat = tensor.collapse_shape %t [[0, 1]] : tensor<2x?xindex> into tensor<?xindex>
  %six = tensor.cast %flat : tensor<?xindex> to tensor<6xindex>
  %pairs = tensor.expand_shape %six [[0, 1]] output_shape [3, 2] : tensor<6xindex> into tensor<3x2xindex>
  return %t, %row, %changed, %padded, %pairs : tensor<2x?xindex>, tensor<2xindex>, tensor<2x?xindex>, tensor<5xindex>, tensor<3x2xindex>
}

// gives: [[1, 2, 1, 2], [3, 4, 3, 4]], [4, 2], [[1, 6], [3, 5]]
func.func @picks() -> (tensor<2x4xi8>, tensor<2xi8>, tensor<2x2xi8>) {
  %t = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi8>
  %at = arith.constant dense<[[1, 1], [0, 1]]> : tensor<2x2xindex>
  %new = arith.constant dense<[5, 6]> : tensor<2xi8>
  %wide = tensor.concat dim(1) %t, %t : (tensor<2x2xi8>, tensor<2x2xi8>) -> tensor<2x4xi8>
  %got = tensor.gather %t[%at] gather_dims([0, 1]) : (tensor<2x2xi8>, tensor<2x2xindex>) -> tensor<2xi8>
  %put = tensor.scatter %new into %t[%at] scatter_dims([0, 1]) unique : (tensor<2xi8>, tensor<2x2xi8>, tensor<2x2xindex>) -> tensor<2x2xi8>
  return %wide, %got, %put : tensor<2x4xi8>, tensor<2xi8>, tensor<2x2xi8>
}

// gives: [0, 2, poison]
func.func @threads() -> tensor<3xindex> {
  %empty = tensor.empty() : tensor<3xindex>
  %r = scf.forall (%i) in (2) shared_outs(%out = %empty) -> tensor<3xindex> {
    %one = tensor.from_elements %i : tensor<1xindex>
    %twice = arith.addi %one, %one : tensor<1xindex>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %twice into %out[%i] [1] [1] : tensor<1xindex> into tensor<3xindex>
    }
  }
  return %r : tensor<3xindex>
}

// fails: index 2 in dimension 0 of size 2
func.func @outside() {
  %c2 = arith.constant 2 : index
  %t = tensor.splat %c2 : tensor<2xindex>
  %x = tensor.extract %t[%c2] : tensor<2xindex>
  return
}

// gives: poison, 2, poison, [poison, 7]
func.func @parts_of_poison() -> (index, index, i8, tensor<2xi8>) {
  %c1 = arith.constant 1 : index
  %k = arith.constant 7 : i8
  %any = ub.poison : tensor<3x?xi8>
  %four = ub.poison : tensor<4xi8>
  %size = tensor.dim %any, %c1 : tensor<3x?xi8>
  %rank = tensor.rank %any : tensor<3x?xi8>
  %x = tensor.extract %four[%c1] : tensor<4xi8>
  %half = tensor.extract_slice %four[%c1] [2] [1] : tensor<4xi8> to tensor<2xi8>
  %filled = tensor.insert %k into %half[%c1] : tensor<2xi8>
  return %size, %rank, %x, %filled : index, index, i8, tensor<2xi8>
}

// fails: is out of bounds: index 9
func.func @poison_has_bounds() -> i8 {
  %c9 = arith.constant 9 : index
  %p = ub.poison : tensor<4xi8>
  %x = tensor.extract %p[%c9] : tensor<4xi8>
  return %x : i8
}

// fails: depends on the sizes of a tensor<?xi8> that is poison
func.func @poison_may_have_any_size() -> tensor<4xi8> {
  %p = ub.poison : tensor<?xi8>
  %t = tensor.cast %p : tensor<?xi8> to tensor<4xi8>
  return %t : tensor<4xi8>
}

// fails: turns the sizes [2 3] into [1 3 2]
func.func @each_size_is_expanded_on_its_own() -> tensor<?x3x?xi8> {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %rows = arith.constant dense<1> : tensor<2x3xi8>
  %any = tensor.cast %rows : tensor<2x3xi8> to tensor<?x?xi8>
  %t = tensor.expand_shape %any [[0, 1], [2]] output_shape [%c1, 3, %c2] : tensor<?x?xi8> into tensor<?x3x?xi8>
  return %t : tensor<?x3x?xi8>
}
