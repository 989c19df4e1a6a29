// RUN: gomlir translate --mlir-to-llvmir %s 2>&1 | FileCheck %s

// CHECK: warning: 'llvm.load' op has the attribute 'llvm.unknown'

// CHECK-LABEL: define i8 @detour
// CHECK: switch i8 %v1, label %bb1 [
// CHECK-NEXT: i8 1, label %bb1
// CHECK-NEXT: i8 2, label %bb0.2
// CHECK: bb0.2:
// CHECK-NEXT: br label %bb1
// CHECK: phi i8 [ %v1, %bb0 ], [ %v1, %bb0 ], [ %v2, %bb0.2 ]
llvm.func @detour(%a: i8, %b: i8) -> i8 {
  llvm.switch %a : i8, ^end(%a : i8) [1: ^end(%a : i8), 2: ^end(%b : i8)]
^end(%r: i8):
  llvm.return %r : i8
}

// CHECK-LABEL: define void @kept
// CHECK: load i8, ptr %v1, !noundef ![[EMPTY:[0-9]+]], !range ![[RANGE:[0-9]+]]
// CHECK: call void @kept(ptr %v1) #0
// CHECK: attributes #0 = { nobuiltin }
// CHECK: ![[RANGE]] = !{i8 0, i8 2}
llvm.func @kept(%p: !llvm.ptr) {
  %x = llvm.load %p {llvm.noundef, llvm.range = #llvm.constant_range<i8, 0, 2>, llvm.unknown} : !llvm.ptr -> i8
  llvm.call @kept(%p) {llvm.nobuiltin} : (!llvm.ptr) -> ()
  llvm.return
}
