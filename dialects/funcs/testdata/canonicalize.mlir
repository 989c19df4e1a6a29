// RUN: --canonicalize

// CHECK-LABEL: @direct
// CHECK-NEXT: %0 = call @direct(%arg0) : (i32) -> i32
// CHECK-NEXT: return %0
func.func @direct(%x: i32) -> i32 {
  %f = constant @direct : (i32) -> i32
  %r = call_indirect %f(%x) : (i32) -> i32
  return %r : i32
}
