module @written attributes {stablehlo.num_replicas = 1 : i64} {
  func.func @main(%arg0: tensor<2x2xf32>, %arg1: tensor<1x4x1xf32>, %arg2: !stablehlo.token, %arg3: tensor<?x2xf32, #stablehlo.bounds<4, ?>>) -> tensor<f32> {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %cst_0 = "stablehlo.constant"() <{value = dense<1> : tensor<i8>}> : () -> tensor<!quant.uniform<i8:f32, 5.000000e-01>>
    %0 = stablehlo.dot_general %arg0, %arg0, batching_dims = [0] x [0], contracting_dims = [] x [], precision = [DEFAULT, DEFAULT], algorithm = <lhs_precision_type = tf32, rhs_precision_type = tf32, accumulation_type = f32, lhs_component_count = 1, rhs_component_count = 1, num_primitive_operations = 1, allow_imprecise_accumulation = false> : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2x2xf32>
    %1 = stablehlo.reduce(%arg0 init: %cst) across dimensions = [0, 1] : (tensor<2x2xf32>, tensor<f32>) -> tensor<f32>
     reducer(%arg4: tensor<f32>, %arg5: tensor<f32>)  {
      %8 = stablehlo.subtract %arg4, %arg5 : tensor<f32>
      stablehlo.return %8 : tensor<f32>
    }
    %2 = stablehlo.convolution(%arg1, %arg1) dim_numbers = [b, 0, f]x[i, 0, o]->[b, 0, f], window = {pad = [[0, 0]], reverse = [true]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x4x1xf32>, tensor<1x4x1xf32>) -> tensor<1x1x1xf32>
    %3 = stablehlo.exponential %arg0 {result_accuracy = #stablehlo.result_accuracy<rtol = 5.000000e-01, mode = #stablehlo.result_accuracy_mode<TOLERANCE>>} : (tensor<2x2xf32>) -> tensor<?x2xf32>
    %4 = stablehlo.dynamic_slice %cst,  sizes = [] : (tensor<f32>) -> tensor<f32>
    %5 = stablehlo.after_all %arg2, %arg2 : !stablehlo.token
    %6 = stablehlo.custom_call @"a b"(%arg0) {backend_config = ""} : (tensor<2x2xf32>) -> tensor<2x2xf32>
    %7 = stablehlo.compare  EQ, %arg0, %arg0 : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xi1>
    stablehlo.optimization_barrier()
    stablehlo.return %1 : tensor<f32>
  }
}

