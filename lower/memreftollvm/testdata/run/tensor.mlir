// Gives 45: 5 is doubled three times, and an index of 5 is added.
func.func private @doubled(%t: tensor<2x2xf64>, %times: index) -> tensor<2x2xf64> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %two = arith.constant 2.0 : f64
  %twos = tensor.splat %two : tensor<2x2xf64>
  %r = scf.for %i = %c0 to %times step %c1 iter_args(%each = %t) -> tensor<2x2xf64> {
    %next = arith.mulf %each, %twos : tensor<2x2xf64>
    scf.yield %next : tensor<2x2xf64>
  }
  return %r : tensor<2x2xf64>
}

func.func private @pick(%row: index, %x: f64) -> i64 {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %c5 = arith.constant 5 : index
  %start = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf64>
  %changed = tensor.insert %x into %start[%row, %c0] : tensor<2x2xf64>
  %big = call @doubled(%changed, %c3) : (tensor<2x2xf64>, index) -> tensor<2x2xf64>
  %element = tensor.extract %big[%row, %c0] : tensor<2x2xf64>
  %pair = tensor.from_elements %c3, %c5 : tensor<2xindex>
  %second = tensor.extract %pair[%row] : tensor<2xindex>
  %blank = tensor.empty() : tensor<index>
  %filled = tensor.insert %second into %blank[] : tensor<index>
  %five = tensor.extract %filled[] : tensor<index>
  %a = arith.fptosi %element : f64 to i64
  %b = arith.index_cast %five : index to i64
  %sum = arith.addi %a, %b : i64
  return %sum : i64
}

func.func @main() -> i64 {
  %c1 = arith.constant 1 : index
  %five = arith.constant 5.0 : f64
  %0 = call @pick(%c1, %five) : (index, f64) -> i64
  return %0 : i64
}
