module {
  func.func @first(%arg0: i32, %arg1: f32) -> i32 {
    return %arg0 : i32
  }
}
// -----
module {
  func.func @same(%arg0: f32) -> f32 {
    return %arg0 : f32
  }
}
// -----
module {
  func.func @again(%arg0: i32) -> f32 {
    %0 = call @again(%arg0) : (i32) -> f32
    return %0 : f32
  }
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: (i32) -> f32, %arg1: i32):
    %0 = func.call_indirect %arg0(%arg1) : (i32) -> f32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  func.func @self() {
    %f = constant @self : () -> ()
    return
  }
}
