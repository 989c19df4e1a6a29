// Code for the folds and patterns of tensors.

func.func @reshapes(%cube: tensor<2x2x2xi8>, %row: tensor<8xi8>, %grid: tensor<2x4xi8>)
    -> (tensor<8xi8>, tensor<2x2x2xi8>, tensor<8xi8>, tensor<8xi8>, tensor<2x4xi8>, tensor<?xi8>) {
  %a = tensor.collapse_shape %cube [[0, 1], [2]] : tensor<2x2x2xi8> into tensor<4x2xi8>
  %flat = tensor.collapse_shape %a [[0, 1]] : tensor<4x2xi8> into tensor<8xi8>
  %b = tensor.expand_shape %row [[0, 1]] output_shape [4, 2] : tensor<8xi8> into tensor<4x2xi8>
  %deep = tensor.expand_shape %b [[0, 1], [2]] output_shape [2, 2, 2] : tensor<4x2xi8> into tensor<2x2x2xi8>
  %c = tensor.expand_shape %grid [[0], [1, 2]] output_shape [2, 2, 2] : tensor<2x4xi8> into tensor<2x2x2xi8>
  %joined = tensor.collapse_shape %c [[0, 1, 2]] : tensor<2x2x2xi8> into tensor<8xi8>
  %same = tensor.collapse_shape %b [[0, 1]] : tensor<4x2xi8> into tensor<8xi8>
  %d = tensor.collapse_shape %cube [[0, 1, 2]] : tensor<2x2x2xi8> into tensor<8xi8>
  %other = tensor.expand_shape %d [[0, 1]] output_shape [2, 4] : tensor<8xi8> into tensor<2x4xi8>
  %any = tensor.cast %grid : tensor<2x4xi8> to tensor<?x?xi8>
  %some = tensor.collapse_shape %any [[0, 1]] : tensor<?x?xi8> into tensor<?xi8>
  return %flat, %deep, %joined, %same, %other, %some
      : tensor<8xi8>, tensor<2x2x2xi8>, tensor<8xi8>, tensor<8xi8>, tensor<2x4xi8>, tensor<?xi8>
}

func.func @known_shapes(%row: tensor<4xi8>, %x: i8, %y: i8, %shape: tensor<1xindex>) -> (tensor<?x?xi8>, tensor<1x2xi8>, tensor<4xi8>, index) {
  %c2 = arith.constant 2 : index
  %any = tensor.cast %row : tensor<4xi8> to tensor<?xi8>
  %square = tensor.expand_shape %any [[0, 1]] output_shape [%c2, %c2] : tensor<?xi8> into tensor<?x?xi8>
  %pair = tensor.from_elements %x, %y : tensor<2xi8>
  %wide = tensor.expand_shape %pair [[0, 1]] output_shape [1, 2] : tensor<2xi8> into tensor<1x2xi8>
  %same = tensor.reshape %row(%shape) : (tensor<4xi8>, tensor<1xindex>) -> tensor<4xi8>
  %rank = tensor.rank %row : tensor<4xi8>
  return %square, %wide, %same, %rank : tensor<?x?xi8>, tensor<1x2xi8>, tensor<4xi8>, index
}

func.func @new(%n: index, %x: i8) -> (tensor<2xi8>, tensor<?xi8>, tensor<?xindex>) {
  %c3 = arith.constant 3 : index
  %some = tensor.empty(%n) : tensor<?xi8>
  %two = tensor.cast %some : tensor<?xi8> to tensor<2xi8>
  %three = tensor.empty(%c3) : tensor<?xi8>
  %counted = tensor.generate %c3 {
  ^bb0(%i: index):
    tensor.yield %i : index
  } : tensor<?xindex>
  return %two, %three, %counted : tensor<2xi8>, tensor<?xi8>, tensor<?xindex>
}

func.func @constants(%at: tensor<2x1xindex>) -> (tensor<4xi8>, tensor<4xi8>, tensor<2xi8>) {
  %c1 = arith.constant 1 : index
  %seven = arith.constant 7 : i8
  %sevens = tensor.splat %seven : tensor<4xi8>
  %same = tensor.insert %seven into %sevens[%c1] : tensor<4xi8>
  %some = tensor.gather %sevens[%at] gather_dims([0]) : (tensor<4xi8>, tensor<2x1xindex>) -> tensor<2xi8>
  return %sevens, %same, %some : tensor<4xi8>, tensor<4xi8>, tensor<2xi8>
}

