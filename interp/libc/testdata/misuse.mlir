llvm.func @printf(!llvm.ptr, ...) -> i32
llvm.func @strlen(!llvm.ptr) -> i64
llvm.func @memcpy()
llvm.func @abort()
llvm.func @fopen()
llvm.mlir.global constant @unended("%d")
llvm.mlir.global constant @format("%d\00")

// fails: reads out of bounds
llvm.func @no_zero_byte() {
  %p = llvm.mlir.addressof @unended : !llvm.ptr
  %n = llvm.call @strlen(%p) : (!llvm.ptr) -> i64
  llvm.return
}

// fails: too few arguments for its format
llvm.func @missing_number() {
  %p = llvm.mlir.addressof @format : !llvm.ptr
  %n = llvm.call @printf(%p) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  llvm.return
}

// fails: passes 0 arguments to a function of the library that takes 3
llvm.func @misdeclared() {
  llvm.call @memcpy() : () -> ()
  llvm.return
}

// fails: calls abort
llvm.func @aborts() {
  llvm.call @abort() : () -> ()
  llvm.return
}

// fails: calls @fopen, which has no body and is in no library
llvm.func @unknown() {
  llvm.call @fopen() : () -> ()
  llvm.return
}
