!many = tensor<1000xf32>

func.func @main() -> (!many, !many, !many, tensor<1000xi8>) {
  %shape = stablehlo.constant dense<1000> : tensor<1xi64>
  %one = stablehlo.constant dense<1.0> : tensor<f32>
  %three = stablehlo.constant dense<3.0> : tensor<f32>
  %low = stablehlo.constant dense<-2> : tensor<i8>
  %high = stablehlo.constant dense<2> : tensor<i8>
  %a = stablehlo.rng %one, %three, %shape, distribution = UNIFORM : (tensor<f32>, tensor<f32>, tensor<1xi64>) -> !many
  %b = stablehlo.rng %one, %three, %shape, distribution = UNIFORM : (tensor<f32>, tensor<f32>, tensor<1xi64>) -> !many
  %c = stablehlo.rng %one, %three, %shape, distribution = NORMAL : (tensor<f32>, tensor<f32>, tensor<1xi64>) -> !many
  %d = stablehlo.rng %low, %high, %shape, distribution = UNIFORM : (tensor<i8>, tensor<i8>, tensor<1xi64>) -> tensor<1000xi8>
  return %a, %b, %c, %d : !many, !many, !many, tensor<1000xi8>
}
