// RUN: gomlir opt %s --amdgpu-lower-kernel-arguments --amdgpu-lower-kernel-arguments | FileCheck %s

// CHECK: #[[A:.*]] = #llvm.alias_scope<{{.*}}"arg0">
// CHECK: #[[B:.*]] = #llvm.alias_scope<{{.*}}"arg1">
llvm.func amdgpu_kernelcc @k(%a: !llvm.ptr<1> {llvm.noalias}, %b: !llvm.ptr<1> {llvm.noalias}, %plain: !llvm.ptr<1>, %c: i1) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x i32 : (i32) -> !llvm.ptr<5>
  // CHECK: llvm.store {{%[0-9]+, %[0-9]+}} : i32, !llvm.ptr<5>
  llvm.store %one, %slot : i32, !llvm.ptr<5>
  // CHECK: llvm.load {{.*}} {alias_scopes = [#[[A]]], noalias_scopes = [#[[B]]]}
  %next = llvm.getelementptr %a[1] : (!llvm.ptr<1>) -> !llvm.ptr<1>, i64
  %loaded = llvm.load %next : !llvm.ptr<1> -> !llvm.ptr<1>
  // Nothing has been captured yet.
  // CHECK-NEXT: llvm.store {{.*}} {noalias_scopes = [#[[A]], #[[B]]]}
  llvm.store %one, %loaded : i32, !llvm.ptr<1>
  // CHECK: "llvm.intr.memcpy"{{.*}}alias_scopes = [#[[A]], #[[B]]], isVolatile = false}>
  "llvm.intr.memcpy"(%a, %b, %one) <{isVolatile = false}> : (!llvm.ptr<1>, !llvm.ptr<1>, i32) -> ()
  llvm.br ^loop(%a : !llvm.ptr<1>)
^loop(%p: !llvm.ptr<1>):
  // CHECK: llvm.store {{.*}} {noalias_scopes = [#[[B]]]}
  llvm.store %one, %p : i32, !llvm.ptr<1>
  // An earlier trip round the loop has captured b.
  // CHECK-NEXT: llvm.store {{.*}} {noalias_scopes = [#[[A]]]}
  llvm.store %one, %loaded : i32, !llvm.ptr<1>
  llvm.store %b, %plain : !llvm.ptr<1>, !llvm.ptr<1>
  llvm.cond_br %c, ^loop(%plain : !llvm.ptr<1>), ^end
^end:
  llvm.return
}
