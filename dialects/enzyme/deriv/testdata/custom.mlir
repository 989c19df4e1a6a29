// Each function whose name starts with "expect" returns what it computes, and then what that should be.
#active = #enzyme.activity<enzyme_active>
#dup = #enzyme.activity<enzyme_dup>
#const = #enzyme.activity<enzyme_const>
#seed = #enzyme.activity<enzyme_activenoneed>

// Neither rule is the true derivative, to show which was used.
func.func private @times(%a: f64, %b: f64) -> f64 attributes {enzyme.custom_rule = [@by_both, @by_second]} {
  %y = arith.mulf %a, %b : f64
  return %y : f64
}

enzyme.custom_reverse_rule @by_both {
  %cache = "enzyme.init"() : () -> !enzyme.Cache<f64>
  enzyme.custom_reverse_rule.augmented_primal (%a: f64, %b: f64) -> f64 {
    "enzyme.push"(%cache, %a) : (!enzyme.Cache<f64>, f64) -> ()
    "enzyme.push"(%cache, %b) : (!enzyme.Cache<f64>, f64) -> ()
    %y = func.call @times(%a, %b) : (f64, f64) -> f64
    enzyme.yield %y : f64
  }
  enzyme.custom_reverse_rule.reverse (%dy: f64) -> (f64, f64) {
    %b = "enzyme.pop"(%cache) : (!enzyme.Cache<f64>) -> f64
    %a = "enzyme.pop"(%cache) : (!enzyme.Cache<f64>) -> f64
    %da = arith.mulf %dy, %b : f64
    enzyme.yield %da, %a : f64, f64
  }
  enzyme.yield
} attributes {activity = [#active, #active], ret_activity = [#active], function_type = (f64, f64) -> f64}

enzyme.custom_reverse_rule @by_second {
  %hundred = arith.constant 100.0 : f64
  enzyme.custom_reverse_rule.augmented_primal (%a: f64, %b: f64) -> f64 {
    %y = arith.mulf %a, %b : f64
    enzyme.yield %y : f64
  }
  enzyme.custom_reverse_rule.reverse (%dy: f64) -> f64 {
    enzyme.yield %hundred : f64
  }
  enzyme.yield
} <{activity = [#const, #active], ret_activity = [#active], function_type = (f64, f64) -> f64}>

func.func @cube(%x: f64, %n: index) -> f64 {
  %c1 = arith.constant 1 : index
  %three = arith.constant 3.0 : f64
  %y = scf.for %i = %c1 to %n step %c1 iter_args(%p = %x) -> f64 {
    %q = func.call @times(%p, %x) : (f64, f64) -> f64
    scf.yield %q : f64
  }
  %z = call @times(%three, %x) : (f64, f64) -> f64
  %sum = arith.addf %y, %z : f64
  return %sum : f64
}

func.func @expect_rules() -> (tensor<4xf64>, tensor<4xf64>) {
  %one = arith.constant 1.0 : f64
  %x = arith.constant 2.0 : f64
  %n = arith.constant 3 : index
  %y, %dx = enzyme.autodiff @cube(%x, %n, %one) <{activity = [#active, #const], ret_activity = [#active]}> : (f64, index, f64) -> (f64, f64)
  %d:2 = enzyme.autodiff @times(%one, %x, %x) <{activity = [#active, #active], ret_activity = [#seed]}> : (f64, f64, f64) -> (f64, f64)
  %got = enzyme.concat(%y, %dx, %d#0, %d#1) : (f64, f64, f64, f64) -> tensor<4xf64>
  %want = arith.constant dense<[14.0, 110.0, 4.0, 1.0]> : tensor<4xf64>
  return %got, %want : tensor<4xf64>, tensor<4xf64>
}

func.func private @read(memref<f64>) -> f64 attributes {enzyme.custom_rule = @read_rule}

enzyme.custom_reverse_rule @read_rule {
  %cache = "enzyme.init"() : () -> !enzyme.Cache<memref<f64>>
  enzyme.custom_reverse_rule.augmented_primal (%m: memref<f64>, %shadow: memref<f64>) -> f64 {
    "enzyme.push"(%cache, %shadow) : (!enzyme.Cache<memref<f64>>, memref<f64>) -> ()
    %x = memref.load %m[] : memref<f64>
    enzyme.yield %x : f64
  }
  enzyme.custom_reverse_rule.reverse (%dy: f64) {
    %shadow = "enzyme.pop"(%cache) : (!enzyme.Cache<memref<f64>>) -> memref<f64>
    %old = memref.atomic_rmw addf %dy, %shadow[] : (f64, memref<f64>) -> f64
    enzyme.yield
  }
  enzyme.yield
} attributes {activity = [#dup], ret_activity = [#active], function_type = (memref<f64>) -> f64}

func.func private @through_memory(%x: f64) -> f64 {
  %m = memref.alloca() : memref<f64>
  memref.store %x, %m[] : memref<f64>
  %y = call @read(%m) : (memref<f64>) -> f64
  %z = arith.mulf %y, %y : f64
  return %z : f64
}

func.func @expect_memory() -> (f64, f64) {
  %x = arith.constant 3.0 : f64
  %got = enzyme.autodiff @through_memory(%x, %x) <{activity = [#active], ret_activity = [#seed]}> : (f64, f64) -> f64
  %want = arith.constant 18.0 : f64
  return %got, %want : f64, f64
}
