// RUN: toy-opt --canonicalize %s | FileCheck %s

// CHECK-LABEL: func.func @constants
// CHECK-NEXT:    %[[SUM:.*]] = toy.constant -56 : i8
// CHECK-NEXT:    return %[[SUM]]
func.func @constants() -> i8 {
  %hundred = toy.constant 100 : i8
  %sum = toy.add %hundred, %hundred : i8
  return %sum : i8
}

// CHECK-LABEL: func.func @zero_on_the_left
// CHECK-NEXT:    return %arg0
func.func @zero_on_the_left(%x: i32) -> i32 {
  %zero = toy.constant 0 : i32
  %sum = toy.add %zero, %x : i32
  return %sum : i32
}

// CHECK-LABEL: func.func @once
// CHECK-NEXT:    %[[TWICE:.*]] = toy.scale %arg0 by 2 : i32
// CHECK-NEXT:    return %[[TWICE]]
func.func @once(%x: i32) -> i32 {
  %r = toy.repeat 1 times from %x : i32 {
  ^bb0(%y: i32):
    %twice = toy.add %y, %y : i32
    toy.yield %twice : i32
  }
  return %r : i32
}

// CHECK-LABEL: func.func @never
// CHECK-NEXT:    %[[LOW:.*]] = toy.constant 1 : i32
// CHECK-NEXT:    return %[[LOW]]
func.func @never() -> i32 {
  %die = toy.start : !toy.counter<1 to 6>
  %last = toy.repeat 0 times from %die : !toy.counter<1 to 6> {
  ^bb0(%now: !toy.counter<1 to 6>):
    %next = toy.next %now : !toy.counter<1 to 6>
    toy.yield %next : !toy.counter<1 to 6>
  }
  %n = toy.read %last : !toy.counter<1 to 6>
  return %n : i32
}
