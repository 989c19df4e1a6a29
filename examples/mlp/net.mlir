// A net with 2 inputs, 8 hidden units and 1 output, on a batch of any size.
!points = tensor<?x2xf64>
!values = tensor<?xf64>
!hidden = tensor<?x8xf64>
!weights = tensor<2x8xf64>
!row = tensor<8xf64>

func.func @predict(%w: !weights, %bias: !row, %v: !row, %x: !points) -> !values {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f64
  %n = tensor.dim %x, %c0 : !points
  %blank = tensor.empty(%n) : !hidden
  %biases = linalg.broadcast ins(%bias : !row) outs(%blank : !hidden) dimensions = [0]
  %sums = linalg.matmul ins(%x, %w : !points, !weights) outs(%biases : !hidden) -> !hidden
  %units = linalg.tanh ins(%sums : !hidden) outs(%blank : !hidden) -> !hidden
  %zeros = tensor.splat %zero[%n] : !values
  %y = linalg.matvec ins(%units, %v : !hidden, !row) outs(%zeros : !values) -> !values
  return %y : !values
}

// The sum of the squared errors.
func.func @loss(%w: !weights, %bias: !row, %v: !row, %x: !points, %want: !values) -> f64 {
  %y = call @predict(%w, %bias, %v, %x) : (!weights, !row, !row, !points) -> !values
  %miss = arith.subf %y, %want : !values
  %zero = arith.constant dense<0.0> : tensor<f64>
  %sum = linalg.dot ins(%miss, %miss : !values, !values) outs(%zero : tensor<f64>) -> tensor<f64>
  %loss = tensor.extract %sum[] : tensor<f64>
  return %loss : f64
}

#active = #enzyme.activity<enzyme_active>
#const = #enzyme.activity<enzyme_const>

// One step of gradient descent. With the rate as its seed, the derivative is the step itself.
func.func @step(%w: !weights, %bias: !row, %v: !row, %x: !points, %want: !values, %rate: f64) -> (!weights, !row, !row) {
  %dw, %dbias, %dv = enzyme.autodiff @loss(%w, %bias, %v, %x, %want, %rate) <{
    activity = [#active, #active, #active, #const, #const],
    ret_activity = [#enzyme.activity<enzyme_activenoneed>]
  }> : (!weights, !row, !row, !points, !values, f64) -> (!weights, !row, !row)
  %0 = arith.subf %w, %dw : !weights
  %1 = arith.subf %bias, %dbias : !row
  %2 = arith.subf %v, %dv : !row
  return %0, %1, %2 : !weights, !row, !row
}
