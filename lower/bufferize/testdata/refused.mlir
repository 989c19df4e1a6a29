// RUN: opt %s --one-shot-bufferize=bufferize-function-boundaries --allow-unregistered-dialect

func.func @f(%t: tensor<2xi8>) {
  // expected-error @below {{has no rule for bufferization}}
  "other.use"(%t) : (tensor<2xi8>) -> ()
  return
}

// -----

// expected-error @below {{for which there is no memref}}
func.func @f(%t: tensor<*xi8>) -> tensor<*xi8> {
  return %t : tensor<*xi8>
}

// -----

func.func private @writes(tensor<*xi8>)

func.func @f(%t: tensor<*xi8>) {
  // expected-error @below {{copy a tensor without a rank}}
  call @writes(%t) : (tensor<*xi8>) -> ()
  return
}

// -----

func.func @f(%x: i8) -> tensor<i8> {
  %t = tensor.from_elements %x : tensor<i8>
  "other.jump"()[^next] : () -> ()
^next:
  // expected-error @below {{or of another block}}
  return %t : tensor<i8>
}

// -----

// expected-error @below {{for which there is no memref}}
func.func private @f() -> tensor<*xi8>

// -----

func.func private @writes(tensor<i8>)

func.func @f() -> ((tensor<i8>) -> ()) {
  // expected-error @below {{may write to its tensors}}
  %f = func.constant @writes : (tensor<i8>) -> ()
  return %f : (tensor<i8>) -> ()
}

// -----

func.func @f(%t: tensor<2xi8>, %out: tensor<2xi8>) -> tensor<2xi8> {
  // expected-error @below {{cannot write to its destination}}
  %r = bufferization.materialize_in_destination %t in %out : (tensor<2xi8>, tensor<2xi8>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}

// -----

func.func @f(%t: tensor<i8>) -> i8 {
  // expected-error @below {{that nothing frees}}
  %lost = bufferization.to_buffer %t : tensor<i8> to memref<i8>
  %freed = bufferization.to_buffer %t : tensor<i8> to memref<i8>
  cf.br ^next(%freed : memref<i8>)
^next(%passed: memref<i8>):
  memref.dealloc %passed : memref<i8>
  %x = memref.load %lost[] : memref<i8>
  return %x : i8
}

// -----

func.func @f(%t: tensor<i8>) {
  %freed = bufferization.to_buffer %t : tensor<i8> to memref<i8>
  cf.br ^next(%freed : memref<i8>)
^next(%passed: memref<i8>):
  memref.dealloc %passed : memref<i8>
  return
}
