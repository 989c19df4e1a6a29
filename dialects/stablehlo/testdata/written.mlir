// Generic form with attributes on several lines, as GoMLX writes it, and the rarer custom forms.
!m = tensor<2x2xf32>
!s = tensor<f32>

module @written attributes {stablehlo.num_replicas = 1} {
  func.func @main(%m: !m, %x: tensor<1x4x1xf32>, %t: !stablehlo.token,
                  %bounded: tensor<?x2xf32, #stablehlo.type_extensions<bounds = [4, ?]>>) -> !s {
    %zero = "stablehlo.constant"() { value = dense<0.0> : !s } : () -> !s
    %q = stablehlo.constant() <{value = dense<1> : tensor<i8>}> : () -> tensor<!quant.uniform<i8:f32, 0.5>>
    %0 = "stablehlo.dot_general"(%m, %m) {
      algorithm = #stablehlo.dot_algorithm<lhs_precision_type = tf32, rhs_precision_type = tf32, accumulation_type = f32,
        lhs_component_count = 1, rhs_component_count = 1, num_primitive_operations = 1, allow_imprecise_accumulation = false>,
      dot_dimension_numbers = #stablehlo.dot<
        lhs_contracting_dimensions = [],
        lhs_batching_dimensions = [0],
        rhs_batching_dimensions = [0],
      >,
      precision_config = [#stablehlo<precision DEFAULT>, #stablehlo<precision DEFAULT>]
    } : (!m, !m) -> tensor<2x2x2xf32>
    %1 = "stablehlo.reduce"(%m, %zero) ({
      ^reductionFn(%lhs: !s, %rhs: !s) :
        %difference = "stablehlo.subtract"(%lhs, %rhs) : (!s, !s) -> !s
        "stablehlo.return"(%difference) : (!s) -> ()
    }) { dimensions = array<i64: 0, 1> } : (!m, !s) -> !s
    %2 = "stablehlo.convolution"(%x, %x) {
      dimension_numbers = #stablehlo.conv<raw input_feature_dimension = 2, input_spatial_dimensions = [1],
        kernel_output_feature_dimension = 2, kernel_spatial_dimensions = [1], output_feature_dimension = 2, output_spatial_dimensions = [1]>,
      window_reversal = array<i1: true>, padding = dense<0> : tensor<1x2xi64>, feature_group_count = 1, batch_group_count = 1
    } : (tensor<1x4x1xf32>, tensor<1x4x1xf32>) -> tensor<1x1x1xf32>
    %3 = stablehlo.exponential %m {result_accuracy = #stablehlo.result_accuracy<atol = 0.0, rtol = 0.5,
      mode = #stablehlo.result_accuracy_mode<TOLERANCE>>} : (!m) -> tensor<?x2xf32>
    %4 = stablehlo.dynamic_slice %zero, , sizes = [] : (!s) -> !s
    %5 = stablehlo.after_all %t, %t : (!stablehlo.token, !stablehlo.token) -> !stablehlo.token
    %6 = stablehlo.custom_call @"a b"(%m) {api_version = 1 : i32, backend_config = "", has_side_effect = false} : (!m) -> !m
    %7 = stablehlo.compare  EQ, %m, %m : (!m, !m) -> tensor<2x2xi1>
    stablehlo.optimization_barrier()
    "stablehlo.return"(%1) : (!s) -> ()
  }
}
