// RUN: --sccp

llvm.func weak @replaceable() -> i32 {
  %0 = llvm.mlir.constant(0 : i32) : i32
  llvm.return %0 : i32
}

llvm.mlir.global internal @g(0 : i32) : i32

// CHECK-LABEL: @copied
// CHECK: llvm.store %{{.*}}, %arg0
llvm.func internal @copied(%p: !llvm.ptr {llvm.byval = i32}) attributes {sym_visibility = "private"} {
  %0 = llvm.mlir.constant(1 : i32) : i32
  llvm.store %0, %p : i32, !llvm.ptr
  llvm.return
}

// CHECK-LABEL: @caller
// CHECK: %[[R:.*]] = llvm.call @replaceable
// CHECK: llvm.return %[[R]]
llvm.func @caller() -> i32 {
  %g = llvm.mlir.addressof @g : !llvm.ptr
  llvm.call @copied(%g) : (!llvm.ptr) -> ()
  %0 = llvm.call @replaceable() : () -> i32
  llvm.return %0 : i32
}
