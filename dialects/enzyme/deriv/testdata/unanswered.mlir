// RUN: --enzyme --allow-unregistered-dialect
#active = #enzyme.activity<enzyme_active>
func.func @f(%x: f64) -> f64 {
  return %x : f64
}
func.func @main(%x: f64, %given: !enzyme.Tape, %m: memref<f64>) -> !enzyme.Tape {
  // expected-error @below {{must give its tape to exactly one enzyme.autodiff_split_mode.reverse}}
  %y, %tape = enzyme.autodiff_split_mode.primal @f(%x) <{activity = [#active], ret_activity = [#active]}> : (f64) -> (f64, !enzyme.Tape)
  // expected-error @below {{must take its tape straight from an enzyme.autodiff_split_mode.primal}}
  %dx = enzyme.autodiff_split_mode.reverse @f(%x, %given) <{activity = [#active], ret_activity = [#active]}> : (f64, !enzyme.Tape) -> f64
  // expected-error @below {{is seq_cst}}
  %old = enzyme.atomic_rmw addf %x, %m[] seq_cst : (f64, memref<f64>) -> f64
  return %tape : !enzyme.Tape
}

// -----

"demo.func"() {sym_name = "f"} : () -> ()
func.func @main() {
  // expected-error @below {{refers to @f, which is no function that gomlir can read}}
  enzyme.jacobian @f() <{activity = [], ret_activity = []}> : () -> ()
  return
}

// -----

"demo.func"() {sym_name = "f", uses = [@main]} : () -> ()
// expected-note @below {{which is being differentiated}}
func.func @caller(%x: f64) -> f64 {
  // expected-error @below {{the call of @f is active, but has no rule for forward mode}}
  %y = call @f(%x) : (f64) -> f64
  return %y : f64
}
func.func @main(%x: f64) -> f64 {
  // expected-note @below {{the derivative is asked for here}}
  %dy = enzyme.fwddiff @caller(%x, %x) <{
    activity = [#enzyme.activity<enzyme_dup>], ret_activity = [#enzyme.activity<enzyme_dupnoneed>]
  }> : (f64, f64) -> f64
  return %dy : f64
}
