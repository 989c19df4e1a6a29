// RUN: --linalg-fold-unit-extent-dims=use-rank-reducing-slices

// CHECK-LABEL: @column
// CHECK: memref.subview
// CHECK: linalg.index 0
// gives: [[0, 1, 2]]
func.func @column() -> memref<1x3xindex> {
  %m = memref.alloc() : memref<1x3xindex>
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]} outs(%m : memref<1x3xindex>) {
  ^bb0(%old: index):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %sum = arith.addi %i, %j : index
    linalg.yield %sum : index
  }
  return %m : memref<1x3xindex>
}

// -----

// CHECK-LABEL: @no_elements
// CHECK: tensor.collapse_shape
// gives: [7]
func.func @no_elements() -> tensor<1xi8> {
  %none = func.call @none() : () -> tensor<1x0xi8>
  %init = arith.constant dense<7> : tensor<1xi8>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%none : tensor<1x0xi8>) outs(%init : tensor<1xi8>) {
  ^bb0(%x: i8, %old: i8):
    %sum = arith.addi %x, %old : i8
    linalg.yield %sum : i8
  } -> tensor<1xi8>
  return %r : tensor<1xi8>
}

func.func private @none() -> tensor<1x0xi8> {
  %t = tensor.empty() : tensor<1x0xi8>
  return %t : tensor<1x0xi8>
}
