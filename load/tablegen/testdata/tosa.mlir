func.func @layer(%x: tensor<2x3xf32>, %bias: tensor<1x3xf32>) -> tensor<6x1xf32> {
  %sum = tosa.add %x, %bias : (tensor<2x3xf32>, tensor<1x3xf32>) -> tensor<2x3xf32>
  %soft = tosa.tanh %sum : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %most = "tosa.maximum"(%soft, %x) : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %shape = tosa.const_shape {values = dense<[6, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %flat = tosa.reshape %most, %shape : (tensor<2x3xf32>, !tosa.shape<2>) -> tensor<6x1xf32>
  return %flat : tensor<6x1xf32>
}
