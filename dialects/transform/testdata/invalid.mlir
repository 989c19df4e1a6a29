// RUN: opt --split-input-file --verify-diagnostics

// expected-error @below {{must be in a module that has the attribute 'transform.with_named_sequence'}}
transform.named_sequence @lost() {
  transform.yield
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @f(%op: !transform.any_op {transform.readonly}) {
    // expected-error @below {{consumes argument 0 of its sequence}}
    transform.structured.vectorize %op : !transform.any_op
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @f(%op: !transform.any_op) {
    // expected-error @below {{makes 2 loops, so it needs as many results for them, not 1}}
    %tile, %loop = transform.structured.tile_using_for %op tile_sizes [2, 0, 2] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @f(%op: !transform.any_op) {
    // expected-error @below {{needs either 'num_threads' or 'tile_sizes'}}
    %tile, %loop = transform.structured.tile_using_forall %op : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @f(%op: !transform.any_op) {
    // expected-error @below {{does not fit the type of @f}}
    transform.include @f failures(propagate) () : () -> ()
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @f(%op: !transform.any_op) -> !transform.any_op {
    // expected-error @below {{must yield (!transform.any_op)}}
    transform.yield
  }
}
