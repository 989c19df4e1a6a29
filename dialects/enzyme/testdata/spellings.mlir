// Each spelling that Enzyme has had is read, and printed in one way.

func.func private @f(f64) -> f64

// CHECK-LABEL: @requests
func.func @requests(%x: f64, %xs: tensor<4xf64>) {
  // CHECK: enzyme.autodiff @f(%arg0, %arg0) <{activity = [#enzyme.activity<enzyme_active>], ret_activity = [#enzyme.activity<enzyme_activenoneed>], strong_zero = true}> :
  %0 = enzyme.autodiff @f(%x, %x) <activity = [#enzyme.activity<enzyme_active>], ret_activity = [#enzyme.activity<enzyme_activenoneed>], strong_zero = true> : (f64, f64) -> f64
  // CHECK: enzyme.jacobian @f(%arg0) <{activity = [#enzyme.activity<enzyme_active>], ret_activity = [#enzyme.activity<enzyme_active>], width = 1 : i64}> :
  %1 = enzyme.jacobian @f(%x) {activity = [#enzyme<activity enzyme_out>], ret_activity = [#enzyme<activity enzyme_active>], width = 1} : (f64) -> f64
  // CHECK: enzyme.batch @f(%arg1) <{batch_shape = array<i64: 4>}> :
  %2 = enzyme.batch @f(%xs) <batch_shape = [4]> : (tensor<4xf64>) -> tensor<4xf64>
  // CHECK: } <{activity = [#enzyme.activity<enzyme_dup>], fn = "f", ret_activity = [#enzyme.activity<enzyme_dupnoneed>]}> attributes {note} : (f64, f64) -> f64
  %3 = enzyme.fwddiff_region(%x, %x) {
  ^bb0(%a: f64):
    enzyme.yield %a : f64
  } attributes {activity = [#enzyme<activity enzyme_dup>], fn = "f", note, ret_activity = [#enzyme<activity enzyme_dupnoneed>]} : (f64, f64) -> f64
  // CHECK: } <{activity = [], ret_activity = []}> attributes {note} : () -> ()
  enzyme.autodiff_region() {
    enzyme.yield
  } <{activity = [], ret_activity = []}> {note} : () -> ()
  return
}

// CHECK: a = #enzyme.type_tree<{-1: pointer {0: f32, 4: integer}}>, b = #enzyme.type_tree<>, c = #enzyme.type_tree<bf16>
func.func private @typed() attributes {a = #enzyme.type_tree<{-1: pointer {4: integer, 0: f32}}>, b = #enzyme.type_tree<>, c = #enzyme.type_tree<bf16>}

// -----

// expected-error @below {{'enzyme.batch' has no property 'shape'}}
enzyme.batch @f() <shape = [4]> : () -> ()

// -----

// expected-error @below {{the offsets of a type tree must differ}}
func.func private @typed() attributes {a = #enzyme.type_tree<{0: f32, 0: f64}>}

// -----

// expected-error @below {{needs a reverse of type () -> f64}}
enzyme.custom_reverse_rule @rule {
  enzyme.custom_reverse_rule.augmented_primal (%x: f64) {
    enzyme.yield
  }
  enzyme.custom_reverse_rule.reverse () {
    enzyme.yield
  }
  enzyme.yield
} attributes {activity = [#enzyme.activity<enzyme_active>], ret_activity = [], function_type = (f64) -> ()}

// -----

// expected-error @below {{as a symbol or a list of them}}
func.func private @f() attributes {enzyme.custom_rule = "rule"}

// -----

func.func @f(%m: memref<4xf64>) {
  // expected-error @below {{has 0 indices for a memref of rank 1}}
  %x = enzyme.load %m[] ([4]) : memref<4xf64>
  return
}
