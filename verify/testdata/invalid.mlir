// RUN: --allow-unregistered-dialect

func.func @before_its_definition() {
  // expected-error @below {{operand #0 is not defined on every path}}
  "x.use"(%late) : (i32) -> ()
  // expected-note @below {{it is defined here}}
  %late = arith.constant 1 : i32
  return
}

// -----

func.func @from_one_arm(%c: i1) -> i32 {
  cf.cond_br %c, ^arm, ^end
^arm:
  // expected-note @below {{it is defined here}}
  %x = arith.constant 1 : i32
  cf.br ^end
^end:
  // expected-error @below {{not defined on every path}}
  return %x : i32
}

// -----

func.func @unreachable_code_has_no_order() {
  return
^dead:
  %x = arith.addi %x, %x : i32
  return
}

// -----

func.func @independent_errors(%x: i32, %f: f32) {
  // expected-error @below {{needs 2 operands, not 1}}
  %0 = "arith.addi"(%x) : (i32) -> i32
  // expected-error @below {{operand #0 ('lhs') must be}}
  %1 = "arith.addi"(%f, %f) : (f32, f32) -> f32
  // expected-error @below {{needs the property 'predicate'}}
  %2 = "arith.cmpi"(%x, %x) : (i32, i32) -> i1
  // expected-error @below {{ends its block, but is no terminator}}
  %3 = arith.addi %x, %x : i32
}

// -----

func.func @branches(%x: i32, %c: i1) {
  // expected-error @below {{passes i32 to argument #0 of successor #0, which has type i64}}
  cf.br ^next(%x : i32)
^next(%y: i64):
  // expected-error @below {{adds up to 2, but must cover 1 operand}}
  "cf.cond_br"(%c)[^end, ^end] <{operandSegmentSizes = array<i32: 1, 1, 0>}> : (i1) -> ()
^end:
  return
}

// -----

// expected-error @below {{entry block that is the target of a branch}}
"x.op"() ({
^entry:
  // expected-note @below {{the branch is here}}
  cf.br ^entry
}) : () -> ()

// -----

// expected-note @below {{the first definition is here}}
func.func private @twice()
// expected-error @below {{defines the symbol 'twice' a second time}}
func.func private @twice()

func.func @caller() {
  // expected-error @below {{missing}}
  call @missing() : () -> ()
  return
}

// -----

func.func @region_edges(%c: i1, %x: i32) {
  // expected-error @below {{passes (i32) from region #0 to its results, where (i64) is expected}}
  %0 = scf.execute_region -> i64 {
    // expected-note @below {{the values come from here}}
    scf.yield %x : i32
  }
  return
}

// -----

// expected-error @below {{takes (i32), but its entry block takes ()}}
"func.func"() <{function_type = (i32) -> (), sym_name = "f"}> ({
  func.return
}) : () -> ()
