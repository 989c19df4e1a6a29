func.func @f(%x: f64, %n: index) -> f64 {
  %y = arith.mulf %x, %x : f64
  return %y : f64
}
func.func @slope(%x: f64, %n: index, %seed: f64) -> f64 {
  %dx = enzyme.autodiff @f(%x, %n, %seed) <{
    activity = [#enzyme.activity<enzyme_active>, #enzyme.activity<enzyme_const>],
    ret_activity = [#enzyme.activity<enzyme_activenoneed>]
  }> : (f64, index, f64) -> f64
  return %dx : f64
}
