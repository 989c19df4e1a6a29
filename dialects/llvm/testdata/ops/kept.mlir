// RUN: gomlir opt --keep-unknown-syntax %s | FileCheck %s

// What is kept as text may be all that a reference to it asks for.

// CHECK-COUNT-2: other.op
// CHECK: llvm.mlir.global_ctors ctors = [@kept]
// CHECK: llvm.mlir.global_dtors dtors = [@kept]
// CHECK: llvm.mlir.ifunc external @chosen
// CHECK: llvm.dso_local_equivalent @kept
// CHECK: llvm.blockaddress <function = @kept
llvm.comdat @group {
  other.op
  llvm.comdat_selector @any any
}
llvm.func @kept() -> !llvm.ptr {
  %p = other.op : !llvm.ptr
  llvm.br ^tagged
^tagged:
  llvm.blocktag <id = 0>
  llvm.return %p : !llvm.ptr
}
llvm.mlir.global_ctors ctors = [@kept], priorities = [0 : i32], data = [#llvm.zero]
llvm.mlir.global_dtors dtors = [@kept], priorities = [0 : i32], data = [#llvm.zero]
llvm.mlir.ifunc external @chosen : !llvm.func<void ()>, !llvm.ptr @kept
llvm.func @user() comdat(@group::@any) {
  %0 = llvm.dso_local_equivalent @kept : !llvm.ptr
  %1 = llvm.blockaddress <function = @kept, tag = <id = 0>> : !llvm.ptr
  llvm.return
}
