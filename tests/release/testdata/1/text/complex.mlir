module {
  "sample.scope"() ({
  ^bb0(%arg0: complex<f32>, %arg1: complex<f32>):
    %0 = complex.add %arg0, %arg1 : complex<f32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: complex<f32>, %arg1: complex<f32>):
    %0 = complex.sub %arg0, %arg1 : complex<f32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: complex<f32>, %arg1: complex<f32>):
    %0 = complex.mul %arg0, %arg1 : complex<f32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: complex<f32>, %arg1: complex<f32>):
    %0 = complex.div %arg0, %arg1 : complex<f32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: complex<f32>, %arg1: complex<f32>):
    %0 = complex.pow %arg0, %arg1 : complex<f32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: complex<f32>, %arg1: complex<f32>):
    %0 = complex.atan2 %arg0, %arg1 : complex<f32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: complex<f32>):
    %0 = complex.conj %arg0 : complex<f32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: complex<f32>):
    %0 = complex.cos %arg0 : complex<f32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: complex<f32>):
    %0 = complex.exp %arg0 : complex<f32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: complex<f32>):
    %0 = complex.expm1 %arg0 : complex<f32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: complex<f32>):
    %0 = complex.log %arg0 : complex<f32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: complex<f32>):
    %0 = complex.log1p %arg0 : complex<f32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: complex<f32>):
    %0 = complex.neg %arg0 : complex<f32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: complex<f32>):
    %0 = complex.rsqrt %arg0 : complex<f32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: complex<f32>):
    %0 = complex.sign %arg0 : complex<f32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: complex<f32>):
    %0 = complex.sin %arg0 : complex<f32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: complex<f32>):
    %0 = complex.sqrt %arg0 : complex<f32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: complex<f32>):
    %0 = complex.tan %arg0 : complex<f32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: complex<f32>):
    %0 = complex.tanh %arg0 : complex<f32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: complex<f32>):
    %0 = complex.abs %arg0 : complex<f32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: complex<f32>):
    %0 = complex.angle %arg0 : complex<f32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: complex<f32>):
    %0 = complex.re %arg0 : complex<f32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: complex<f32>):
    %0 = complex.im %arg0 : complex<f32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: complex<f32>, %arg1: complex<f32>):
    %0 = complex.eq %arg0, %arg1 : complex<f32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: complex<f32>, %arg1: complex<f32>):
    %0 = complex.neq %arg0, %arg1 : complex<f32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: complex<f32>, %arg1: i32):
    %0 = complex.powi %arg0, %arg1 : complex<f32>, i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32, %arg1: f32):
    %0 = complex.create %arg0, %arg1 : complex<f32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  %cst = complex.constant [0.000000e+00, 1.000000e+00] : complex<f64>
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: complex<f32>):
    %0 = complex.bitcast %arg0 : complex<f32> to i64
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module attributes {sample.value = #complex.number<:f64 1.000000e+00, 2.000000e+00> : complex<f64>} {
}
