// RUN: --sccp

// CHECK-LABEL: @regions
// CHECK: %[[TWO:.*]] = arith.constant 2
// CHECK-NOT: scf.if
// CHECK: return %[[TWO]]
func.func @regions(%any: i32) -> i32 {
  %true = arith.constant true
  %r = scf.if %true -> i32 {
    %two = arith.constant 2 : i32
    scf.yield %two : i32
  } else {
    scf.yield %any : i32
  }
  return %r : i32
}

// -----

// CHECK-LABEL: @agreed
// CHECK: return %c3_i32
func.func private @agreed(%x: i32) -> i32 { return %x : i32 }
// CHECK-LABEL: @disputed
// CHECK: return %arg0
func.func private @disputed(%x: i32) -> i32 { return %x : i32 }
// CHECK-LABEL: @public
// CHECK: return %arg0
func.func @public(%x: i32) -> i32 { return %x : i32 }

func.func @caller() -> (i32, i32, i32) {
  %3 = arith.constant 3 : i32
  %4 = arith.constant 4 : i32
  %a = call @agreed(%3) : (i32) -> i32
  %b = call @disputed(%3) : (i32) -> i32
  %c = call @disputed(%4) : (i32) -> i32
  %d = call @public(%a) : (i32) -> i32
  return %a, %b, %d : i32, i32, i32
}
