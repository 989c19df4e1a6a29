func.func @valid(%x: i32) -> i32 {
  return %x : i32
}

// -----
func.func @f(%x: i32) -> f32 {
  // expected-error @below {{returns (i32), but @f returns (f32)}}
  return %x : i32
}

// -----
func.func @f() {
  // expected-error @below {{refers to @g, which is not defined}}
  call @g() : () -> ()
  return
}

// -----
// expected-note @below {{it is defined here}}
module @g {}
func.func @f() {
  // expected-error @below {{refers to @g, which is not a func.func}}
  call @g() : () -> ()
  return
}

// -----
func.func @f(%x: i32) {
  // expected-error @below {{passes (), but @f takes (i32)}}
  call @f() : () -> ()
  return
}

// -----
func.func @f() {
  // expected-error @below {{expects (i1), but @f returns ()}}
  %r = call @f() : () -> i1
  return
}

// -----
func.func @f() {
  // expected-error @below {{has the type (i1) -> (), but @f has the type () -> ()}}
  %r = constant @f : (i1) -> ()
  return
}

// -----
func.func @f(%g: (i32) -> (), %x: f32) {
  // expected-error @below {{the callee's argument types}}
  "func.call_indirect"(%g, %x) : ((i32) -> (), f32) -> ()
  return
}

// -----
// expected-error @below {{public}}
func.func @declared()
