// @power squares twice, with a tuple and a token as the state of its loop.
!state = tuple<tensor<f64>, tuple<tensor<i32>>>
func.func @power(%x: tensor<f64>) -> tensor<f64> {
  %one = stablehlo.constant dense<1> : tensor<i32>
  %two = stablehlo.constant dense<2> : tensor<i32>
  %count = stablehlo.tuple %two : tuple<tensor<i32>>
  %start = stablehlo.tuple %x, %count : !state
  %token = stablehlo.create_token : !stablehlo.token
  %end:2 = stablehlo.while(%state = %start, %after = %token) : !state, !stablehlo.token
  cond {
    %inner = stablehlo.get_tuple_element %state[1] : (!state) -> tuple<tensor<i32>>
    %n = stablehlo.get_tuple_element %inner[0] : (tuple<tensor<i32>>) -> tensor<i32>
    %more = stablehlo.convert %n : (tensor<i32>) -> tensor<i1>
    stablehlo.return %more : tensor<i1>
  } do {
    %y = stablehlo.get_tuple_element %state[0] : (!state) -> tensor<f64>
    %inner = stablehlo.get_tuple_element %state[1] : (!state) -> tuple<tensor<i32>>
    %n = stablehlo.get_tuple_element %inner[0] : (tuple<tensor<i32>>) -> tensor<i32>
    %square = stablehlo.multiply %y, %y : tensor<f64>
    %fewer = stablehlo.subtract %n, %one : tensor<i32>
    %rest = stablehlo.tuple %fewer : tuple<tensor<i32>>
    %next = stablehlo.tuple %square, %rest : !state
    stablehlo.return %next, %after : !state, !stablehlo.token
  }
  %y = stablehlo.get_tuple_element %end#0[0] : (!state) -> tensor<f64>
  stablehlo.return %y : tensor<f64>
}

func.func private @noise() -> tensor<f64> {
  %a = stablehlo.constant dense<1.0> : tensor<f64>
  %b = stablehlo.constant dense<2.0> : tensor<f64>
  %shape = stablehlo.constant dense<> : tensor<0xi64>
  %r = stablehlo.rng %a, %b, %shape, distribution = UNIFORM : (tensor<f64>, tensor<f64>, tensor<0xi64>) -> tensor<f64>
  return %r : tensor<f64>
}

// @noisy multiplies by random numbers, so at 1 its derivative is its value.
func.func @noisy(%x: tensor<f64>) -> tensor<f64> {
  %one = stablehlo.constant dense<1> : tensor<i32>
  %two = stablehlo.constant dense<2> : tensor<i32>
  %shape = stablehlo.constant dense<> : tensor<0xi64>
  %a = call @noise() : () -> tensor<f64>
  %b = call @noise() : () -> tensor<f64>
  %end:2 = stablehlo.while(%y = %x, %n = %two) : tensor<f64>, tensor<i32>
  cond {
    %more = stablehlo.convert %n : (tensor<i32>) -> tensor<i1>
    stablehlo.return %more : tensor<i1>
  } do {
    %r = stablehlo.rng %a, %b, %shape, distribution = NORMAL : (tensor<f64>, tensor<f64>, tensor<0xi64>) -> tensor<f64>
    %scaled = stablehlo.multiply %y, %r : tensor<f64>
    %fewer = stablehlo.subtract %n, %one : tensor<i32>
    stablehlo.return %scaled, %fewer : tensor<f64>, tensor<i32>
  }
  return %end#0 : tensor<f64>
}