func.func @bitcasts(%t: tensor<2xf16>) -> tensor<2xbf16> {
  %bits = tensor.bitcast %t : tensor<2xf16> to tensor<2xi16>
  %r = tensor.bitcast %bits : tensor<2xi16> to tensor<2xbf16>
  return %r : tensor<2xbf16>
}

func.func @slices(%t: tensor<4xi8>, %pair: tensor<2xi8>) -> (tensor<2xi8>, tensor<4xi8>, tensor<?xi8>) {
  %any = tensor.cast %t : tensor<4xi8> to tensor<?xi8>
  %middle = tensor.extract_slice %any[1] [2] [1] : tensor<?xi8> to tensor<2xi8>
  %whole = tensor.extract_slice %t[0] [4] [1] : tensor<4xi8> to tensor<4xi8>
  %put = tensor.insert_slice %pair into %any[1] [2] [1] : tensor<2xi8> into tensor<?xi8>
  return %middle, %whole, %put : tensor<2xi8>, tensor<4xi8>, tensor<?xi8>
}

func.func @asserted_slice(%t: tensor<4xi8>, %n: index) -> tensor<2xi8> {
  %some = tensor.extract_slice %t[1] [%n] [1] : tensor<4xi8> to tensor<?xi8>
  %two = tensor.cast %some : tensor<?xi8> to tensor<2xi8>
  return %two : tensor<2xi8>
}

func.func @joined(%a: tensor<2x4xi8>, %b: tensor<2x?xi8>) -> (tensor<4x4xi8>, tensor<2x4xi8>) {
  %both = tensor.concat dim(0) %a, %b : (tensor<2x4xi8>, tensor<2x?xi8>) -> tensor<4x4xi8>
  %one = tensor.concat dim(0) %a : (tensor<2x4xi8>) -> tensor<2x4xi8>
  return %both, %one : tensor<4x4xi8>, tensor<2x4xi8>
}

func.func @pads(%t: tensor<4xi8>, %any: tensor<?xi8>, %x: i8) -> (tensor<4xi8>, tensor<?xi8>, tensor<?xi8>, tensor<6xi8>) {
  %none = tensor.pad %t low[0] high[0] {
  ^bb0(%i: index):
    tensor.yield %x : i8
  } : tensor<4xi8> to tensor<4xi8>
  %still = tensor.pad %any low[0] high[0] {
  ^bb0(%i: index):
    tensor.yield %x : i8
  } : tensor<?xi8> to tensor<?xi8>
  %cast = tensor.cast %t : tensor<4xi8> to tensor<?xi8>
  %longer = tensor.pad %cast low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %x : i8
  } : tensor<?xi8> to tensor<?xi8>
  %framed = tensor.pad %any low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %x : i8
  } : tensor<?xi8> to tensor<?xi8>
  %six = tensor.cast %framed : tensor<?xi8> to tensor<6xi8>
  return %none, %still, %longer, %six : tensor<4xi8>, tensor<?xi8>, tensor<?xi8>, tensor<6xi8>
}

func.func @crossed_pads(%t: tensor<4x4xi8>) -> tensor<4x4xi8> {
  %zero = arith.constant 0 : i8
  %rows = tensor.extract_slice %t[1, 0] [2, 4] [1, 1] : tensor<4x4xi8> to tensor<2x4xi8>
  %tall = tensor.pad %rows low[0, 0] high[2, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %zero : i8
  } : tensor<2x4xi8> to tensor<4x4xi8>
  %columns = tensor.extract_slice %tall[0, 1] [4, 3] [1, 1] : tensor<4x4xi8> to tensor<4x3xi8>
  %wide = tensor.pad %columns low[0, 0] high[0, 1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %zero : i8
  } : tensor<4x3xi8> to tensor<4x4xi8>
  return %wide : tensor<4x4xi8>
}

// -----

func.func @tuples(%x: tensor<2xi8>, %y: tensor<2xi8>) -> tensor<2xi8> {
  %pair = stablehlo.tuple %x, %y : tuple<tensor<2xi8>, tensor<2xi8>>
  %second = stablehlo.get_tuple_element %pair[1] : (tuple<tensor<2xi8>, tensor<2xi8>>) -> tensor<2xi8>
  return %second : tensor<2xi8>
}
