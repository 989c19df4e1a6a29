!v = tensor<4xi32>

func.func private @counting() -> !v {
  %t = tensor.generate {
  ^bb0(%i: index):
    %x = arith.index_cast %i : index to i32
    tensor.yield %x : i32
  } : !v
  return %t : !v
}

func.func private @hide(%n: index) -> index {
  return %n : index
}

// allocates 0, copies 0
func.func @chain() -> !v {
  %t = func.call @counting() : () -> !v
  %a = arith.addi %t, %t : !v
  %b = arith.muli %a, %a : !v
  return %b : !v
}

// allocates 1, copies 1
func.func @read_again() -> (!v, !v) {
  %c0 = arith.constant 0 : index
  %nine = arith.constant 9 : i32
  %t = func.call @counting() : () -> !v
  %changed = tensor.insert %nine into %t[%c0] : !v
  return %changed, %t : !v, !v
}

// allocates 2, copies 2
func.func @returned_twice() -> (!v, !v, !v) {
  %t = func.call @counting() : () -> !v
  %c = arith.constant dense<3> : !v
  return %t, %t, %c : !v, !v, !v
}

// allocates 1, copies 0
func.func @reversed_into_itself() -> !v {
  %t = func.call @counting() : () -> !v
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (3 - i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%t : !v) outs(%t : !v) {
  ^bb0(%x: i32, %old: i32):
    linalg.yield %x : i32
  } -> !v
  return %r : !v
}

// allocates 1, copies 0
func.func @read_in_the_body() -> !v {
  %c1 = arith.constant 1 : index
  %t = func.call @counting() : () -> !v
  %r = linalg.map ins(%t : !v) outs(%t : !v) (%x: i32, %old: i32) {
    %y = tensor.extract %t[%c1] : !v
    %sum = arith.addi %x, %y : i32
    linalg.yield %sum : i32
  }
  return %r : !v
}

// allocates 0, copies 0
func.func @tiles() -> !v {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %t = func.call @counting() : () -> !v
  %r = scf.for %i = %c0 to %c4 step %c2 iter_args(%whole = %t) -> !v {
    %tile = tensor.extract_slice %whole[%i] [2] [1] : !v to tensor<2xi32>
    %squared = arith.muli %tile, %tile : tensor<2xi32>
    %next = tensor.insert_slice %squared into %whole[%i] [2] [1] : tensor<2xi32> into !v
    scf.yield %next : !v
  }
  return %r : !v
}

// allocates 0, copies 0
func.func @threads() -> !v {
  %t = func.call @counting() : () -> !v
  %r = scf.forall (%i) = (0) to (4) step (2) shared_outs(%whole = %t) -> !v {
    %tile = tensor.extract_slice %whole[%i] [2] [1] : !v to tensor<2xi32>
    %squared = arith.muli %tile, %tile : tensor<2xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %squared into %whole[%i] [2] [1] : tensor<2xi32> into !v
    }
  }
  return %r : !v
}

// allocates 1, copies 2
func.func @shifted() -> !v {
  %t = func.call @counting() : () -> !v
  %front = tensor.extract_slice %t[0] [3] [1] : !v to tensor<3xi32>
  %r = tensor.insert_slice %front into %t[1] [3] [1] : tensor<3xi32> into !v
  return %r : !v
}

// Each round must see the tensor as it was before the loop.
// allocates 1, copies 1
func.func @updated_in_a_loop() -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %nine = arith.constant 9 : i32
  %t = func.call @counting() : () -> !v
  %r = scf.for %i = %c0 to %c4 step %c1 iter_args(%sum = %nine) -> i32 {
    %changed = tensor.insert %nine into %t[%i] : !v
    %x = tensor.extract %changed[%c0] : !v
    %next = arith.addi %sum, %x : i32
    scf.yield %next : i32
  }
  return %r : i32
}

// allocates 1, copies 2
func.func @grows_and_swaps() -> (tensor<?xi32>, tensor<?xi32>) {
  %c0 = arith.constant 0 : index
  %c9 = arith.constant 9 : index
  %t = func.call @counting() : () -> !v
  %u = func.call @counting() : () -> !v
  %a = tensor.cast %t : !v to tensor<?xi32>
  %b = tensor.cast %u : !v to tensor<?xi32>
  %r:2 = scf.while (%x = %a, %y = %b) : (tensor<?xi32>, tensor<?xi32>) -> (tensor<?xi32>, tensor<?xi32>) {
    %n = tensor.dim %x, %c0 : tensor<?xi32>
    %more = arith.cmpi ult, %n, %c9 : index
    scf.condition(%more) %x, %y : tensor<?xi32>, tensor<?xi32>
  } do {
  ^bb0(%x: tensor<?xi32>, %y: tensor<?xi32>):
    %joined = tensor.concat dim(0) %x, %y : (tensor<?xi32>, tensor<?xi32>) -> tensor<?xi32>
    scf.yield %y, %joined : tensor<?xi32>, tensor<?xi32>
  }
  return %r#0, %r#1 : tensor<?xi32>, tensor<?xi32>
}

