!v = tensor<3xf64>
!s = tensor<f64>
!pair = tuple<!s, !v>

func.func private @add_square(%sum: !s, %x: !s) -> !s {
  %square = stablehlo.multiply %x, %x : !s
  %r = stablehlo.add %sum, %square : !s
  stablehlo.return %r : !s
}

func.func private @double(%x: !v) -> !v {
  %r = stablehlo.add %x, %x : !v
  return %r : !v
}

func.func @squares(%x: !v) -> (!s, !v) {
  %zero = stablehlo.constant dense<0.0> : !s
  %sum = stablehlo.reduce(%x init: %zero) across dimensions = [0] : (!v, !s) -> !s
   reducer(%a: !s, %b: !s) {
    %r = func.call @add_square(%a, %b) : (!s, !s) -> !s
    stablehlo.return %r : !s
  }
  %twice = stablehlo.composite "test.double" %x {decomposition = @double} : (!v) -> !v
  %product = stablehlo.multiply %twice, %x : !v
  return %sum, %product : !s, !v
}

func.func private @first(%nested: tuple<!stablehlo.token, !pair> {test.note}) -> !pair {
  %token = stablehlo.get_tuple_element %nested[0] : (tuple<!stablehlo.token, !pair>) -> !stablehlo.token
  %pair = stablehlo.get_tuple_element %nested[1] : (tuple<!stablehlo.token, !pair>) -> !pair
  %r:2 = stablehlo.while(%t = %token, %p = %pair) : !stablehlo.token, !pair
  cond {
    %never = stablehlo.constant dense<false> : tensor<i1>
    stablehlo.return %never : tensor<i1>
  } do {
    %next = stablehlo.after_all %t, %token : !stablehlo.token
    stablehlo.return %next, %p : !stablehlo.token, !pair
  }
  return %r#1 : !pair
}

func.func @packed(%x: !v) -> !pair {
  %parts:2 = call @squares(%x) : (!v) -> (!s, !v)
  %pair = stablehlo.tuple %parts#0, %parts#1 : !pair
  %token = stablehlo.create_token : !stablehlo.token
  %nested = stablehlo.tuple %token, %pair : tuple<!stablehlo.token, !pair>
  %r = call @first(%nested) : (tuple<!stablehlo.token, !pair>) -> !pair
  return %r : !pair
}
