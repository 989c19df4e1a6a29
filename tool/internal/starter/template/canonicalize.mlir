// RUN: NAME-opt --canonicalize %s | FileCheck %s

// CHECK-LABEL: func.func @constants
// CHECK-NEXT:    %[[SUM:.*]] = NAME.constant 5 : i32
// CHECK-NEXT:    return %[[SUM]]
func.func @constants() -> i32 {
  %two = NAME.constant 2 : i32
  %three = NAME.constant 3 : i32
  %sum = NAME.add %two, %three : i32
  return %sum : i32
}

// CHECK-LABEL: func.func @twice
// CHECK-NEXT:    NAME.shift %arg0 by 1 : i32
func.func @twice(%x: i32) -> i32 {
  %sum = NAME.add %x, %x : i32
  return %sum : i32
}
