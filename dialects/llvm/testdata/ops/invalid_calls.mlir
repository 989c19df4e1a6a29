llvm.func @f() {
  // expected-error @below {{not defined}}
  llvm.call @missing() : () -> ()
  llvm.return
}

// -----

llvm.mlir.global @g() : i32
llvm.func @f(%i: i32) {
  // expected-error @below {{not an LLVM function}}
  llvm.call @g() : () -> ()
  llvm.return
}

// -----

llvm.func @f(%i: i32) {
  // expected-error @below {{a pointer to one}}
  llvm.call %i() : i32, () -> ()
  llvm.return
}

// -----

llvm.func @g()
llvm.func @f(%i: i32) {
  // expected-error @below {{passes 1 arguments}}
  llvm.call @g(%i) : (i32) -> ()
  llvm.return
}

// -----

llvm.func @g(i64)
llvm.func @f(%i: i32) {
  // expected-error @below {{passes i32 as argument 0}}
  llvm.call @g(%i) : (i32) -> ()
  llvm.return
}

// -----

llvm.func @g() -> i32
llvm.func @f(%i: i32) {
  // expected-error @below {{the callee returns i32}}
  llvm.call @g() : () -> ()
  llvm.return
}

// -----

llvm.func @g(...)
llvm.func @f(%i: i32) {
  // expected-error @below {{needs 'vararg(type)'}}
  llvm.call @g() : () -> ()
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @below {{not variadic}}
  llvm.call %p() vararg(!llvm.func<void ()>) : !llvm.ptr, () -> ()
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @below {{passes 0 arguments}}
  llvm.call %p() vararg(!llvm.func<void (i32, ...)>) : !llvm.ptr, () -> ()
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @below {{not void}}
  %r = llvm.call %p() : !llvm.ptr, () -> !llvm.void
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{2 operands but 1 types}}
  llvm.call %p() ["a"(%i, %i : i32)] : !llvm.ptr, () -> ()
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @below {{1 operand bundles but 0 tags}}
  "llvm.call"(%p) <{op_bundle_sizes = array<i32: 0>, operandSegmentSizes = array<i32: 1, 0>}> : (!llvm.ptr) -> ()
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @below {{not a string}}
  "llvm.call"(%p) <{op_bundle_sizes = array<i32: 0>, op_bundle_tags = [1], operandSegmentSizes = array<i32: 1, 0>}> : (!llvm.ptr) -> ()
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @below {{starts with 'llvm.'}}
  llvm.call_intrinsic "sqrt"() : () -> ()
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @below {{'musttail'}}
  llvm.inline_asm tail_call_kind = <musttail> "", "" : () -> ()
  llvm.return
}

// -----

#sub = #llvm.di_subprogram<name = "f">
llvm.func @f() {
  llvm.call @f() : () -> () loc(unknown)
  llvm.return
} loc(fused<#sub>["a.c":1:1])
// expected-error @unknown {{needs a location}}

// -----

llvm.func @f(%p: !llvm.ptr) attributes {personality = @f} {
  // expected-error @below {{starts with 'llvm.landingpad'}}
  llvm.invoke %p() to ^next unwind ^next : !llvm.ptr, () -> ()
^next:
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @below {{a personality}}
  %e = llvm.landingpad cleanup : i32
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) attributes {personality = @f} {
  // expected-error @below {{a clause or 'cleanup'}}
  %e = llvm.landingpad : i32
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) attributes {personality = @f} {
  // expected-error @below {{clause 0 must be}}
  %e = llvm.landingpad (catch %p : !llvm.ptr) : i32
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) attributes {personality = @f} {
  %e = llvm.landingpad cleanup : i32
  // expected-error @below {{those before it}}
  llvm.resume %p : !llvm.ptr
}
