func.func @f(%a: i32) {
  // expected-error @below {{a float}}
  %r = math.sqrt %a : i32
  return
}

// -----

func.func @f(%a: vector<2xf32>, %n: i32) {
  // expected-error @below {{the same shape}}
  %r = math.fpowi %a, %n : vector<2xf32>, i32
  return
}
