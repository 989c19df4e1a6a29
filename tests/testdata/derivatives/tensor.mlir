// weigh gives each element another part in the result.
func.func private @weigh(%t: tensor<6xf64>) -> f64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c6 = arith.constant 6 : index
  %half = arith.constant 0.5 : f64
  %r = scf.for %i = %c0 to %c6 step %c1 iter_args(%sum = %half) -> f64 {
    %elem = tensor.extract %t[%i] : tensor<6xf64>
    %mixed = arith.addf %sum, %elem : f64
    %next = math.sin %mixed : f64
    scf.yield %next : f64
  }
  return %r : f64
}

func.func @elements(%x: f64, %y: f64) -> f64 {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %xs = tensor.splat %x : tensor<2x3xf64>
  %mixed = tensor.from_elements %x, %y, %y, %x, %y, %x : tensor<2x3xf64>
  %product = arith.mulf %xs, %mixed : tensor<2x3xf64>
  %changed = tensor.insert %y into %product[%c1, %c2] : tensor<2x3xf64>
  %flat = tensor.collapse_shape %changed [[0, 1]] : tensor<2x3xf64> into tensor<6xf64>
  %r = call @weigh(%flat) : (tensor<6xf64>) -> f64
  return %r : f64
}

func.func @slices(%x: f64, %y: f64) -> f64 {
  %pair = tensor.from_elements %x, %y : tensor<2xf64>
  %squares = arith.mulf %pair, %pair : tensor<2xf64>
  %long = tensor.concat dim(0) %pair, %squares, %pair : (tensor<2xf64>, tensor<2xf64>, tensor<2xf64>) -> tensor<6xf64>
  %grid = tensor.expand_shape %long [[0, 1]] output_shape [2, 3] : tensor<6xf64> into tensor<2x3xf64>
  %column = tensor.extract_slice %grid[0, 2] [2, 1] [1, 1] : tensor<2x3xf64> to tensor<2xf64>
  %changed = tensor.insert_slice %column into %grid[1, 0] [1, 2] [1, 2] : tensor<2xf64> into tensor<2x3xf64>
  %shape = arith.constant dense<6> : tensor<1xi32>
  %flat = tensor.reshape %changed(%shape) : (tensor<2x3xf64>, tensor<1xi32>) -> tensor<6xf64>
  %r = call @weigh(%flat) : (tensor<6xf64>) -> f64
  return %r : f64
}

func.func @bodies(%x: f64, %y: f64) -> f64 {
  %powers = tensor.generate {
  ^bb0(%i: index):
    %n = arith.index_cast %i : index to i32
    %f = arith.sitofp %n : i32 to f64
    %scaled = arith.mulf %f, %x : f64
    %elem = math.exp %scaled : f64
    tensor.yield %elem : f64
  } : tensor<3xf64>
  %wide = tensor.pad %powers low[1] high[2] {
  ^bb0(%i: index):
    tensor.yield %y : f64
  } : tensor<3xf64> to tensor<6xf64>
  %r = call @weigh(%wide) : (tensor<6xf64>) -> f64
  return %r : f64
}
