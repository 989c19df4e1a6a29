func.func @f(%t: tensor<?xf32>, %n: index) {
  // expected-error @below {{takes no sizes when it copies}}
  %0 = bufferization.alloc_tensor(%n) copy(%t) : tensor<?xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>, %m: memref<4xf32>) {
  // expected-error @below {{must say 'writable'}}
  bufferization.materialize_in_destination %t in %m : (tensor<4xf32>, memref<4xf32>) -> ()
  return
}

// -----

func.func @f(%m: memref<4xf32>, %c: i1) {
  // expected-error @below {{has 2 conditions for 1 memrefs}}
  bufferization.dealloc (%m : memref<4xf32>) if (%c, %c)
  return
}

// -----

// expected-error @below {{must be true or false}}
func.func @f(%t: tensor<4xf32> {bufferization.writable = 2}) {
  return
}
