llvm.mlir.global thread_local @local(1 : i32) : i32

llvm.func @coroutine(%memory: !llvm.ptr, %flag: i1) {
  %align = llvm.mlir.constant(8 : i32) : i32
  %null = llvm.mlir.zero : !llvm.ptr
  %none = llvm.mlir.none : !llvm.token
  %id = llvm.intr.coro.id %align, %null, %null, %null : (i32, !llvm.ptr, !llvm.ptr, !llvm.ptr) -> !llvm.token
  %handle = llvm.intr.coro.begin %id, %memory : (!llvm.token, !llvm.ptr) -> !llvm.ptr
  %why = llvm.intr.coro.suspend %none, %flag : i8
  %frame = llvm.intr.coro.free %id, %handle : (!llvm.token, !llvm.ptr) -> !llvm.ptr
  %end = llvm.intr.coro.end %handle, %flag, %none : (!llvm.ptr, i1, !llvm.token) -> !llvm.void
  llvm.return
}

llvm.func @stack(%n: i64, ...) -> !llvm.ptr {
  %true = llvm.mlir.constant(true) : i1
  %list = llvm.alloca %n x i8 : (i64) -> !llvm.ptr
  llvm.intr.lifetime.start %list : !llvm.ptr
  llvm.intr.assume %true ["align"(%list, %n : !llvm.ptr, i64)] : i1
  llvm.intr.vastart %list : !llvm.ptr
  llvm.intr.lifetime.end %list : !llvm.ptr
  %global = llvm.mlir.addressof @local : !llvm.ptr
  %mine = "llvm.intr.threadlocal.address"(%global) : (!llvm.ptr) -> !llvm.ptr
  llvm.return %mine : !llvm.ptr
}
