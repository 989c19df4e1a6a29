// RUN: --enzyme-batch

func.func private @ramp(%x: tensor<2xf64>) -> tensor<2xf64> {
  %steps = arith.constant dense<[1.0, 10.0]> : tensor<2xf64>
  %y = arith.mulf %x, %steps : tensor<2xf64>
  return %y : tensor<2xf64>
}

func.func private @clamped(%x: tensor<2xf64>, %limit: f64) -> (tensor<2xf64>, f64) {
  %zero = arith.constant 0.0 : f64
  %y = call @ramp(%x) : (tensor<2xf64>) -> tensor<2xf64>
  %below = arith.cmpf olt, %limit, %zero : f64
  %z = arith.select %below, %zero, %limit : f64
  return %y, %z : tensor<2xf64>, f64
}

// A scalar that chooses between tensors would have the wrong shape, so this runs in a loop.
func.func private @choose(%first: i1, %x: tensor<2xf64>, %y: tensor<2xf64>) -> tensor<2xf64> {
  %z = arith.select %first, %x, %y : tensor<2xf64>
  return %z : tensor<2xf64>
}

// CHECK-LABEL: @expect_batches
// CHECK: call @batched_clamped(
// CHECK: scf.for
// CHECK: call @choose(
func.func @expect_batches() -> (tensor<2x2xf64>, tensor<2x2xf64>) {
  %xs = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf64>
  %limit = arith.constant 7.0 : f64
  %ys, %limits = enzyme.batch @clamped(%xs, %limit) <{batch_shape = array<i64: 2>}> : (tensor<2x2xf64>, f64) -> (tensor<2x2xf64>, tensor<2xf64>)
  %firsts = arith.constant dense<[false, true]> : tensor<2xi1>
  %got = enzyme.batch @choose(%firsts, %ys, %limits) <{batch_shape = array<i64: 2>}> : (tensor<2xi1>, tensor<2x2xf64>, tensor<2xf64>) -> tensor<2x2xf64>
  %want = arith.constant dense<[[7.0, 7.0], [3.0, 40.0]]> : tensor<2x2xf64>
  return %got, %want : tensor<2x2xf64>, tensor<2x2xf64>
}

// CHECK-LABEL: func.func private @batched_clamped(%arg0: tensor<2x2xf64>, %arg1: tensor<2xf64>)
// CHECK: arith.constant dense<0.000000e+00> : tensor<2xf64>
// CHECK: call @batched_ramp(%arg0)
// CHECK: arith.select {{.*}} : tensor<2xi1>, tensor<2xf64>
