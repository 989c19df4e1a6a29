func.func @f() {
  // expected-error @below {{needs two numbers of type f32}}
  %r = complex.constant [1.0 : f32] : complex<f32>
  return
}

// -----

func.func @f() {
  // expected-error @below {{needs two numbers of type f32}}
  %r = complex.constant [1.0, 2.0] : complex<f32>
  return
}

// -----

func.func @f(%a: i32) {
  // expected-error @below {{their widths differ}}
  %r = complex.bitcast %a : i32 to complex<f32>
  return
}

// -----

func.func @f(%a: i32) {
  // expected-error @below {{must convert between a complex number and}}
  %r = complex.bitcast %a : i32 to f32
  return
}

// -----

// expected-error @below {{must be floats, not i32}}
module attributes {demo.z = #complex.number<:i32 1, 2>} {}
