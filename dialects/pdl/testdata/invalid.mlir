// RUN: gomlir opt %s --split-input-file --verify-diagnostics

pdl.pattern : benefit(1) {
  %t = type : i32
  // expected-error @+1 {{nothing there can bind it}}
  %x = operand
  %op = operation
  rewrite %op with "f"
}

// -----

pdl.pattern : benefit(1) {
  %t = type : i32
  // expected-error @+1 {{a value or a type, but not both}}
  %a = attribute : %t = 1
  %op = operation
  rewrite %op with "f"
}

// -----

pdl.pattern : benefit(1) {
  %t = type : i32
  // expected-error @+1 {{needs an argument}}
  "pdl.apply_native_constraint"() <{name = "f"}> : () -> ()
  %op = operation
  rewrite %op with "f"
}

// -----

pdl.pattern : benefit(1) {
  %t = type : i32
  // expected-error @+1 {{cannot give an op}}
  %o = apply_native_constraint "f"(%t : !pdl.type) : !pdl.operation
  %op = operation
  rewrite %op with "f"
}

// -----

pdl.pattern : benefit(1) {
  %v = operand
  %op = operation (%v : !pdl.value)
  rewrite %op {
    %t = type
    // expected-error @+1 {{needs a value in a rewrite}}
    %a = attribute
  }
}

// -----

pdl.pattern : benefit(1) {
  %v = operand
  %op = operation (%v : !pdl.value)
  rewrite %op {
    %t = type
    // expected-error @+1 {{needs the name of an op in a rewrite}}
    %new = operation
  }
}

// -----

pdl.pattern : benefit(1) {
  %v = operand
  %op = operation (%v : !pdl.value)
  rewrite %op {
    %t = type
    // expected-error @+1 {{needs result types, since 'arith.extsi' cannot infer them}}
    %new = operation "arith.extsi"
  }
}

// -----

pdl.pattern : benefit(1) {
  %v = operand
  %op = operation (%v : !pdl.value)
  rewrite %op {
    %t = type
    // expected-error @+1 {{needs result type #0 to be given or matched}}
    %new = operation "arith.extsi" -> (%t : !pdl.type)
  }
}

// -----

pdl.pattern : benefit(1) {
  %v = operand
  %op = operation (%v : !pdl.value)
  rewrite %op {
    %t = type
    // expected-error @+1 {{cannot have !pdl.value in a range of !pdl.type}}
    %r = range %t, %v : !pdl.type, !pdl.value
  }
}

// -----

pdl.pattern : benefit(1) {
  %v = operand
  %op = operation (%v : !pdl.value)
  rewrite %op {
    %t = type
    // expected-error @+1 {{an op or values to replace with, but not both}}
    replace %op with(%v : !pdl.value) %op
  }
}

// -----

pdl.pattern : benefit(1) {
  %v = operand
  %op = operation (%v : !pdl.value)
  rewrite %op {
    %t = type
    // expected-error @+1 {{needs an argument or a result}}
    apply_native_rewrite "f"
  }
}

// -----

// expected-error @+1 {{must match at least one op}}
pdl.pattern : benefit(1) {
  rewrite with "f"
}

// -----

// expected-error @+1 {{must match ops that are connected}}
pdl.pattern : benefit(1) {
  %a = operation "a.a"
  // expected-note @+1 {{this stands apart}}
  %b = operation "b.b"
  rewrite %a with "f"(%b : !pdl.operation)
}

// -----

pdl.pattern : benefit(1) {
  %op = operation
  // expected-error @+1 {{needs the name of a native rewrite, or a body}}
  rewrite %op
}