// allocates 0, copies 0
func.func @branches() -> !v {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %t = func.call @counting() : () -> !v
  %r = scf.for %i = %c0 to %c3 step %c1 iter_args(%x = %t) -> !v {
    %other = func.call @counting() : () -> !v
    %once = arith.cmpi eq, %i, %c1 : index
    %next = scf.if %once -> !v {
      %sum = arith.addi %x, %other : !v
      scf.yield %sum : !v
    } else {
      scf.yield %x : !v
    }
    scf.yield %next : !v
  }
  return %r : !v
}

func.func private @double(%t: !v {bufferization.writable = true}, %other: !v) -> i32 {
  %c1 = arith.constant 1 : index
  %twice = arith.addi %t, %t : !v
  %x = tensor.extract %twice[%c1] : !v
  %y = tensor.extract %other[%c1] : !v
  %sum = arith.addi %x, %y : i32
  return %sum : i32
}

// allocates 1, copies 1
func.func @callee_writes() -> i32 {
  %t = func.call @counting() : () -> !v
  %r = func.call @double(%t, %t) : (!v, !v) -> i32
  return %r : i32
}

// allocates 3, copies 1
func.func @layouts() -> (tensor<?xi32>, tensor<2x3xi32>, !v, tensor<2xi32>) {
  %c1 = arith.constant 1 : index
  %nine = arith.constant 9 : i32
  %t = func.call @counting() : () -> !v
  %n = func.call @hide(%c1) : (index) -> index
  %padded = tensor.pad %t low[%n] high[2] {
  ^bb0(%i: index):
    %x = arith.index_cast %i : index to i32
    tensor.yield %x : i32
  } : !v to tensor<?xi32>
  %tiles = tensor.empty() : tensor<2x3xi32>
  %packed = linalg.pack %t padding_value(%nine : i32) inner_dims_pos = [0] inner_tiles = [3] into %tiles : !v -> tensor<2x3xi32>
  %back = linalg.unpack %packed inner_dims_pos = [0] inner_tiles = [3] into %t : tensor<2x3xi32> -> !v
  %column = tensor.extract_slice %packed[0, 1] [2, 1] [1, 1] : tensor<2x3xi32> to tensor<2x1xi32>
  %flat = tensor.collapse_shape %column [[0, 1]] : tensor<2x1xi32> into tensor<2xi32>
  return %padded, %packed, %back, %flat : tensor<?xi32>, tensor<2x3xi32>, !v, tensor<2xi32>
}

// allocates 2, copies 0
func.func @softmax() -> tensor<2x2xf32> {
  %a = arith.constant dense<[[1.0, 0.25], [3.0, -2.0]]> : tensor<2x2xf32>
  %r = linalg.softmax dimension(1) ins(%a : tensor<2x2xf32>) outs(%a : tensor<2x2xf32>) -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}

// allocates 2, copies 2
func.func @memory_changes() -> (!v, i32) {
  %c0 = arith.constant 0 : index
  %nine = arith.constant 9 : i32
  %t = func.call @counting() : () -> !v
  %m = bufferization.to_buffer %t : !v to memref<4xi32>
  %old = bufferization.to_tensor %m restrict : memref<4xi32> to !v
  memref.store %nine, %m[%c0] : memref<4xi32>
  %x = tensor.extract %t[%c0] : !v
  return %old, %x : !v, i32
}

// allocates 1, copies 0
func.func @rank_zero() -> tensor<i32> {
  %c1 = arith.constant 1 : index
  %nine = arith.constant 9 : i32
  %n = func.call @hide(%c1) : (index) -> index
  %t = tensor.from_elements %nine : tensor<i32>
  %row = tensor.expand_shape %t [] output_shape [%n] : tensor<i32> into tensor<?xi32>
  %back = tensor.collapse_shape %row [] : tensor<?xi32> into tensor<i32>
  return %back : tensor<i32>
}

// The sum takes the buffer of the input that ends there, and the transposition cannot.
// allocates 1, copies 0
func.func @reuses_an_input() -> tensor<2x2xi32> {
  %t = func.call @counting() : () -> !v
  %e = tensor.empty() : !v
  %sum = linalg.add ins(%t, %t : !v, !v) outs(%e : !v) -> !v
  %square = tensor.expand_shape %sum [[0, 1]] output_shape [2, 2] : !v into tensor<2x2xi32>
  %other = tensor.empty() : tensor<2x2xi32>
  %r = linalg.transpose ins(%square : tensor<2x2xi32>) outs(%other : tensor<2x2xi32>) permutation = [1, 0]
  return %r : tensor<2x2xi32>
}

