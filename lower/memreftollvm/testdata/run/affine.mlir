// Gives -2971985: the sums of floordiv, ceildiv and mod by 3 over -7 to 4 are -10, -2 and 12, and the product is 15.
func.func private @sums(%from: index, %to: index) -> index {
  %c0 = arith.constant 0 : index
  %sum = affine.for %i = %from to %to iter_args(%partial = %c0) -> (index) {
    %term = affine.apply affine_map<(d0) -> ((d0 floordiv 3) * 300000 - (d0 ceildiv 3) * 8000 + (d0 mod 3) * 1000)>(%i)
    %next = arith.addi %partial, %term : index
    affine.yield %next : index
  }
  return %sum : index
}

func.func private @odd_product(%n: index) -> i64 {
  %one = arith.constant 1 : i64
  %product = affine.parallel (%i) = (max(0, symbol(%n) - 9)) to (min(symbol(%n), 100)) reduce ("muli") -> (i64) {
    %digits:2 = affine.delinearize_index %i into (2) : index, index
    %same = affine.linearize_index [%digits#0, %digits#1] by (2) : index
    %factor = affine.if affine_set<(d0) : (d0 mod 2 - 1 == 0, 5 - d0 >= 0)>(%i) -> i64 {
      %x = arith.index_cast %same : index to i64
      affine.yield %x : i64
    } else {
      affine.yield %one : i64
    }
    affine.yield %factor : i64
  }
  return %product : i64
}

func.func @main() -> i64 {
  %from = arith.constant -7 : index
  %to = arith.constant 5 : index
  %c8 = arith.constant 8 : index
  %0 = call @sums(%from, %to) : (index, index) -> index
  %1 = arith.index_cast %0 : index to i64
  %2 = call @odd_product(%c8) : (index) -> i64
  %3 = arith.addi %1, %2 : i64
  return %3 : i64
}
