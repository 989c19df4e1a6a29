func.func @product(%a: tensor<96x64xf32>, %b: tensor<64x64xf32>) -> tensor<96x64xf32> {
  %zero = arith.constant 0.0 : f32
  %space = tensor.empty() : tensor<96x64xf32>
  %init = linalg.fill ins(%zero : f32) outs(%space : tensor<96x64xf32>) -> tensor<96x64xf32>
  %r = linalg.matmul ins(%a, %b : tensor<96x64xf32>, tensor<64x64xf32>) outs(%init : tensor<96x64xf32>) -> tensor<96x64xf32>
  return %r : tensor<96x64xf32>
}
