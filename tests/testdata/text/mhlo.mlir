module @jit_f attributes {mhlo.num_replicas = 1 : i32} {
  func.func public @main(%x: tensor<4xf32>, %n: tensor<i32>) -> (tensor<f32> {jax.result_info = ""}) {
    %zero = mhlo.constant dense_resource<start> : tensor<f32>
    %loop:2 = mhlo.while(%i = %n, %v = %x) : tensor<i32>, tensor<4xf32>
     cond {
      %more = mhlo.compare  LT, %i, %n,  SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
      mhlo.return %more : tensor<i1>
    } do {
      mhlo.return %i, %v : tensor<i32>, tensor<4xf32>
    }
    %sum = mhlo.reduce(%loop#1 init: %zero) across dimensions = [0] : (tensor<4xf32>, tensor<f32>) -> tensor<f32>
     reducer(%a: tensor<f32>, %b: tensor<f32>)  {
      %s = mhlo.add %a, %b : tensor<f32>
      mhlo.return %s : tensor<f32>
    }
    return %sum : tensor<f32>
  }
  func.func private @helper() -> index {
    %two = arith.constant 2 : index
    %four = arith.addi %two, %two : index
    return %four : index
  }
}

{-#
  dialect_resources: {
    builtin: {
      start: "0x0400000000000000"
    }
  }
#-}
