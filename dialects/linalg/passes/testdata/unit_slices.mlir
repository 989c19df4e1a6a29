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
