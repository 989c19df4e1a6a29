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

// CHECK-LABEL: @attribute_named_like_a_property_of_call
// CHECK: llvm.invoke {{.*}} {TailCallKind = 1 : i8, fastmathFlags}
llvm.func @attribute_named_like_a_property_of_call(%f: !llvm.ptr) attributes {personality = @attribute_named_like_a_property_of_call} {
  llvm.invoke %f() to ^next unwind ^pad {TailCallKind = 1 : i8, fastmathFlags} : !llvm.ptr, () -> ()
^next:
  llvm.return
^pad:
  %0 = llvm.landingpad cleanup : i32
  llvm.return
}
