// Each function whose name starts with "expect" returns what it computes, and then what that should be.
#active = #enzyme.activity<enzyme_active>
#dup = #enzyme.activity<enzyme_dup>
#const = #enzyme.activity<enzyme_const>
#seed = #enzyme.activity<enzyme_activenoneed>
#tangent = #enzyme.activity<enzyme_dupnoneed>

func.func @power(%x: f64, %n: index) -> f64 {
  %c1 = arith.constant 1 : index
  %y = scf.for %i = %c1 to %n step %c1 iter_args(%p = %x) -> f64 {
    %q = arith.mulf %p, %x : f64
    scf.yield %q : f64
  }
  return %y : f64
}

// Each seed is the result, and the two tapes are in use at once.
func.func @expect_split() -> (tensor<2xf64>, tensor<2xf64>) {
  %x = arith.constant 2.0 : f64
  %n = arith.constant 3 : index
  %y, %first = enzyme.autodiff_split_mode.primal @power(%x, %n) <{activity = [#active, #const], ret_activity = [#active]}> : (f64, index) -> (f64, !enzyme.Tape)
  %z, %second = enzyme.autodiff_split_mode.primal @power(%y, %n) <{activity = [#active, #const], ret_activity = [#active]}> : (f64, index) -> (f64, !enzyme.Tape)
  %dx = enzyme.autodiff_split_mode.reverse @power(%y, %first) <{activity = [#active, #const], ret_activity = [#active]}> : (f64, !enzyme.Tape) -> f64
  %dy = enzyme.autodiff_split_mode.reverse @power(%z, %second) <{activity = [#active, #const], ret_activity = [#active]}> : (f64, !enzyme.Tape) -> f64
  %got = enzyme.concat(%dx, %dy) : (f64, f64) -> tensor<2xf64>
  %want = arith.constant dense<[96.0, 98304.0]> : tensor<2xf64>
  return %got, %want : tensor<2xf64>, tensor<2xf64>
}

func.func @accesses(%x: f64) -> f64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = memref.alloca() : memref<2xf64>
  enzyme.store %x, %m[%c1] ([2]) : memref<2xf64>
  %once = enzyme.atomic_rmw addf %x, %m[%c1] monotonic fastmath<fast> : (f64, memref<2xf64>) -> f64
  %twice = enzyme.affine_atomic_rmw addf %x, %m, (affine_map<(d0) -> (d0 + 1)>)[%c0] : (f64, memref<2xf64>) -> f64
  %thrice = enzyme.load %m[%c1] ([2]) : memref<2xf64>
  %y = arith.mulf %twice, %thrice : f64
  return %y : f64
}

func.func @expect_accesses() -> (tensor<2xf64>, tensor<2xf64>) {
  %x = arith.constant 2.0 : f64
  %y, %dx = enzyme.autodiff @accesses(%x, %x) <{activity = [#active], ret_activity = [#active]}> : (f64, f64) -> (f64, f64)
  %got = enzyme.concat(%y, %dx) : (f64, f64) -> tensor<2xf64>
  %want = arith.constant dense<[24.0, 48.0]> : tensor<2xf64>
  return %got, %want : tensor<2xf64>, tensor<2xf64>
}