// allocates 2, copies 1
func.func @empty_parts() -> (!v, tensor<2x0xi32>) {
  %t = func.call @counting() : () -> !v
  %none = arith.constant dense<> : tensor<0xi32>
  %joined = tensor.concat dim(0) %t, %none : (!v, tensor<0xi32>) -> !v
  %row = arith.constant dense<> : tensor<1x0xi32>
  %rows = tensor.concat dim(0) %row, %row : (tensor<1x0xi32>, tensor<1x0xi32>) -> tensor<2x0xi32>
  return %joined, %rows : !v, tensor<2x0xi32>
}

// allocates 1, copies 0
func.func @bits_into_poison() -> tensor<4xf32> {
  %t = func.call @counting() : () -> !v
  %floats = tensor.bitcast %t : !v to tensor<4xf32>
  %poison = ub.poison : tensor<4xf32>
  %r = linalg.negf ins(%floats : tensor<4xf32>) outs(%poison : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// allocates 1, copies 1
func.func @buffer_is_selected() -> i32 {
  %c1 = arith.constant 1 : index
  %true = arith.constant true
  %t = func.call @counting() : () -> !v
  %m = bufferization.to_buffer %t : !v to memref<4xi32>
  %other = memref.alloca() : memref<4xi32>
  %either = arith.select %true, %m, %other : memref<4xi32>
  %x = memref.load %either[%c1] : memref<4xi32>
  return %x : i32
}

// allocates 1, copies 0
func.func @buffer_of_a_result() -> memref<4xi32> {
  %t = func.call @counting() : () -> !v
  %m = bufferization.to_buffer %t read_only : !v to memref<4xi32>
  %r = memref.alloc() : memref<4xi32>
  linalg.add ins(%m, %m : memref<4xi32>, memref<4xi32>) outs(%r : memref<4xi32>)
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  %x = memref.load %m[%c1] : memref<4xi32>
  memref.store %x, %r[%c0] : memref<4xi32>
  return %r : memref<4xi32>
}

// The loop has taken the buffer of the destination.
// allocates 1, copies 0
func.func @destination_is_gone() -> !v {
  %t = func.call @counting() : () -> !v
  %e = tensor.empty() : !v
  %sum = affine.for %i = 0 to 2 iter_args(%old = %e) -> !v {
    %twice = linalg.add ins(%t, %t : !v, !v) outs(%old : !v) -> !v
    affine.yield %twice : !v
  }
  %r = bufferization.materialize_in_destination %sum in %e : (!v, !v) -> !v
  return %r : !v
}

// allocates 2, copies 1
func.func @gather_and_scatter() -> (tensor<2x3xi8>, tensor<3x3xi8>) {
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6], [7, 8, 9]]> : tensor<3x3xi8>
  %at = arith.constant dense<[[2], [0]]> : tensor<2x1xi32>
  %columns = tensor.gather %t[%at] gather_dims([1]) : (tensor<3x3xi8>, tensor<2x1xi32>) -> tensor<2x3xi8>
  %r = tensor.scatter %columns into %t[%at] scatter_dims([0]) unique
      : (tensor<2x3xi8>, tensor<3x3xi8>, tensor<2x1xi32>) -> tensor<3x3xi8>
  return %columns, %r : tensor<2x3xi8>, tensor<3x3xi8>
}

// allocates 1, copies 0
func.func @gather_of_unknown_sizes() -> tensor<?x1x?xi8> {
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi8>
  %at = arith.constant dense<[[1], [1], [0]]> : tensor<3x1xindex>
  %vague = tensor.cast %t : tensor<2x3xi8> to tensor<?x?xi8>
  %some = tensor.cast %at : tensor<3x1xindex> to tensor<?x1xindex>
  %r = tensor.gather %vague[%some] gather_dims([0]) : (tensor<?x?xi8>, tensor<?x1xindex>) -> tensor<?x1x?xi8>
  return %r : tensor<?x1x?xi8>
}

// allocates 1, copies 1
func.func @masked_write() -> tensor<3xi8> {
  %c1 = arith.constant 1 : index
  %t = arith.constant dense<[1, 2, 3]> : tensor<3xi8>
  %v = arith.constant dense<[8, 9]> : vector<2xi8>
  %mask = arith.constant dense<[false, true]> : vector<2xi1>
  %r = vector.mask %mask { vector.transfer_write %v, %t[%c1] : vector<2xi8>, tensor<3xi8> } : vector<2xi1> -> tensor<3xi8>
  return %r : tensor<3xi8>
}
