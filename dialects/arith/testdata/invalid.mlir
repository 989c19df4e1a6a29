func.func @f() {
  // expected-error @below {{must give signless integers}}
  %r = arith.constant 1 : ui8
  return
}

// -----

func.func @f() {
  // expected-error @below {{must have an integer, a float or elements}}
  %r = arith.constant "one" : i32
  return
}

// -----

func.func @f() {
  // expected-error @below {{the same value in every element}}
  %r = arith.constant dense<[1, 2]> : vector<[2]xi8>
  return
}

// -----

func.func @f(%a: f32) {
  // expected-error @below {{a signless integer or index}}
  %r = arith.addi %a, %a : f32
  return
}

// -----

func.func @f(%a: i32) {
  // expected-error @below {{the result must be wider}}
  %r = arith.extsi %a : i32 to i32
  return
}

// -----

func.func @f(%a: f16) {
  // expected-error @below {{the result must be narrower}}
  %r = arith.truncf %a : f16 to bf16
  return
}

// -----

func.func @f(%a: i32) {
  // expected-error @below {{their widths differ}}
  %r = arith.bitcast %a : i32 to f64
  return
}

// -----

func.func @f(%a: i32) {
  // expected-error @below {{exactly one must be index}}
  %r = arith.index_cast %a : i32 to i64
  return
}

// -----

func.func @f(%a: tensor<?xi8>) {
  // expected-error @below {{their shapes differ}}
  %r = arith.extui %a : tensor<?xi8> to tensor<4xi32>
  return
}

// -----

func.func @f(%c: tensor<?xi1>, %a: tensor<2xf32>) {
  // expected-error @below {{needs a condition that is i1 or has the shape}}
  %r = arith.select %c, %a, %a : tensor<?xi1>, tensor<2xf32>
  return
}

// -----

func.func @f(%c: i1) {
  // expected-error @below {{takes 3 operands, not 2}}
  %r = arith.select %c, %c : i1
  return
}
