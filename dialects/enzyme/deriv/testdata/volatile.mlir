// RUN: gomlir opt %s --enzyme-wrap="infn=f mode=ForwardMode" | FileCheck %s
// RUN: gomlir opt %s --enzyme-wrap="infn=f mode=ReverseModeCombined" | FileCheck %s

llvm.func @malloc(i64) -> !llvm.ptr
llvm.func @free(!llvm.ptr)

// The function's own memory is no stack for being volatile or atomic: its shadow gets no copy of an integer.
// CHECK-LABEL: llvm.func @f(
// CHECK-NOT: llvm.store {{.*}} : i64,
// CHECK: llvm.store volatile {{.*}} : i64,
// CHECK-NOT: llvm.store {{.*}} : i64,
// CHECK: llvm.store {{.*}} atomic monotonic {{.*}} : i64,
// CHECK-NOT: llvm.store {{.*}} : i64,
llvm.func @f(%x: f64, %n: i64) -> f64 {
  %size = llvm.mlir.constant(16 : i64) : i64
  %pair = llvm.call @malloc(%size) : (i64) -> !llvm.ptr
  %count = llvm.getelementptr %pair[1] : (!llvm.ptr) -> !llvm.ptr, f64
  llvm.store %x, %pair : f64, !llvm.ptr
  llvm.store volatile %n, %count : i64, !llvm.ptr
  llvm.store %n, %count atomic monotonic {alignment = 8 : i64} : i64, !llvm.ptr
  %y = llvm.load %pair : !llvm.ptr -> f64
  llvm.call @free(%pair) : (!llvm.ptr) -> ()
  llvm.return %y : f64
}
