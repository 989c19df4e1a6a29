// RUN: --inline

// No alloca grows the stack in a loop: not one after a branch, one in a func.func, or one in a structured loop.
// CHECK-LABEL: func.func @main
// CHECK-NOT: call @{{late|fixed|sized}}
// clang -O0 exits: 0
llvm.func @use(%p: !llvm.ptr) attributes {no_inline} {
  %zero = llvm.mlir.constant(0 : i8) : i8
  llvm.store volatile %zero, %p : i8, !llvm.ptr
  llvm.return
}
llvm.func @late(%c: i1) {
  %n = llvm.mlir.constant(4096 : i32) : i32
  llvm.cond_br %c, ^allocate, ^end
^allocate:
  %p = llvm.alloca %n x i8 : (i32) -> !llvm.ptr
  llvm.call @use(%p) : (!llvm.ptr) -> ()
  llvm.br ^end
^end:
  llvm.return
}
func.func @fixed() {
  %n = llvm.mlir.constant(4096 : i32) : i32
  %p = llvm.alloca %n x i8 : (i32) -> !llvm.ptr
  llvm.call @use(%p) : (!llvm.ptr) -> ()
  return
}
llvm.func @sized(%n: i32) {
  %p = llvm.alloca %n x i8 : (i32) -> !llvm.ptr
  llvm.call @use(%p) : (!llvm.ptr) -> ()
  llvm.return
}
func.func @main(%argc: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %rounds = arith.constant 10000 : i32
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c10000 = arith.constant 10000 : index
  %true = arith.cmpi eq, %argc, %one : i32
  scf.for %i = %one to %rounds step %one : i32 {
    func.call @fixed() : () -> ()
    llvm.call @sized(%i) : (i32) -> ()
  }
  scf.parallel (%i) = (%c0) to (%c10000) step (%c1) {
    func.call @fixed() : () -> ()
  }
  cf.br ^loop(%zero : i32)
^loop(%i: i32):
  llvm.call @late(%true) : (i1) -> ()
  %next = arith.addi %i, %one : i32
  %more = arith.cmpi ult, %next, %rounds : i32
  cf.cond_br %more, ^loop(%next : i32), ^end
^end:
  return %zero : i32
}

// -----

// Neither two large buffers in turn nor a buffer at each level of a recursion fit on the stack together.
// CHECK-LABEL: llvm.func @descend
// CHECK: llvm.call @small
// CHECK-LABEL: llvm.func @main
// CHECK-COUNT-2: llvm.call @large
// CHECK-COUNT-2: llvm.call @sized
// clang -O0 exits: 0
llvm.func @use(%p: !llvm.ptr) attributes {no_inline} {
  %zero = llvm.mlir.constant(0 : i8) : i8
  llvm.store volatile %zero, %p : i8, !llvm.ptr
  llvm.return
}
llvm.func @sized(%n: i32) {
  %p = llvm.alloca %n x i8 : (i32) -> !llvm.ptr
  llvm.call @use(%p) : (!llvm.ptr) -> ()
  llvm.return
}
llvm.func @large() {
  %n = llvm.mlir.constant(5000000 : i32) : i32
  %p = llvm.alloca %n x i8 : (i32) -> !llvm.ptr
  llvm.call @use(%p) : (!llvm.ptr) -> ()
  llvm.return
}
llvm.func @small() {
  %n = llvm.mlir.constant(1024 : i32) : i32
  %p = llvm.alloca %n x i8 : (i32) -> !llvm.ptr
  llvm.call @use(%p) : (!llvm.ptr) -> ()
  llvm.return
}
llvm.func @descend(%n: i32) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  llvm.call @small() : () -> ()
  %less = llvm.sub %n, %one : i32
  %more = llvm.icmp "sgt" %n, %one : i32
  llvm.cond_br %more, ^deeper, ^end(%less : i32)
^deeper:
  %v = llvm.call @descend(%less) : (i32) -> i32
  llvm.br ^end(%v : i32)
^end(%result: i32):
  llvm.return %result : i32
}
llvm.func @main() -> i32 {
  %bytes = llvm.mlir.constant(5000000 : i32) : i32
  %depth = llvm.mlir.constant(20000 : i32) : i32
  llvm.call @large() : () -> ()
  llvm.call @large() : () -> ()
  llvm.call @sized(%bytes) : (i32) -> ()
  llvm.call @sized(%bytes) : (i32) -> ()
  %v = llvm.call @descend(%depth) : (i32) -> i32
  llvm.return %v : i32
}
