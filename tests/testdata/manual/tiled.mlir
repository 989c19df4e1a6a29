module attributes {transform.with_named_sequence} {
  func.func @product(%a: tensor<3x2xi32>, %b: tensor<2x3xi32>) -> tensor<3x3xi32> {
    %zero = arith.constant 0 : i32
    %space = tensor.empty() : tensor<3x3xi32>
    %init = linalg.fill ins(%zero : i32) outs(%space : tensor<3x3xi32>) -> tensor<3x3xi32>
    %r = linalg.matmul ins(%a, %b : tensor<3x2xi32>, tensor<2x3xi32>) outs(%init : tensor<3x3xi32>) -> tensor<3x3xi32>
    return %r : tensor<3x3xi32>
  }
  transform.named_sequence @__transform_main(%module: !transform.any_op {transform.readonly}) {
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %module : (!transform.any_op) -> !transform.any_op
    %tile, %loops:2 = transform.structured.fuse %matmul tile_sizes [2, 2]
      : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.structured.vectorize %tile vector_sizes [2, 2, 2] : !transform.any_op
    transform.yield
  }
}
