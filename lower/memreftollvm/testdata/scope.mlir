// RUN: opt %s --allow-unregistered-dialect --finalize-memref-to-llvm

// A block without a terminator cannot become several.
// CHECK: memref.alloca_scope
"some.graph"() ({
  memref.alloca_scope {
    "some.op"() : () -> ()
  }
}) : () -> ()
