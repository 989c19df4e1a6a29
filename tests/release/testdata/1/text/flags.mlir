llvm.func @personality(...) -> i32
llvm.mlir.global external constant @type() : !llvm.ptr
llvm.func x86_stdcallcc @callee(!llvm.ptr {llvm.byval = i64, llvm.align = 8}, i8 {llvm.signext}) -> (f32 {llvm.inreg})

llvm.func @flags(%p: !llvm.ptr {llvm.noalias, llvm.dereferenceable = 8}, %n: i8, %x: f32, %c: i1) {
  %a = llvm.trunc %n overflow<nsw, nuw> : i8 to i4
  %b = llvm.zext nneg %n : i8 to i32
  %q = llvm.getelementptr nusw|nuw %p[%n] : (!llvm.ptr, i8) -> !llvm.ptr, i16
  %d = llvm.fcmp "_true" %x, %x {fastmathFlags = #llvm.fastmath<fast>} : f32
  %e = llvm.select %c, %x, %x {fastmathFlags = #llvm.fastmath<nsz, afn>} : i1, f32
  %f = llvm.select %c, %n, %n {fastmathFlags = #llvm.fastmath<nsz>} : i1, i8
  %g = llvm.atomicrmw volatile _xor %p, %n seq_cst {alignment = 2} : !llvm.ptr, i8
  llvm.store volatile %n, %p atomic syncscope("singlethread") release {alignment = 1} : i8, !llvm.ptr
  %h = llvm.alloca inalloca %n x i8 : (i8) -> !llvm.ptr<5>
  %r = llvm.call x86_stdcallcc notail @callee(%p, %n) {fastmathFlags = #llvm.fastmath<arcp>}
    : (!llvm.ptr {llvm.byval = i64, llvm.align = 8}, i8 {llvm.signext}) -> (f32 {llvm.inreg})
  %s = llvm.inline_asm is_align_stack asm_dialect = intel operand_attrs = [{elementtype = i8}] "nop", "=r,*m" %p : (!llvm.ptr) -> i32
  "llvm.intr.memcpy"(%p, %q, %b) <{arg_attrs = [{llvm.align = 4}, {}, {}], isVolatile = true}> : (!llvm.ptr, !llvm.ptr, i32) -> ()
  llvm.return
}

llvm.func @exceptions(%f: !llvm.ptr) -> i32 attributes {personality = @personality} {
  %type = llvm.mlir.addressof @type : !llvm.ptr
  %none = llvm.mlir.zero : !llvm.array<1 x ptr>
  %filter = llvm.insertvalue %type, %none[0] : !llvm.array<1 x ptr>
  %r = llvm.invoke %f(%f) to ^done unwind ^caught vararg(!llvm.func<i32 (...)>) ["tag"()] {branch_weights = array<i32: 9, 1>}
    : !llvm.ptr, (!llvm.ptr) -> i32
^done:
  llvm.return %r : i32
^caught:
  %e = llvm.landingpad (catch %type : !llvm.ptr) (filter %filter : !llvm.array<1 x ptr>) : !llvm.struct<(ptr, i32)>
  llvm.resume %e : !llvm.struct<(ptr, i32)>
}

llvm.func @forward(%n: i32, ...) {
  llvm.call musttail @forward(%n) vararg(!llvm.func<void (i32, ...)>) : (i32) -> ()
  llvm.return
}
