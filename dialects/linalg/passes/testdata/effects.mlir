// RUN: --inline --cse --loop-invariant-code-motion

// CHECK-LABEL: @writes_each_round
// gives: 2, 16
func.func @writes_each_round() -> (i8, i8) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %two = arith.constant 2 : i8
  %m = memref.alloc() : memref<i8>
  linalg.fill ins(%two : i8) outs(%m : memref<i8>)
  %before = memref.load %m[] : memref<i8>
  scf.for %i = %c0 to %c3 step %c1 {
    func.call @double(%m) : (memref<i8>) -> ()
  }
  %after = memref.load %m[] : memref<i8>
  return %before, %after : i8, i8
}

func.func private @double(%m: memref<i8>) {
  linalg.add ins(%m, %m : memref<i8>, memref<i8>) outs(%m : memref<i8>)
  return
}

// -----

// Neither the division by zero nor the sizes that disagree may leave a loop that never runs.
// gives: [1, 0], [1, 0]
func.func @never_runs() -> (tensor<2xi8>, tensor<2xi8>) {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %long = tensor.empty(%c3) : tensor<?xi8>
  %r:2 = func.call @guarded(%c0, %long) {no_inline} : (index, tensor<?xi8>) -> (tensor<2xi8>, tensor<2xi8>)
  return %r#0, %r#1 : tensor<2xi8>, tensor<2xi8>
}

// CHECK-LABEL: func.func @guarded
// CHECK: scf.for
// CHECK: linalg.div
// CHECK: linalg.copy
func.func @guarded(%rounds: index, %long: tensor<?xi8>) -> (tensor<2xi8>, tensor<2xi8>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = arith.constant dense<[1, 0]> : tensor<2xi8>
  %r:2 = scf.for %i = %c0 to %rounds step %c1 iter_args(%x = %a, %y = %a) -> (tensor<2xi8>, tensor<2xi8>) {
    %q = linalg.div ins(%a, %a : tensor<2xi8>, tensor<2xi8>) outs(%a : tensor<2xi8>) -> tensor<2xi8>
    %c = linalg.copy ins(%long : tensor<?xi8>) outs(%a : tensor<2xi8>) -> tensor<2xi8>
    scf.yield %q, %c : tensor<2xi8>, tensor<2xi8>
  }
  return %r#0, %r#1 : tensor<2xi8>, tensor<2xi8>
}
