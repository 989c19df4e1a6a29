// RUN: gomlir opt %s --mlir-print-op-generic | gomlir opt | FileCheck %s

// CHECK: !llvm.struct<"list", (i32, array<0 x struct<"list">>)>
llvm.func @recursive(!llvm.struct<"list", (i32, !llvm.array<0 x !llvm.struct<"list">>)>)

// CHECK: !llvm.target<"spirv.Image", !llvm.ptr, 1, 0>
llvm.func @target(!llvm.target<"spirv.Image", ptr, 1, 0>)

// CHECK-LABEL: @cases
llvm.func @cases(%byte: i8, %wide: i128) {
  // CHECK: -1: ^bb1
  llvm.switch %byte : i8, ^next [255: ^next]
^next:
  // CHECK: 18446744073709551617: ^bb2
  llvm.switch %wide : i128, ^end [18446744073709551617: ^end]
^end:
  // CHECK: llvm.add %arg0, %arg0 overflow<nsw, nuw> : i8
  %r = "llvm.add"(%byte, %byte) <{overflowFlags = #llvm.overflow<nuw, nsw>}> : (i8, i8) -> i8
  llvm.return
}
