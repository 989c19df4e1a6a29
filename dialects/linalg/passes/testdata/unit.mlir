// RUN: --linalg-generalize-named-ops --linalg-fold-unit-extent-dims

// CHECK-LABEL: @row_times_matrix
// CHECK: iterator_types = ["parallel", "reduction"]
// CHECK: tensor.expand_shape
// gives: [[8, 12]]
func.func @row_times_matrix() -> tensor<1x2xi8> {
  %a = arith.constant dense<[[1, 2]]> : tensor<1x2xi8>
  %b = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi8>
  %r = linalg.matmul ins(%a, %b : tensor<1x2xi8>, tensor<2x2xi8>) outs(%a : tensor<1x2xi8>) -> tensor<1x2xi8>
  return %r : tensor<1x2xi8>
}

// -----

// The image is longer than the window needs.
// CHECK-LABEL: @long_image
// gives: [4, 8]
func.func @long_image() -> tensor<2xi8> {
  %a = arith.constant dense<[1, 2, 3]> : tensor<3xi8>
  %w = arith.constant dense<3> : tensor<1xi8>
  %o = arith.constant dense<[1, 2]> : tensor<2xi8>
  %r = linalg.conv_1d ins(%a, %w : tensor<3xi8>, tensor<1xi8>) outs(%o : tensor<2xi8>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}

// -----

// CHECK-LABEL: @reads_its_init
// CHECK: %[[EMPTY:.*]] = tensor.empty
// CHECK: outs(%[[EMPTY]]
// gives: [1, 4]
func.func @reads_its_init() -> tensor<2xi8> {
  %a = arith.constant dense<[1, 2]> : tensor<2xi8>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%a : tensor<2xi8>) {
  ^bb0(%old: i8):
    %square = arith.muli %old, %old : i8
    linalg.yield %square : i8
  } -> tensor<2xi8>
  return %r : tensor<2xi8>
}
