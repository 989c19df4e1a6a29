// RUN: --lower-to-llvm

// CHECK: llvm.func @main
// clang -O1 exits: 37
func.func @main() -> i32 {
  %a = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %vague = tensor.cast %a : tensor<2x2xi32> to tensor<?x?xi32>
  %square = func.call @square(%vague) : (tensor<?x?xi32>) -> tensor<?x?xi32>
  %row = tensor.extract_slice %square[1, 0] [1, 2] [1, 1] : tensor<?x?xi32> to tensor<2xi32>
  %zero = arith.constant dense<0> : tensor<i32>
  %sum = linalg.reduce { arith.addi } ins(%row : tensor<2xi32>) outs(%zero : tensor<i32>) dimensions = [0]
  %r = tensor.extract %sum[] : tensor<i32>
  return %r : i32
}

func.func private @square(%a: tensor<?x?xi32>) -> tensor<?x?xi32> {
  %zeros = arith.subi %a, %a : tensor<?x?xi32>
  %r = linalg.matmul ins(%a, %a : tensor<?x?xi32>, tensor<?x?xi32>) outs(%zeros : tensor<?x?xi32>) -> tensor<?x?xi32>
  return %r : tensor<?x?xi32>
}

// -----

// clang -O1 exits: 26
func.func @main() -> i32 {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %nine = arith.constant 9 : i32
  %t = arith.constant dense<[2, 3, 13, 7]> : tensor<4xi32>
  %front = vector.transfer_read %t[%c0], %nine : tensor<4xi32>, vector<2xi32>
  %changed = vector.transfer_write %front, %t[%c2] : vector<2xi32>, tensor<4xi32>
  %new = tensor.extract %changed[%c2] : tensor<4xi32>
  %old = tensor.extract %t[%c2] : tensor<4xi32>
  %r = arith.muli %new, %old : i32
  return %r : i32
}

// -----

// Vectors stand for no indices in arithmetic.
// clang -O1 exits: 14
func.func @main() -> i32 {
  %c1 = arith.constant 1 : index
  %t = arith.constant dense<[3, 7]> : tensor<2xindex>
  %twice = func.call @twice(%t) : (tensor<2xindex>) -> tensor<2xindex>
  %x = tensor.extract %twice[%c1] : tensor<2xindex>
  %r = arith.index_cast %x : index to i32
  return %r : i32
}

func.func @twice(%t: tensor<2xindex>) -> tensor<2xindex> {
  %r = arith.addi %t, %t : tensor<2xindex>
  return %r : tensor<2xindex>
}

// -----

// clang -O1 exits: 5
func.func @main() -> i32 {
  %r = arith.constant 5 : i32
  return %r : i32
}

func.func @only_in_the_signature(%empty: tensor<0xf32>, %pairs: tensor<2xcomplex<f32>>, %any: tensor<?xf32>) {
  return
}

// -----

// clang -O1 exits: 17
func.func @main() -> i32 {
  %c1 = arith.constant 1 : index
  %one = arith.constant 1 : i32
  %t = tensor.splat %one[%c1] : tensor<?xi32>
  cf.br ^loop(%t : tensor<?xi32>)
^loop(%old: tensor<?xi32>):
  %c0 = arith.constant 0 : index
  %limit = arith.constant 9 : i32
  %twice = arith.addi %old, %old : tensor<?xi32>
  %x = tensor.extract %twice[%c0] : tensor<?xi32>
  %more = arith.cmpi slt, %x, %limit : i32
  cf.cond_br %more, ^loop(%twice : tensor<?xi32>), ^end
^end:
  %sum = arith.addi %twice, %t : tensor<?xi32>
  %r = tensor.extract %sum[%c0] : tensor<?xi32>
  return %r : i32
}

// -----

// CHECK: llvm.func @main
// clang -O1 exits: 12
func.func @main() -> i32 {
  %c1 = arith.constant 1 : index
  %a = arith.constant dense<[1, 3]> : tensor<2xi32>
  %f = func.constant @double : (tensor<2xi32>) -> tensor<2xi32>
  %r = func.call @twice(%f, %a) : ((tensor<2xi32>) -> tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %x = tensor.extract %r[%c1] : tensor<2xi32>
  return %x : i32
}

func.func private @twice(%f: (tensor<2xi32>) -> tensor<2xi32>, %a: tensor<2xi32>) -> tensor<2xi32> {
  %once = func.call_indirect %f(%a) : (tensor<2xi32>) -> tensor<2xi32>
  %r = func.call_indirect %f(%once) : (tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

func.func private @double(%a: tensor<2xi32>) -> tensor<2xi32> {
  %r = arith.addi %a, %a : tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// CHECK: llvm.func @main
// clang -O1 exits: 6
func.func @main() -> i32 {
  %a = arith.constant dense<[1, 3, 5]> : tensor<3xi32>
  %tail = tensor.extract_slice %a[1] [2] [1] : tensor<3xi32> to tensor<2xi32>
  %any = tensor.cast %tail : tensor<2xi32> to tensor<*xi32>
  %r = func.call @at_rank(%any) : (tensor<*xi32>) -> i32
  return %r : i32
}

func.func private @at_rank(%any: tensor<*xi32>) -> i32 {
  %rank = tensor.rank %any : tensor<*xi32>
  %row = tensor.cast %any : tensor<*xi32> to tensor<?xi32>
  %x = tensor.extract %row[%rank] : tensor<?xi32>
  %n = arith.index_cast %rank : index to i32
  %r = arith.addi %x, %n : i32
  return %r : i32
}
