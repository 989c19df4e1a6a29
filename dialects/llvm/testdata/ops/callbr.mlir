// RUN: gomlir opt --mlir-print-op-generic %s | gomlir opt --canonicalize | FileCheck %s

// CHECK: %0 = llvm.callbr has_side_effects "text", "=r,r,!i,!i"(%arg0) to ^bb1 [^bb2(%arg0 : i32), ^bb2(%arg1 : i32)] {is_align_stack} : (i32) -> i32
// CHECK: llvm.callbr "", ""() to ^bb2(%0 : i32) [] : () -> ()
llvm.func @jumps(%x: i32, %y: i32) -> i32 {
  %r = llvm.callbr has_side_effects "text", "=r,r,!i,!i"(%x) to ^next [^end(%x : i32), ^end(%y : i32)] {is_align_stack} : (i32) -> i32
^next:
  llvm.callbr "", ""() to ^end(%r : i32) [] : () -> ()
^end(%z: i32):
  llvm.return %z : i32
}
