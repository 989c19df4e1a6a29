// RUN: opt %s --one-shot-bufferize=bufferize-function-boundaries --allow-unregistered-dialect

func.func @f(%t: tensor<2xi8>) {
  // expected-error @below {{has no rule for bufferization}}
  "other.use"(%t) : (tensor<2xi8>) -> ()
  return
}

// -----

// expected-error @below {{for which there is no memref}}
func.func @f(%t: tensor<*xi8>) {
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

// expected-error @below {{has no body}}
func.func private @f() -> tensor<i8>

// -----

func.func @f(%t: tensor<2xi8>, %out: tensor<2xi8>) -> tensor<2xi8> {
  // expected-error @below {{cannot write to its destination}}
  %r = bufferization.materialize_in_destination %t in %out : (tensor<2xi8>, tensor<2xi8>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}
