// RUN: --canonicalize

// CHECK-LABEL: @known_sizes
// CHECK: scf.for {{.*}} -> (tensor<4xf32>)
func.func @known_sizes(%t: tensor<4xf32>, %x: f32, %m: index, %n: index) -> tensor<?xf32> {
  %vague = tensor.cast %t : tensor<4xf32> to tensor<?xf32>
  %r = scf.for %i = %m to %n step %n iter_args(%a = %vague) -> tensor<?xf32> {
    %b = tensor.insert %x into %a[%i] : tensor<?xf32>
    scf.yield %b : tensor<?xf32>
  }
  return %r : tensor<?xf32>
}

// CHECK-LABEL: @shared
// CHECK: shared_outs(%arg4 = %arg0) -> (tensor<4xf32>)
// CHECK: return %{{.*}}, %arg1, %c4
func.func @shared(%t: tensor<4xf32>, %u: tensor<1xf32>, %n: index) -> (tensor<?xf32>, tensor<1xf32>, index) {
  %c0 = arith.constant 0 : index
  %vague = tensor.cast %t : tensor<4xf32> to tensor<?xf32>
  %r:2 = scf.forall (%i) in (%n) shared_outs(%a = %vague, %b = %u) -> (tensor<?xf32>, tensor<1xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %u into %a[%i] [1] [1] : tensor<1xf32> into tensor<?xf32>
    }
  }
  %size = tensor.dim %r#0, %c0 : tensor<?xf32>
  return %r#0, %r#1, %size : tensor<?xf32>, tensor<1xf32>, index
}

// CHECK-LABEL: @one_thread
// CHECK-NEXT: tensor.insert_slice %arg1 into %arg0[2] [1] [1]
func.func @one_thread(%t: tensor<4xf32>, %u: tensor<1xf32>) -> tensor<4xf32> {
  %r = scf.forall (%i) = (2) to (3) step (1) shared_outs(%a = %t) -> tensor<4xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %u into %a[%i] [1] [1] : tensor<1xf32> into tensor<4xf32>
    }
  }
  return %r : tensor<4xf32>
}
