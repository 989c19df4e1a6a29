func.func @layer(%w: tensor<2x2xf32>, %x: tensor<2xf32>) -> tensor<2xf32> {
  %zero = arith.constant dense<0.0> : tensor<2xf32>
  %y = linalg.matvec ins(%w, %x : tensor<2x2xf32>, tensor<2xf32>) outs(%zero : tensor<2xf32>) -> tensor<2xf32>
  %r = arith.maximumf %y, %zero : tensor<2xf32>
  return %r : tensor<2xf32>
}
