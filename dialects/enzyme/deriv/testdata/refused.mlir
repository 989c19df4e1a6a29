// RUN: --enzyme --allow-unregistered-dialect

func.func private @mystery(f64) -> f64
func.func @inner(%x: f64) -> f64 {
  // expected-error @below {{the call of @mystery is active, but has no rule for reverse mode: supply the callee's body, register a rule}}
  %y = call @mystery(%x) : (f64) -> f64
  return %y : f64
}
// expected-note @below {{in @outer, which is being differentiated}}
// expected-note @below {{in @outer, which is being differentiated}}
func.func @outer(%x: f64) -> f64 {
  // expected-note @below {{in @inner, called from here}}
  %y = call @inner(%x) : (f64) -> f64
  // expected-error @below {{'demo.op' is active, but has no rule for reverse mode: give it one with autodiff.Define}}
  %z = "demo.op"(%y) : (f64) -> f64
  return %z : f64
}
func.func @main(%x: f64) {
  // expected-note @below {{the derivative is asked for here}}
  // expected-note @below {{the derivative is asked for here}}
  %dx = enzyme.autodiff @outer(%x, %x) <{activity = [#enzyme.activity<enzyme_active>], ret_activity = [#enzyme.activity<enzyme_activenoneed>]}> : (f64, f64) -> f64
  return
}

// -----

// expected-note @below {{which is being differentiated}}
func.func @bits(%x: f64) -> f64 {
  %mask = arith.constant 255 : i64
  %n = arith.bitcast %x : f64 to i64
  // expected-error @below {{'arith.xori' works on the bits of an active float}}
  %m = arith.xori %n, %mask : i64
  %y = arith.bitcast %m : i64 to f64
  return %y : f64
}
func.func @main(%x: f64) {
  // expected-note @below {{asked for here}}
  %dy = enzyme.fwddiff @bits(%x, %x) <{activity = [#enzyme.activity<enzyme_dup>], ret_activity = [#enzyme.activity<enzyme_dupnoneed>]}> : (f64, f64) -> f64
  return
}

// -----

func.func @itself(%x: f64) -> f64 {
  // expected-error @below {{this request is inside the function that it differentiates}}
  %dy = enzyme.fwddiff @itself(%x, %x) <{activity = [#enzyme.activity<enzyme_dup>], ret_activity = [#enzyme.activity<enzyme_dupnoneed>]}> : (f64, f64) -> f64
  return %dy : f64
}

// -----

func.func private @tick()
// expected-note @below {{which is being differentiated}}
func.func @noisy(%x: f64, %n: index) -> f64 {
  %c1 = arith.constant 1 : index
  // expected-error @below {{this loop cannot be checkpointed, as 'func.call' in it may not do the same when it runs again}}
  %y = scf.for %i = %c1 to %n step %c1 iter_args(%p = %x) -> f64 {
    func.call @tick() : () -> ()
    %q = arith.mulf %p, %p : f64
    scf.yield %q : f64
  } {enzyme.enable_checkpointing = true}
  return %y : f64
}
func.func @main(%x: f64, %n: index) {
  // expected-note @below {{asked for here}}
  %dx = enzyme.autodiff @noisy(%x, %n, %x) <{
    activity = [#enzyme.activity<enzyme_active>, #enzyme.activity<enzyme_const>], ret_activity = [#enzyme.activity<enzyme_activenoneed>]
  }> : (f64, index, f64) -> f64
  return
}

// -----

llvm.func @__enzyme_autodiff(!llvm.ptr, ...)
// expected-note @below {{which is being differentiated}}
llvm.func @copy(%to: !llvm.ptr, %from: !llvm.ptr, %n: i64) {
  // expected-error @below {{cannot tell which of the bytes that 'llvm.intr.memcpy' writes are floats}}
  "llvm.intr.memcpy"(%to, %from, %n) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  llvm.return
}
llvm.func @main(%p: !llvm.ptr, %n: i64) {
  %f = llvm.mlir.addressof @copy : !llvm.ptr
  // expected-note @below {{asked for here}}
  llvm.call @__enzyme_autodiff(%f, %p, %p, %p, %p, %n) vararg(!llvm.func<void (ptr, ...)>) : (!llvm.ptr, !llvm.ptr, !llvm.ptr, !llvm.ptr, !llvm.ptr, i64) -> ()
  // expected-error @below {{needs 2 values for argument #1 of @copy, which is dup}}
  llvm.call @__enzyme_autodiff(%f, %p, %p, %p) vararg(!llvm.func<void (ptr, ...)>) : (!llvm.ptr, !llvm.ptr, !llvm.ptr, !llvm.ptr) -> ()
  // expected-error @below {{needs a function as its first argument}}
  llvm.call @__enzyme_autodiff(%p) vararg(!llvm.func<void (ptr, ...)>) : (!llvm.ptr) -> ()
  llvm.return
}
