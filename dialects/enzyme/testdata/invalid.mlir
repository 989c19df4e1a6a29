#active = #enzyme.activity<enzyme_active>
#dup = #enzyme.activity<enzyme_dup>
#seed = #enzyme.activity<enzyme_activenoneed>
func.func private @f(f64) -> f64
func.func private @count(i32) -> f64
func.func private @sum(memref<4xf64>) -> f64
func.func @requests(%x: f64, %n: i32, %m: memref<4xf64>, %v: tensor<3xf64>) {
  // expected-error @below {{has 1 inputs, but its activities call for 2 (argument #0: f64, the seed of result #0: f64)}}
  %0 = enzyme.autodiff @f(%x) <{activity = [#active], ret_activity = [#seed]}> : (f64) -> f64
  // expected-error @below {{expects output #0 to be the derivative by argument #0, of type f64, but it has type f32}}
  %1 = enzyme.autodiff @f(%x, %x) <{activity = [#active], ret_activity = [#seed]}> : (f64, f64) -> f32
  // expected-error @below {{the function has 1 arguments, but there are 2 activities for them}}
  %2 = enzyme.autodiff @f(%x, %x) <{activity = [#active, #active], ret_activity = [#seed]}> : (f64, f64) -> f64
  // expected-error @below {{argument #0, of type i32, cannot be active: it holds no real numbers}}
  %3 = enzyme.autodiff @count(%n, %x) <{activity = [#active], ret_activity = [#seed]}> : (i32, f64) -> i32
  // expected-error @below {{cannot be active: memory wants dup or const}}
  enzyme.autodiff @sum(%m, %x) <{activity = [#active], ret_activity = [#seed]}> : (memref<4xf64>, f64) -> ()
  // expected-error @below {{cannot be dup: reverse mode wants active or const}}
  enzyme.autodiff @f(%x, %x, %x) <{activity = [#dup], ret_activity = [#seed]}> : (f64, f64, f64) -> ()
  // expected-error @below {{cannot be active: forward mode wants dup or const}}
  %4 = enzyme.fwddiff @f(%x, %x) <{activity = [#active], ret_activity = [#dup]}> : (f64, f64) -> f64
  // expected-error @below {{expects input #1 to be the shadow of argument #0, of type tensor<2xf64>}}
  %5:2 = enzyme.fwddiff @f(%x, %v) <{activity = [#dup], ret_activity = [#dup], width = 2}> : (f64, tensor<3xf64>) -> (f64, tensor<2xf64>)
  // expected-error @below {{refers to @missing, which is no function}}
  enzyme.fwddiff @missing() <{activity = [], ret_activity = []}> : () -> ()
  // expected-error @below {{takes only const arguments and results, and active ones that are floats}}
  enzyme.jacobian @sum(%m, %m) <{activity = [#dup], ret_activity = [#seed]}> : (memref<4xf64>, memref<4xf64>) -> ()
  // expected-error @below {{expects tensor<4xf64>, but has tensor<3xf64>}}
  %6 = enzyme.batch @f(%v) <{batch_shape = array<i64: 4>}> : (tensor<3xf64>) -> tensor<4xf64>
  return
}

// -----

func.func @others(%x: f64, %m: memref<4xf64>, %v: tensor<3xf64>, %tape: !enzyme.Cache<f32>) {
  // expected-error @below {{has the index 3, which is outside tensor<3xf64>}}
  %0 = enzyme.extract %v[3] : (tensor<3xf64>) -> f64
  // expected-error @below {{expects tensor<1xf64>, but has tensor<2xf64>}}
  %1 = enzyme.concat(%x) : (f64) -> tensor<2xf64>
  // expected-error @below {{takes a value, not memory}}
  %2 = enzyme.ignore_derivatives %m : memref<4xf64> -> memref<4xf64>
  // expected-error @below {{the element type of 'cache'}}
  "enzyme.push"(%tape, %x) : (!enzyme.Cache<f32>, f64) -> ()
  return
}
