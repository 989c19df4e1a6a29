// FLAGS: --inline
// FLAGS: --inline=default-pipeline= --mlir-print-debuginfo --mlir-print-local-scope
// FLAGS: --inline=op-pipelines=func.func(cse)
// FLAGS: --inline=inlining-threshold=100
func.func private @abs(%x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %c = arith.cmpi slt, %x, %zero : i32
  cf.cond_br %c, ^negate, ^keep
^negate:
  %n = arith.subi %zero, %x : i32
  return %n : i32
^keep:
  return %x : i32
}
func.func private @square(%x: i32) -> i32 {
  %y = arith.muli %x, %x : i32
  return %y : i32
}
func.func private @foreign() { "d.op"() : () -> () return }
func.func private @unused() { return }
func.func @main(%x: i32, %c: i1) -> i32 {
  %a = call @abs(%x) : (i32) -> i32
  %f = constant @square : (i32) -> i32
  %b = call_indirect %f(%a) : (i32) -> i32
  call @foreign() : () -> ()
  %r = scf.if %c -> i32 {
    %s = func.call @square(%b) : (i32) -> i32
    %t = func.call @abs(%s) : (i32) -> i32
    scf.yield %t : i32
  } else {
    scf.yield %b : i32
  }
  return %r : i32
} loc("main.c":1:1)
// -----
func.func @self() { call @self() : () -> () return }
func.func @a() { call @b() : () -> () return }
func.func private @b() { call @c() : () -> () call @self() : () -> () return }
func.func private @c() { call @a() : () -> () return }
// -----
llvm.func @sink(!llvm.ptr)
llvm.func @frame(%n: i64, %s: !llvm.ptr {llvm.byval = i64, llvm.align = 16 : i64}) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %fixed = llvm.alloca %one x i8 : (i32) -> !llvm.ptr
  %dynamic = llvm.alloca %n x i8 : (i64) -> !llvm.ptr
  llvm.call @sink(%fixed) : (!llvm.ptr) -> ()
  llvm.call @sink(%dynamic) : (!llvm.ptr) -> ()
  llvm.call @sink(%s) : (!llvm.ptr) -> ()
  llvm.return
}
llvm.func @copy(%to: !llvm.ptr {llvm.noalias}, %from: !llvm.ptr {llvm.noalias}, %other: !llvm.ptr, %c: i1) {
  %next = llvm.getelementptr %from[1] : (!llvm.ptr) -> !llvm.ptr, i32
  %v = llvm.load %next : !llvm.ptr -> i32
  %either = llvm.select %c, %to, %other : i1, !llvm.ptr
  llvm.store %v, %either : i32, !llvm.ptr
  llvm.return
}
llvm.func @stop() { llvm.unreachable }
llvm.func @kept() attributes {no_inline} { llvm.return }
llvm.func @caller(%p: !llvm.ptr, %q: !llvm.ptr, %n: i64, %c: i1) {
  llvm.call @kept() : () -> ()
  llvm.cond_br %c, ^loop, ^end
^loop:
  llvm.call @frame(%n, %p) : (i64, !llvm.ptr) -> ()
  llvm.call @copy(%p, %q, %p, %c) : (!llvm.ptr, !llvm.ptr, !llvm.ptr, i1) -> ()
  llvm.call @copy(%q, %p, %q, %c) {access_groups = [#llvm.access_group<id = distinct[0]<>>]} : (!llvm.ptr, !llvm.ptr, !llvm.ptr, i1) -> ()
  llvm.br ^loop
^end:
  llvm.call @stop() : () -> ()
  llvm.return
}
