// RUN: --convert-enzyme-to-memref
func.func @f() {
  // expected-error @below {{cannot be lowered to memrefs: run --enzyme first, and replace every placeholder}}
  %x = enzyme.placeholder : f64
  // expected-error @below {{cannot be lowered, as no memref holds tensor<2xf64>}}
  %cell = "enzyme.init"() : () -> !enzyme.Gradient<tensor<2xf64>>
  return
}
