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
