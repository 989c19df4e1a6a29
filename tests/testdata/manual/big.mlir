func.func @f(%x: i32, %t: tensor<?xi32>, %i: index) -> i32 {
  %element = tensor.extract %t[%i] : tensor<?xi32>
  %sum = arith.addi %x, %element : i32
  return %sum : i32
}
