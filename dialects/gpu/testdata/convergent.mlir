// RUN: gomlir opt %s --cse --loop-invariant-code-motion --canonicalize | FileCheck %s

// Only some lanes take the branch, so its first active lane is another. Within one block they are the same.
// CHECK-LABEL: @branch
// CHECK-NEXT: %[[ALL:.*]] = gpu.subgroup_broadcast
// CHECK-NEXT: scf.if
// CHECK-NEXT: %[[SOME:.*]] = gpu.subgroup_broadcast
// CHECK-NEXT: gpu.printf "", %[[ALL]], %[[SOME]], %[[SOME]]
func.func @branch(%x: i32, %c: i1) {
  %all = gpu.subgroup_broadcast %x, first_active_lane : i32
  scf.if %c {
    %some = gpu.subgroup_broadcast %x, first_active_lane : i32
    %same = gpu.subgroup_broadcast %x, first_active_lane : i32
    gpu.printf "", %all, %some, %same : i32, i32, i32
  }
  return
}

// Lanes leave the loop at different times. An op whose result is unused still goes.
// CHECK-LABEL: @loop
// CHECK-NOT: gpu.
// CHECK: scf.for
// CHECK-NEXT: gpu.shuffle xor
// CHECK-NEXT: gpu.rotate
// CHECK-NEXT: gpu.subgroup_broadcast
// CHECK-NEXT: gpu.printf
func.func @loop(%x: i32, %n: index) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  scf.for %i = %zero to %n step %one {
    %a, %p = gpu.shuffle xor %x, %x, %x : i32
    %b, %q = gpu.rotate %x, 1, 4 : i32
    %c = gpu.subgroup_broadcast %x, specific_lane %x : i32
    %unused, %r = gpu.shuffle up %x, %x, %x : i32
    gpu.printf "", %a, %b, %c : i32, i32, i32
  }
  return
}

// After the loop each lane has the broadcast of its own last round.
// CHECK-LABEL: @after_loop
// CHECK-COUNT-2: gpu.subgroup_broadcast
// CHECK-NEXT: return
func.func @after_loop(%x: i32) -> i32 {
  cf.br ^round
^round:
  %first = gpu.subgroup_broadcast %x, first_active_lane : i32
  %done = arith.cmpi eq, %first, %x : i32
  cf.cond_br %done, ^end, ^round
^end:
  %shared = gpu.subgroup_broadcast %first, first_active_lane : i32
  %again = gpu.subgroup_broadcast %shared, first_active_lane : i32
  return %again : i32
}
