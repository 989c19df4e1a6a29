func.func @valid(%c: i1) {
  cf.cond_br %c weights([0, 1]), ^a, ^a
^a:
  return
}

// -----
func.func @f(%x: i32) {
  // expected-error @below {{has a flag of type i32, but cases of type i8}}
  "cf.switch"(%x)[^a, ^a] <{case_operand_segments = array<i32: 0>, case_values = dense<1> : vector<1xi8>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^a:
  return
}

// -----
func.func @f(%x: i32) {
  // expected-error @below {{has 2 case values for 1 case destinations}}
  "cf.switch"(%x)[^a, ^a] <{case_operand_segments = array<i32: 0>, case_values = dense<1> : vector<2xi32>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^a:
  return
}

// -----
func.func @f(%x: f32) {
  // expected-error @below {{needs a flag that is an integer}}
  cf.switch %x : f32, [default: ^a]
^a:
  return
}

// -----
func.func @f(%c: i1) {
  // expected-error @below {{needs 2 branch weights, not 3}}
  cf.cond_br %c weights([1, 2, 3]), ^a, ^a
^a:
  return
}

// -----
func.func @f(%c: i1) {
  // expected-error @below {{all zero}}
  cf.cond_br %c weights([0, 0]), ^a, ^a
^a:
  return
}
