// RUN: --convert-elementwise-to-linalg --linalg-generalize-named-ops --linalg-fuse-elementwise-ops

// CHECK-LABEL: @chain
// CHECK: linalg.generic
// CHECK-NOT: linalg.generic
// gives: [14, 22, 30]
func.func @chain() -> tensor<3xindex> {
  %a = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xindex>
  %two = arith.constant dense<2> : tensor<3x2xindex>
  %zero = arith.constant dense<[0, 2, 4]> : tensor<3xindex>
  %e = tensor.empty() : tensor<2x3xindex>
  %counted = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<2x3xindex>) outs(%e : tensor<2x3xindex>) {
  ^bb0(%x: index, %old: index):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %ij = arith.muli %i, %j : index
    %y = arith.addi %x, %ij : index
    %one = arith.constant 1 : index
    %z = arith.addi %y, %one : index
    linalg.yield %z : index
  } -> tensor<2x3xindex>
  %turned = linalg.transpose ins(%counted : tensor<2x3xindex>) outs(%two : tensor<3x2xindex>) permutation = [1, 0]
  %doubled = arith.muli %two, %turned : tensor<3x2xindex>
  %r = linalg.reduce { arith.addi } ins(%doubled : tensor<3x2xindex>) outs(%zero : tensor<3xindex>) dimensions = [1]
  return %r : tensor<3xindex>
}

// -----

// The body never reads the init, but two of its elements stay.
// CHECK-LABEL: @diagonal
// CHECK-NOT: tensor.empty
// gives: [[1, 9], [9, 2]]
func.func @diagonal() -> tensor<2x2xi8> {
  %a = arith.constant dense<[1, 2]> : tensor<2xi8>
  %nines = arith.constant dense<9> : tensor<2x2xi8>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i, i)>], iterator_types = ["parallel"]}
      ins(%a : tensor<2xi8>) outs(%nines : tensor<2x2xi8>) {
  ^bb0(%x: i8, %old: i8):
    linalg.yield %x : i8
  } -> tensor<2x2xi8>
  return %r : tensor<2x2xi8>
}

// -----

// Only the broadcast says how often the sum goes round.
// CHECK-LABEL: @keeps_a_size
// gives: 15
func.func @keeps_a_size() -> tensor<i8> {
  %five = arith.constant dense<5> : tensor<i8>
  %zero = arith.constant dense<0> : tensor<i8>
  %e = tensor.empty() : tensor<3xi8>
  %wide = linalg.broadcast ins(%five : tensor<i8>) outs(%e : tensor<3xi8>) dimensions = [0]
  %r = linalg.reduce { arith.addi } ins(%wide : tensor<3xi8>) outs(%zero : tensor<i8>) dimensions = [0]
  return %r : tensor<i8>
}

// -----

// The empty tensor that replaces the init learns its size, and must not be replaced again.
// gives: [2, 4]
func.func @settles() -> tensor<?xi8> {
  %a = arith.constant dense<[1, 2]> : tensor<2xi8>
  %vague = tensor.cast %a : tensor<2xi8> to tensor<?xi8>
  %r = linalg.add ins(%vague, %vague : tensor<?xi8>, tensor<?xi8>) outs(%vague : tensor<?xi8>) -> tensor<?xi8>
  return %r : tensor<?xi8>
}
