module {
  "sample.scope"() ({
  ^bb0(%arg0: f64):
    %0 = "enzyme.broadcast"(%arg0) <{shape = array<i64: 2>}> : (f64) -> tensor<2xf64>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f64, %arg1: f64):
    %0 = enzyme.concat(%arg0, %arg1) : (f64, f64) -> tensor<2xf64>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: tensor<2xf64>):
    %0 = enzyme.extract %arg0[1] : (tensor<2xf64>) -> f64
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f64, %arg1: f64):
    %0 = enzyme.autodiff_region(%arg0, %arg1) {
    ^bb0(%arg2: f64):
      enzyme.yield %arg2 : f64
    } <{activity = [#enzyme.activity<enzyme_active>], ret_activity = [#enzyme.activity<enzyme_activenoneed>]}> : (f64, f64) -> f64
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f64, %arg1: f64):
    %0 = enzyme.fwddiff_region(%arg0, %arg1) {
    ^bb0(%arg2: f64):
      enzyme.yield %arg2 : f64
    } <{activity = [#enzyme.activity<enzyme_dup>], ret_activity = [#enzyme.activity<enzyme_dupnoneed>]}> : (f64, f64) -> f64
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f64):
    %0 = enzyme.ignore_derivatives %arg0 : f64 -> f64
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  %0 = "enzyme.init"() : () -> !enzyme.Cache<f64>
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: !enzyme.Cache<f64>):
    "enzyme.free"(%arg0) : (!enzyme.Cache<f64>) -> ()
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: !enzyme.Cache<f64>, %arg1: f64):
    "enzyme.push"(%arg0, %arg1) : (!enzyme.Cache<f64>, f64) -> ()
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: !enzyme.Cache<f64>):
    %0 = "enzyme.pop"(%arg0) : (!enzyme.Cache<f64>) -> f64
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: !enzyme.Gradient<f64>):
    %0 = "enzyme.get"(%arg0) : (!enzyme.Gradient<f64>) -> f64
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: !enzyme.Gradient<f64>, %arg1: f64):
    "enzyme.set"(%arg0, %arg1) : (!enzyme.Gradient<f64>, f64) -> ()
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: memref<?xf64>):
    enzyme.fill_zero %arg0 : memref<?xf64>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  %0 = enzyme.placeholder : f64
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: index, %arg1: index):
    %0 = enzyme.binomial_progress %arg0, %arg1 : index
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module attributes {sample.value = !enzyme.Cache<f64>} {
}
// -----
module attributes {sample.value = !enzyme.Gradient<f64>} {
}
