!s = tensor<f64>
!two = tensor<2xf64>
!four = tensor<4xf64>

func.func @scatter(%x: !four, %y: !two) -> !four {
  %at = stablehlo.constant dense<2> : tensor<2x1xi32>
  %r = "stablehlo.scatter"(%x, %at, %y) <{
    scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>
  }> ({
  ^bb0(%old: !s, %new: !s):
    %product = stablehlo.multiply %old, %new : !s
    stablehlo.return %product : !s
  }) : (!four, tensor<2x1xi32>, !two) -> !four
  return %r : !four
}

func.func @product(%x: !four, %y: !two) -> !two {
  %one = stablehlo.constant dense<1.0> : !s
  %m = stablehlo.reshape %x : (!four) -> tensor<2x2xf64>
  %rows = stablehlo.reduce(%m init: %one) applies stablehlo.multiply across dimensions = [1] : (tensor<2x2xf64>, !s) -> !two
  %r = stablehlo.multiply %rows, %y : !two
  return %r : !two
}

func.func @unpool(%x: !four, %y: !two) -> !four {
  %zero = stablehlo.constant dense<0.0> : !s
  %r = "stablehlo.select_and_scatter"(%x, %y, %zero) <{window_dimensions = array<i64: 2>, window_strides = array<i64: 2>}> ({
  ^bb0(%a: !s, %b: !s):
    %keeps = stablehlo.compare GE, %a, %b : (!s, !s) -> tensor<i1>
    stablehlo.return %keeps : tensor<i1>
  }, {
  ^bb0(%a: !s, %b: !s):
    %sum = stablehlo.add %a, %b : !s
    stablehlo.return %sum : !s
  }) : (!four, !two, !s) -> !four
  return %r : !four
}
