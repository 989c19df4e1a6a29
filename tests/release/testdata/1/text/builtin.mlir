module @library attributes {demo.version = 2 : i32} {
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i64):
    %0 = builtin.unrealized_conversion_cast %arg0 : i64 to index
    "sample.end"() : () -> ()
  }) : () -> ()
}
