// RUN: --canonicalize=region-simplify=aggressive

// LLVM refuses a lifetime marker on anything but an alloca, so the two blocks stay apart.
// CHECK: llvm.intr.lifetime.end
// CHECK: llvm.intr.lifetime.end
llvm.func @use(!llvm.ptr, !llvm.ptr)
llvm.func @f(%c: i1) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %a = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  %b = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.call @use(%a, %b) : (!llvm.ptr, !llvm.ptr) -> ()
  llvm.cond_br %c, ^x, ^y
^x:
  llvm.intr.lifetime.end %a : !llvm.ptr
  llvm.return
^y:
  llvm.intr.lifetime.end %b : !llvm.ptr
  llvm.return
}
