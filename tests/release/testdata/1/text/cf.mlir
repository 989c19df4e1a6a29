module {
  "sample.scope"() ({
  ^bb0(%arg0: i1):
    cf.assert %arg0, "index out of range"
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i32):
    cf.br ^bb1(%arg0 : i32)
  ^bb1(%0: i32):  // pred: ^bb0
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i1, %arg1: i32, %arg2: i32):
    cf.cond_br %arg0, ^bb1(%arg1 : i32), ^bb1(%arg2 : i32)
  ^bb1(%0: i32):  // 2 preds: ^bb0, ^bb0
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i32, %arg1: f32, %arg2: f32):
    cf.switch %arg0 : i32, [
      default: ^bb1(%arg1 : f32),
      7: ^bb1(%arg2 : f32)
    ]
  ^bb1(%0: f32):  // 2 preds: ^bb0, ^bb0
    "sample.end"() : () -> ()
  }) : () -> ()
}
