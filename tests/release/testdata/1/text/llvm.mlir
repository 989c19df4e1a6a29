module {
  "sample.scope"() ({
  ^bb0(%arg0: !llvm.struct<(i32, array<2 x f32>)>):
    %0 = llvm.extractvalue %arg0[1, 0] : !llvm.struct<(i32, array<2 x f32>)> 
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32, %arg1: !llvm.struct<(i32, f32)>):
    %0 = llvm.insertvalue %arg0, %arg1[1] : !llvm.struct<(i32, f32)> 
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i32, %arg1: i32):
    %0 = llvm.add %arg0, %arg1 overflow<nsw> : i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i32, %arg1: i32):
    %0 = llvm.sub %arg0, %arg1 overflow<nsw> : i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i32, %arg1: i32):
    %0 = llvm.mul %arg0, %arg1 overflow<nsw> : i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i32, %arg1: i32):
    %0 = llvm.shl %arg0, %arg1 overflow<nsw> : i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i32, %arg1: i32):
    %0 = llvm.udiv exact %arg0, %arg1 : i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i32, %arg1: i32):
    %0 = llvm.sdiv exact %arg0, %arg1 : i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i32, %arg1: i32):
    %0 = llvm.lshr exact %arg0, %arg1 : i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i32, %arg1: i32):
    %0 = llvm.ashr exact %arg0, %arg1 : i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i32, %arg1: i32):
    %0 = llvm.or disjoint %arg0, %arg1 : i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i32, %arg1: i32):
    %0 = llvm.and %arg0, %arg1 : i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i32, %arg1: i32):
    %0 = llvm.xor %arg0, %arg1 : i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i32, %arg1: i32):
    %0 = llvm.urem %arg0, %arg1 : i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i32, %arg1: i32):
    %0 = llvm.srem %arg0, %arg1 : i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32, %arg1: f32):
    %0 = llvm.fadd %arg0, %arg1 {fastmathFlags = #llvm.fastmath<nnan>} : f32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32, %arg1: f32):
    %0 = llvm.fsub %arg0, %arg1 {fastmathFlags = #llvm.fastmath<nnan>} : f32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32, %arg1: f32):
    %0 = llvm.fmul %arg0, %arg1 {fastmathFlags = #llvm.fastmath<nnan>} : f32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32, %arg1: f32):
    %0 = llvm.fdiv %arg0, %arg1 {fastmathFlags = #llvm.fastmath<nnan>} : f32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32, %arg1: f32):
    %0 = llvm.frem %arg0, %arg1 {fastmathFlags = #llvm.fastmath<nnan>} : f32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32):
    %0 = llvm.fneg %arg0 : f32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: !llvm.ptr, %arg1: i32):
    %0 = llvm.atomicrmw add %arg0, %arg1 syncscope("agent") monotonic : !llvm.ptr, i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: !llvm.ptr, %arg1: i32, %arg2: i32):
    %0 = llvm.cmpxchg weak %arg0, %arg1, %arg2 acq_rel monotonic : !llvm.ptr, i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  llvm.fence syncscope("workgroup") release
}
// -----
module {
  llvm.blocktag <id = 1>
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i32):
    llvm.return %arg0 : i32
  }) : () -> ()
}
// -----
module {
  llvm.unreachable
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32):
    %0 = llvm.call_intrinsic "llvm.canonicalize.f32"(%arg0) : (f32) -> f32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i32):
    %0 = llvm.inline_asm has_side_effects "bswap $0", "=r,0" %arg0 : (i32) -> i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: !llvm.ptr):
    %0 = llvm.va_arg %arg0 : (!llvm.ptr) -> i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32):
    %0 = llvm.bitcast %arg0 : f32 to i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: !llvm.ptr<3>):
    %0 = llvm.addrspacecast %arg0 : !llvm.ptr<3> to !llvm.ptr
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: !llvm.ptr):
    %0 = llvm.ptrtoint %arg0 : !llvm.ptr to i64
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i64):
    %0 = llvm.inttoptr %arg0 : i64 to !llvm.ptr
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i8):
    %0 = llvm.sext %arg0 : i8 to i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i8):
    %0 = llvm.zext %arg0 : i8 to i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i32):
    %0 = llvm.trunc %arg0 : i32 to i8
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i32):
    %0 = llvm.sitofp %arg0 : i32 to f32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i32):
    %0 = llvm.uitofp %arg0 : i32 to f32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32):
    %0 = llvm.fptosi %arg0 : f32 to i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32):
    %0 = llvm.fptoui %arg0 : f32 to i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32):
    %0 = llvm.fpext %arg0 : f32 to f64
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f64):
    %0 = llvm.fptrunc %arg0 : f64 to f32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i32, %arg1: i32):
    %0 = llvm.icmp "slt" %arg0, %arg1 : i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32, %arg1: f32):
    %0 = llvm.fcmp "olt" %arg0, %arg1 : f32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i1, %arg1: f32, %arg2: f32):
    %0 = llvm.select %arg0, %arg1, %arg2 : i1, f32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i32):
    %0 = llvm.freeze %arg0 : i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  %0 = llvm.mlir.constant(42 : i32) : i32
}
// -----
module {
  %0 = llvm.mlir.zero : !llvm.ptr
}
// -----
module {
  %0 = llvm.mlir.undef : i32
}
// -----
module {
  %0 = llvm.mlir.poison : vector<4xf32>
}
// -----
module {
  %0 = llvm.mlir.none : !llvm.token
}
// -----
module {
  %0 = llvm.landingpad cleanup : !llvm.struct<(ptr, i32)>
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: !llvm.struct<(ptr, i32)>):
    llvm.resume %arg0 : !llvm.struct<(ptr, i32)>
  }) : () -> ()
}
// -----
module {
  llvm.func internal @twice(%arg0: i32 {llvm.noundef}) -> i32 {
    %0 = llvm.add %arg0, %arg0 : i32
    llvm.return %0 : i32
  }
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: !llvm.ptr, %arg1: i64):
    %0 = llvm.getelementptr inbounds %arg0[%arg1, 1] : (!llvm.ptr, i64) -> !llvm.ptr, !llvm.struct<(i32, f64)>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  llvm.mlir.global internal constant @limit(64 : i32) {addr_space = 0 : i32} : i32
}
// -----
module {
  llvm.intr.trap
}
// -----
module {
  llvm.intr.debugtrap
}
// -----
module {
  llvm.intr.ubsantrap <{failureKind = 1 : i8}>
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: !llvm.ptr):
    %0 = llvm.intr.eh.typeid.for %arg0 : (!llvm.ptr) -> i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i32, %arg1: !llvm.ptr, %arg2: !llvm.ptr):
    %0 = llvm.intr.coro.id %arg0, %arg1, %arg2, %arg2 : (i32, !llvm.ptr, !llvm.ptr, !llvm.ptr) -> !llvm.token
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: !llvm.token, %arg1: !llvm.ptr):
    %0 = llvm.intr.coro.begin %arg0, %arg1 : (!llvm.token, !llvm.ptr) -> !llvm.ptr
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: !llvm.ptr):
    %0 = llvm.intr.coro.save %arg0 : (!llvm.ptr) -> !llvm.token
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: !llvm.ptr, %arg1: i1, %arg2: !llvm.token):
    %0 = llvm.intr.coro.end %arg0, %arg1, %arg2 : (!llvm.ptr, i1, !llvm.token) -> !llvm.void
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: !llvm.token, %arg1: !llvm.ptr):
    %0 = llvm.intr.coro.free %arg0, %arg1 : (!llvm.token, !llvm.ptr) -> !llvm.ptr
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: !llvm.ptr, %arg1: i32, %arg2: i1):
    %0 = llvm.intr.coro.promise %arg0, %arg1, %arg2 : (!llvm.ptr, i32, i1) -> !llvm.ptr
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  %0 = llvm.intr.coro.size : i64
}
// -----
module {
  %0 = llvm.intr.coro.align : i64
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: !llvm.token, %arg1: i1):
    %0 = llvm.intr.coro.suspend %arg0, %arg1 : i8
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: !llvm.ptr):
    llvm.intr.coro.resume %arg0 : !llvm.ptr
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i1, %arg1: !llvm.ptr, %arg2: i64):
    llvm.intr.assume %arg0 ["align"(%arg1, %arg2 : !llvm.ptr, i64)] : i1
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i64, %arg1: i64):
    %0 = llvm.intr.expect %arg0, %arg1 : i64
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i64, %arg1: i64):
    %0 = llvm.intr.expect.with.probability %arg0, %arg1, 7.500000e-01 : i64
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i32):
    %0 = "llvm.intr.is.constant"(%arg0) : (i32) -> i1
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32):
    %0 = llvm.intr.ssa.copy %arg0 : f32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: !llvm.ptr, %arg1: !llvm.ptr, %arg2: !llvm.ptr, %arg3: i32, %arg4: !llvm.ptr):
    "llvm.intr.var.annotation"(%arg0, %arg1, %arg2, %arg3, %arg4) : (!llvm.ptr, !llvm.ptr, !llvm.ptr, i32, !llvm.ptr) -> ()
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: !llvm.ptr, %arg1: !llvm.ptr, %arg2: !llvm.ptr, %arg3: i32, %arg4: !llvm.ptr):
    %0 = "llvm.intr.ptr.annotation"(%arg0, %arg1, %arg2, %arg3, %arg4) : (!llvm.ptr, !llvm.ptr, !llvm.ptr, i32, !llvm.ptr) -> !llvm.ptr
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i16, %arg1: !llvm.ptr, %arg2: !llvm.ptr, %arg3: i32):
    %0 = "llvm.intr.annotation"(%arg0, %arg1, %arg2, %arg3) : (i16, !llvm.ptr, !llvm.ptr, i32) -> i16
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
#di_subprogram = #llvm.di_subprogram<name = "f">
#di_local_variable = #llvm.di_local_variable<scope = #di_subprogram, name = "x">
module {
  "sample.scope"() ({
  ^bb0(%arg0: !llvm.ptr):
    llvm.intr.dbg.declare #di_local_variable = %arg0 : !llvm.ptr
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
#di_subprogram = #llvm.di_subprogram<name = "f">
#di_local_variable = #llvm.di_local_variable<scope = #di_subprogram, name = "x">
module {
  "sample.scope"() ({
  ^bb0(%arg0: i32):
    llvm.intr.dbg.value #di_local_variable = %arg0 : i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
#di_file = #llvm.di_file<"a.c" in "/src">
#di_label = #llvm.di_label<scope = #di_file, name = "done">
module {
  llvm.intr.dbg.label #di_label
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32):
    %0 = llvm.intr.fabs(%arg0) : (f32) -> f32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32, %arg1: f32):
    %0 = llvm.intr.copysign(%arg0, %arg1) : (f32, f32) -> f32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32):
    %0 = llvm.intr.sqrt(%arg0) : (f32) -> f32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32):
    %0 = llvm.intr.exp(%arg0) : (f32) -> f32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32):
    %0 = llvm.intr.exp2(%arg0) : (f32) -> f32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32):
    %0 = llvm.intr.exp10(%arg0) : (f32) -> f32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32):
    %0 = llvm.intr.log(%arg0) : (f32) -> f32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32):
    %0 = llvm.intr.log2(%arg0) : (f32) -> f32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32):
    %0 = llvm.intr.log10(%arg0) : (f32) -> f32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32, %arg1: f32):
    %0 = llvm.intr.pow(%arg0, %arg1) : (f32, f32) -> f32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32, %arg1: i32):
    %0 = llvm.intr.powi(%arg0, %arg1) : (f32, i32) -> f32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32, %arg1: i32):
    %0 = llvm.intr.ldexp(%arg0, %arg1) : (f32, i32) -> f32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32):
    %0 = llvm.intr.frexp(%arg0) : (f32) -> !llvm.struct<(f32, i32)>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32):
    %0 = llvm.intr.sin(%arg0) : (f32) -> f32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32):
    %0 = llvm.intr.cos(%arg0) : (f32) -> f32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32):
    %0 = llvm.intr.tan(%arg0) : (f32) -> f32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32):
    %0 = llvm.intr.sincos(%arg0) : (f32) -> !llvm.struct<(f32, f32)>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32):
    %0 = llvm.intr.asin(%arg0) : (f32) -> f32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32):
    %0 = llvm.intr.acos(%arg0) : (f32) -> f32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32):
    %0 = llvm.intr.atan(%arg0) : (f32) -> f32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32, %arg1: f32):
    %0 = llvm.intr.atan2(%arg0, %arg1) : (f32, f32) -> f32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32):
    %0 = llvm.intr.sinh(%arg0) : (f32) -> f32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32):
    %0 = llvm.intr.cosh(%arg0) : (f32) -> f32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32):
    %0 = llvm.intr.tanh(%arg0) : (f32) -> f32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32, %arg1: f32, %arg2: f32):
    %0 = llvm.intr.fma(%arg0, %arg1, %arg2) : (f32, f32, f32) -> f32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32, %arg1: f32, %arg2: f32):
    %0 = llvm.intr.fmuladd(%arg0, %arg1, %arg2) : (f32, f32, f32) -> f32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32, %arg1: f32):
    %0 = llvm.intr.maxnum(%arg0, %arg1) : (f32, f32) -> f32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32, %arg1: f32):
    %0 = llvm.intr.minnum(%arg0, %arg1) : (f32, f32) -> f32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32, %arg1: f32):
    %0 = llvm.intr.maximum(%arg0, %arg1) : (f32, f32) -> f32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32, %arg1: f32):
    %0 = llvm.intr.minimum(%arg0, %arg1) : (f32, f32) -> f32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32):
    %0 = llvm.intr.ceil(%arg0) : (f32) -> f32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32):
    %0 = llvm.intr.floor(%arg0) : (f32) -> f32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32):
    %0 = llvm.intr.trunc(%arg0) : (f32) -> f32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32):
    %0 = llvm.intr.round(%arg0) : (f32) -> f32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32):
    %0 = llvm.intr.roundeven(%arg0) : (f32) -> f32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32):
    %0 = llvm.intr.rint(%arg0) : (f32) -> f32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32):
    %0 = llvm.intr.nearbyint(%arg0) : (f32) -> f32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32):
    %0 = llvm.intr.lround(%arg0) : (f32) -> i64
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32):
    %0 = llvm.intr.llround(%arg0) : (f32) -> i64
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32):
    %0 = llvm.intr.lrint(%arg0) : (f32) -> i64
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32):
    %0 = llvm.intr.llrint(%arg0) : (f32) -> i64
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32):
    %0 = "llvm.intr.is.fpclass"(%arg0) <{bit = 3 : i32}> : (f32) -> i1
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i32):
    %0 = "llvm.intr.abs"(%arg0) <{is_int_min_poison = true}> : (i32) -> i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i32, %arg1: i32):
    %0 = llvm.intr.smax(%arg0, %arg1) : (i32, i32) -> i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i32, %arg1: i32):
    %0 = llvm.intr.smin(%arg0, %arg1) : (i32, i32) -> i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i32, %arg1: i32):
    %0 = llvm.intr.umax(%arg0, %arg1) : (i32, i32) -> i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i32, %arg1: i32):
    %0 = llvm.intr.umin(%arg0, %arg1) : (i32, i32) -> i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i32, %arg1: i32):
    %0 = llvm.intr.scmp(%arg0, %arg1) : (i32, i32) -> i8
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i32, %arg1: i32):
    %0 = llvm.intr.ucmp(%arg0, %arg1) : (i32, i32) -> i8
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i32):
    %0 = llvm.intr.bitreverse(%arg0) : (i32) -> i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i32):
    %0 = llvm.intr.bswap(%arg0) : (i32) -> i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i32):
    %0 = llvm.intr.ctpop(%arg0) : (i32) -> i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i32):
    %0 = "llvm.intr.ctlz"(%arg0) <{is_zero_poison = false}> : (i32) -> i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i32):
    %0 = "llvm.intr.cttz"(%arg0) <{is_zero_poison = false}> : (i32) -> i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i32, %arg1: i32, %arg2: i32):
    %0 = llvm.intr.fshl(%arg0, %arg1, %arg2) : (i32, i32, i32) -> i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i32, %arg1: i32, %arg2: i32):
    %0 = llvm.intr.fshr(%arg0, %arg1, %arg2) : (i32, i32, i32) -> i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i32, %arg1: i32):
    %0 = llvm.intr.sadd.sat(%arg0, %arg1) : (i32, i32) -> i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i32, %arg1: i32):
    %0 = llvm.intr.uadd.sat(%arg0, %arg1) : (i32, i32) -> i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i32, %arg1: i32):
    %0 = llvm.intr.ssub.sat(%arg0, %arg1) : (i32, i32) -> i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i32, %arg1: i32):
    %0 = llvm.intr.usub.sat(%arg0, %arg1) : (i32, i32) -> i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i32, %arg1: i32):
    %0 = llvm.intr.sshl.sat(%arg0, %arg1) : (i32, i32) -> i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i32, %arg1: i32):
    %0 = llvm.intr.ushl.sat(%arg0, %arg1) : (i32, i32) -> i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i32, %arg1: i32):
    %0 = "llvm.intr.sadd.with.overflow"(%arg0, %arg1) : (i32, i32) -> !llvm.struct<(i32, i1)>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i32, %arg1: i32):
    %0 = "llvm.intr.uadd.with.overflow"(%arg0, %arg1) : (i32, i32) -> !llvm.struct<(i32, i1)>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i32, %arg1: i32):
    %0 = "llvm.intr.ssub.with.overflow"(%arg0, %arg1) : (i32, i32) -> !llvm.struct<(i32, i1)>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i32, %arg1: i32):
    %0 = "llvm.intr.usub.with.overflow"(%arg0, %arg1) : (i32, i32) -> !llvm.struct<(i32, i1)>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i32, %arg1: i32):
    %0 = "llvm.intr.smul.with.overflow"(%arg0, %arg1) : (i32, i32) -> !llvm.struct<(i32, i1)>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i32, %arg1: i32):
    %0 = "llvm.intr.umul.with.overflow"(%arg0, %arg1) : (i32, i32) -> !llvm.struct<(i32, i1)>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i32):
    %0 = llvm.intr.experimental.constrained.uitofp %arg0 towardzero strict : i32 to f32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i32):
    %0 = llvm.intr.experimental.constrained.sitofp %arg0 towardzero strict : i32 to f32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f64):
    %0 = llvm.intr.experimental.constrained.fptrunc %arg0 towardzero strict : f64 to f32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32):
    %0 = llvm.intr.experimental.constrained.fpext %arg0 strict : f32 to f64
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: !llvm.ptr, %arg1: !llvm.ptr, %arg2: i64):
    "llvm.intr.memcpy"(%arg0, %arg1, %arg2) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: !llvm.ptr, %arg1: !llvm.ptr, %arg2: i64):
    "llvm.intr.memmove"(%arg0, %arg1, %arg2) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: !llvm.ptr, %arg1: i8, %arg2: i64):
    "llvm.intr.memset"(%arg0, %arg1, %arg2) <{isVolatile = false}> : (!llvm.ptr, i8, i64) -> ()
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: !llvm.ptr, %arg1: !llvm.ptr):
    "llvm.intr.memcpy.inline"(%arg0, %arg1) <{isVolatile = false, len = 16 : i64}> : (!llvm.ptr, !llvm.ptr) -> ()
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: !llvm.ptr, %arg1: i8):
    "llvm.intr.memset.inline"(%arg0, %arg1) <{isVolatile = false, len = 16 : i64}> : (!llvm.ptr, i8) -> ()
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: !llvm.ptr):
    llvm.intr.lifetime.start %arg0 : !llvm.ptr
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: !llvm.ptr):
    llvm.intr.lifetime.end %arg0 : !llvm.ptr
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: !llvm.ptr):
    %0 = llvm.intr.invariant.start 8, %arg0 : !llvm.ptr
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: !llvm.ptr, %arg1: !llvm.ptr):
    llvm.intr.invariant.end %arg0, 8, %arg1 : !llvm.ptr
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: !llvm.ptr):
    %0 = llvm.intr.launder.invariant.group %arg0 : !llvm.ptr
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: !llvm.ptr):
    %0 = llvm.intr.strip.invariant.group %arg0 : !llvm.ptr
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
#alias_scope_domain = #llvm.alias_scope_domain<id = distinct[0]<>>
#alias_scope = #llvm.alias_scope<id = distinct[1]<>, domain = #alias_scope_domain>
module {
  llvm.intr.experimental.noalias.scope.decl #alias_scope
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: !llvm.ptr):
    "llvm.intr.prefetch"(%arg0) <{cache = 1 : i32, hint = 3 : i32, rw = 0 : i32}> : (!llvm.ptr) -> ()
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: !llvm.ptr, %arg1: i64):
    %0 = llvm.intr.ptrmask %arg0, %arg1 : (!llvm.ptr, i64) -> !llvm.ptr
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: !llvm.ptr):
    %0 = "llvm.intr.threadlocal.address"(%arg0) : (!llvm.ptr) -> !llvm.ptr
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  %0 = llvm.intr.stacksave : !llvm.ptr
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: !llvm.ptr):
    llvm.intr.stackrestore %arg0 : !llvm.ptr
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: !llvm.ptr):
    llvm.intr.vastart %arg0 : !llvm.ptr
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: !llvm.ptr):
    llvm.intr.vaend %arg0 : !llvm.ptr
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: !llvm.ptr, %arg1: !llvm.ptr):
    llvm.intr.vacopy %arg0 to %arg1 : !llvm.ptr, !llvm.ptr
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<4xi32>):
    %0 = "llvm.intr.vector.reduce.add"(%arg0) : (vector<4xi32>) -> i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<4xi32>):
    %0 = "llvm.intr.vector.reduce.mul"(%arg0) : (vector<4xi32>) -> i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<4xi32>):
    %0 = "llvm.intr.vector.reduce.and"(%arg0) : (vector<4xi32>) -> i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<4xi32>):
    %0 = "llvm.intr.vector.reduce.or"(%arg0) : (vector<4xi32>) -> i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<4xi32>):
    %0 = "llvm.intr.vector.reduce.xor"(%arg0) : (vector<4xi32>) -> i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<4xi32>):
    %0 = "llvm.intr.vector.reduce.smax"(%arg0) : (vector<4xi32>) -> i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<4xi32>):
    %0 = "llvm.intr.vector.reduce.smin"(%arg0) : (vector<4xi32>) -> i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<4xi32>):
    %0 = "llvm.intr.vector.reduce.umax"(%arg0) : (vector<4xi32>) -> i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<4xi32>):
    %0 = "llvm.intr.vector.reduce.umin"(%arg0) : (vector<4xi32>) -> i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<4xf32>):
    %0 = llvm.intr.vector.reduce.fmax(%arg0) : (vector<4xf32>) -> f32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<4xf32>):
    %0 = llvm.intr.vector.reduce.fmin(%arg0) : (vector<4xf32>) -> f32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<4xf32>):
    %0 = llvm.intr.vector.reduce.fmaximum(%arg0) : (vector<4xf32>) -> f32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<4xf32>):
    %0 = llvm.intr.vector.reduce.fminimum(%arg0) : (vector<4xf32>) -> f32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32, %arg1: vector<4xf32>):
    %0 = "llvm.intr.vector.reduce.fadd"(%arg0, %arg1) <{fastmathFlags = #llvm.fastmath<reassoc>}> : (f32, vector<4xf32>) -> f32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32, %arg1: vector<4xf32>):
    %0 = "llvm.intr.vector.reduce.fmul"(%arg0, %arg1) <{fastmathFlags = #llvm.fastmath<reassoc>}> : (f32, vector<4xf32>) -> f32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  %0 = "llvm.intr.vscale"() : () -> i64
}
// -----
module {
  %0 = llvm.intr.stepvector : vector<[4]xi32>
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i64, %arg1: i64):
    %0 = llvm.intr.get.active.lane.mask %arg0, %arg1 : i64, i64 to vector<4xi1>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<4xf32>, %arg1: vector<[4]xf32>):
    %0 = llvm.intr.vector.insert %arg0, %arg1[0] : vector<4xf32> into vector<[4]xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<[4]xf32>):
    %0 = llvm.intr.vector.extract %arg0[0] : vector<4xf32> from vector<[4]xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<2xi32>, %arg1: vector<2xi32>):
    %0 = "llvm.intr.vector.interleave2"(%arg0, %arg1) : (vector<2xi32>, vector<2xi32>) -> vector<4xi32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<4xi32>):
    %0 = "llvm.intr.vector.deinterleave2"(%arg0) : (vector<4xi32>) -> !llvm.struct<(vector<2xi32>, vector<2xi32>)>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: !llvm.ptr, %arg1: vector<4xi1>, %arg2: vector<4xf32>):
    %0 = llvm.intr.masked.load %arg0, %arg1, %arg2 {alignment = 4 : i32} : (!llvm.ptr, vector<4xi1>, vector<4xf32>) -> vector<4xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<4xf32>, %arg1: !llvm.ptr, %arg2: vector<4xi1>):
    llvm.intr.masked.store %arg0, %arg1, %arg2 {alignment = 4 : i32} : vector<4xf32>, vector<4xi1> into !llvm.ptr
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<4x!llvm.ptr>, %arg1: vector<4xi1>, %arg2: vector<4xf32>):
    %0 = llvm.intr.masked.gather %arg0, %arg1, %arg2 {alignment = 4 : i32} : (vector<4x!llvm.ptr>, vector<4xi1>, vector<4xf32>) -> vector<4xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<4xf32>, %arg1: vector<4x!llvm.ptr>, %arg2: vector<4xi1>):
    llvm.intr.masked.scatter %arg0, %arg1, %arg2 {alignment = 4 : i32} : vector<4xf32>, vector<4xi1> into vector<4x!llvm.ptr>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: !llvm.ptr, %arg1: vector<4xi1>, %arg2: vector<4xf32>):
    %0 = "llvm.intr.masked.expandload"(%arg0, %arg1, %arg2) : (!llvm.ptr, vector<4xi1>, vector<4xf32>) -> vector<4xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<4xf32>, %arg1: !llvm.ptr, %arg2: vector<4xi1>):
    "llvm.intr.masked.compressstore"(%arg0, %arg1, %arg2) : (vector<4xf32>, !llvm.ptr, vector<4xi1>) -> ()
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: !llvm.ptr, %arg1: i64):
    %0 = llvm.intr.matrix.column.major.load %arg0, <stride = %arg1> {columns = 2 : i32, isVolatile = false, rows = 3 : i32} : vector<6xf32> from !llvm.ptr stride i64
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<6xf32>, %arg1: !llvm.ptr, %arg2: i64):
    llvm.intr.matrix.column.major.store %arg0, %arg1, <stride = %arg2> {columns = 2 : i32, isVolatile = false, rows = 3 : i32} : vector<6xf32> to !llvm.ptr stride i64
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<6xf32>, %arg1: vector<2xf32>):
    %0 = llvm.intr.matrix.multiply %arg0, %arg1 {lhs_columns = 2 : i32, lhs_rows = 3 : i32, rhs_columns = 1 : i32} : (vector<6xf32>, vector<2xf32>) -> vector<3xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<6xf32>):
    %0 = llvm.intr.matrix.transpose %arg0 {columns = 2 : i32, rows = 3 : i32} : vector<6xf32> into vector<6xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i64):
    %0 = llvm.alloca %arg0 x f32 {alignment = 16 : i64} : (i64) -> !llvm.ptr
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: !llvm.ptr):
    %0 = llvm.load %arg0 atomic acquire {alignment = 4 : i64} : !llvm.ptr -> i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32, %arg1: !llvm.ptr):
    llvm.store volatile %arg0, %arg1 : f32, !llvm.ptr
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  llvm.comdat @comdats {
    llvm.comdat_selector @once any
  }
}
// -----
module {
  llvm.comdat_selector @once any
}
// -----
module {
  llvm.linker_options ["-l", "m"]
}
// -----
module {
  llvm.module_flags [#llvm.mlir.module_flag<error, "wchar_size", 4 : i32>]
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<4xf32>, %arg1: i32):
    %0 = llvm.extractelement %arg0[%arg1 : i32] : vector<4xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32, %arg1: vector<4xf32>, %arg2: i32):
    %0 = llvm.insertelement %arg0, %arg1[%arg2 : i32] : vector<4xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<4xf32>, %arg1: vector<4xf32>):
    %0 = llvm.shufflevector %arg0, %arg1 [0, 4, -1] : vector<4xf32> 
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<4xi32>, %arg1: vector<4xi32>, %arg2: vector<4xi1>, %arg3: i32):
    %0 = "llvm.intr.vp.add"(%arg0, %arg1, %arg2, %arg3) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<4xi32>, %arg1: vector<4xi32>, %arg2: vector<4xi1>, %arg3: i32):
    %0 = "llvm.intr.vp.sub"(%arg0, %arg1, %arg2, %arg3) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<4xi32>, %arg1: vector<4xi32>, %arg2: vector<4xi1>, %arg3: i32):
    %0 = "llvm.intr.vp.mul"(%arg0, %arg1, %arg2, %arg3) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<4xi32>, %arg1: vector<4xi32>, %arg2: vector<4xi1>, %arg3: i32):
    %0 = "llvm.intr.vp.sdiv"(%arg0, %arg1, %arg2, %arg3) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<4xi32>, %arg1: vector<4xi32>, %arg2: vector<4xi1>, %arg3: i32):
    %0 = "llvm.intr.vp.udiv"(%arg0, %arg1, %arg2, %arg3) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<4xi32>, %arg1: vector<4xi32>, %arg2: vector<4xi1>, %arg3: i32):
    %0 = "llvm.intr.vp.srem"(%arg0, %arg1, %arg2, %arg3) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<4xi32>, %arg1: vector<4xi32>, %arg2: vector<4xi1>, %arg3: i32):
    %0 = "llvm.intr.vp.urem"(%arg0, %arg1, %arg2, %arg3) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<4xi32>, %arg1: vector<4xi32>, %arg2: vector<4xi1>, %arg3: i32):
    %0 = "llvm.intr.vp.ashr"(%arg0, %arg1, %arg2, %arg3) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<4xi32>, %arg1: vector<4xi32>, %arg2: vector<4xi1>, %arg3: i32):
    %0 = "llvm.intr.vp.lshr"(%arg0, %arg1, %arg2, %arg3) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<4xi32>, %arg1: vector<4xi32>, %arg2: vector<4xi1>, %arg3: i32):
    %0 = "llvm.intr.vp.shl"(%arg0, %arg1, %arg2, %arg3) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<4xi32>, %arg1: vector<4xi32>, %arg2: vector<4xi1>, %arg3: i32):
    %0 = "llvm.intr.vp.or"(%arg0, %arg1, %arg2, %arg3) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<4xi32>, %arg1: vector<4xi32>, %arg2: vector<4xi1>, %arg3: i32):
    %0 = "llvm.intr.vp.and"(%arg0, %arg1, %arg2, %arg3) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<4xi32>, %arg1: vector<4xi32>, %arg2: vector<4xi1>, %arg3: i32):
    %0 = "llvm.intr.vp.xor"(%arg0, %arg1, %arg2, %arg3) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<4xi32>, %arg1: vector<4xi32>, %arg2: vector<4xi1>, %arg3: i32):
    %0 = "llvm.intr.vp.smax"(%arg0, %arg1, %arg2, %arg3) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<4xi32>, %arg1: vector<4xi32>, %arg2: vector<4xi1>, %arg3: i32):
    %0 = "llvm.intr.vp.smin"(%arg0, %arg1, %arg2, %arg3) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<4xi32>, %arg1: vector<4xi32>, %arg2: vector<4xi1>, %arg3: i32):
    %0 = "llvm.intr.vp.umax"(%arg0, %arg1, %arg2, %arg3) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<4xi32>, %arg1: vector<4xi32>, %arg2: vector<4xi1>, %arg3: i32):
    %0 = "llvm.intr.vp.umin"(%arg0, %arg1, %arg2, %arg3) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<4xf32>, %arg1: vector<4xf32>, %arg2: vector<4xi1>, %arg3: i32):
    %0 = "llvm.intr.vp.fadd"(%arg0, %arg1, %arg2, %arg3) : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<4xf32>, %arg1: vector<4xf32>, %arg2: vector<4xi1>, %arg3: i32):
    %0 = "llvm.intr.vp.fsub"(%arg0, %arg1, %arg2, %arg3) : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<4xf32>, %arg1: vector<4xf32>, %arg2: vector<4xi1>, %arg3: i32):
    %0 = "llvm.intr.vp.fmul"(%arg0, %arg1, %arg2, %arg3) : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<4xf32>, %arg1: vector<4xf32>, %arg2: vector<4xi1>, %arg3: i32):
    %0 = "llvm.intr.vp.fdiv"(%arg0, %arg1, %arg2, %arg3) : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<4xf32>, %arg1: vector<4xf32>, %arg2: vector<4xi1>, %arg3: i32):
    %0 = "llvm.intr.vp.frem"(%arg0, %arg1, %arg2, %arg3) : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<4xf32>, %arg1: vector<4xi1>, %arg2: i32):
    %0 = "llvm.intr.vp.fneg"(%arg0, %arg1, %arg2) : (vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<4xf32>, %arg1: vector<4xf32>, %arg2: vector<4xf32>, %arg3: vector<4xi1>, %arg4: i32):
    %0 = "llvm.intr.vp.fmuladd"(%arg0, %arg1, %arg2, %arg3, %arg4) : (vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<4xf32>, %arg1: vector<4xf32>, %arg2: vector<4xf32>, %arg3: vector<4xi1>, %arg4: i32):
    %0 = "llvm.intr.vp.fma"(%arg0, %arg1, %arg2, %arg3, %arg4) : (vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i32, %arg1: vector<4xi32>, %arg2: vector<4xi1>, %arg3: i32):
    %0 = "llvm.intr.vp.reduce.add"(%arg0, %arg1, %arg2, %arg3) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i32, %arg1: vector<4xi32>, %arg2: vector<4xi1>, %arg3: i32):
    %0 = "llvm.intr.vp.reduce.mul"(%arg0, %arg1, %arg2, %arg3) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i32, %arg1: vector<4xi32>, %arg2: vector<4xi1>, %arg3: i32):
    %0 = "llvm.intr.vp.reduce.and"(%arg0, %arg1, %arg2, %arg3) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i32, %arg1: vector<4xi32>, %arg2: vector<4xi1>, %arg3: i32):
    %0 = "llvm.intr.vp.reduce.or"(%arg0, %arg1, %arg2, %arg3) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i32, %arg1: vector<4xi32>, %arg2: vector<4xi1>, %arg3: i32):
    %0 = "llvm.intr.vp.reduce.xor"(%arg0, %arg1, %arg2, %arg3) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i32, %arg1: vector<4xi32>, %arg2: vector<4xi1>, %arg3: i32):
    %0 = "llvm.intr.vp.reduce.smax"(%arg0, %arg1, %arg2, %arg3) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i32, %arg1: vector<4xi32>, %arg2: vector<4xi1>, %arg3: i32):
    %0 = "llvm.intr.vp.reduce.smin"(%arg0, %arg1, %arg2, %arg3) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i32, %arg1: vector<4xi32>, %arg2: vector<4xi1>, %arg3: i32):
    %0 = "llvm.intr.vp.reduce.umax"(%arg0, %arg1, %arg2, %arg3) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i32, %arg1: vector<4xi32>, %arg2: vector<4xi1>, %arg3: i32):
    %0 = "llvm.intr.vp.reduce.umin"(%arg0, %arg1, %arg2, %arg3) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32, %arg1: vector<4xf32>, %arg2: vector<4xi1>, %arg3: i32):
    %0 = "llvm.intr.vp.reduce.fadd"(%arg0, %arg1, %arg2, %arg3) : (f32, vector<4xf32>, vector<4xi1>, i32) -> f32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32, %arg1: vector<4xf32>, %arg2: vector<4xi1>, %arg3: i32):
    %0 = "llvm.intr.vp.reduce.fmul"(%arg0, %arg1, %arg2, %arg3) : (f32, vector<4xf32>, vector<4xi1>, i32) -> f32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32, %arg1: vector<4xf32>, %arg2: vector<4xi1>, %arg3: i32):
    %0 = "llvm.intr.vp.reduce.fmax"(%arg0, %arg1, %arg2, %arg3) : (f32, vector<4xf32>, vector<4xi1>, i32) -> f32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32, %arg1: vector<4xf32>, %arg2: vector<4xi1>, %arg3: i32):
    %0 = "llvm.intr.vp.reduce.fmin"(%arg0, %arg1, %arg2, %arg3) : (f32, vector<4xf32>, vector<4xi1>, i32) -> f32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<4xi32>, %arg1: vector<4xi1>, %arg2: i32):
    %0 = "llvm.intr.vp.trunc"(%arg0, %arg1, %arg2) : (vector<4xi32>, vector<4xi1>, i32) -> vector<4xi8>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<4xi32>, %arg1: vector<4xi1>, %arg2: i32):
    %0 = "llvm.intr.vp.zext"(%arg0, %arg1, %arg2) : (vector<4xi32>, vector<4xi1>, i32) -> vector<4xi64>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<4xi32>, %arg1: vector<4xi1>, %arg2: i32):
    %0 = "llvm.intr.vp.sext"(%arg0, %arg1, %arg2) : (vector<4xi32>, vector<4xi1>, i32) -> vector<4xi64>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<4xi32>, %arg1: vector<4xi1>, %arg2: i32):
    %0 = "llvm.intr.vp.uitofp"(%arg0, %arg1, %arg2) : (vector<4xi32>, vector<4xi1>, i32) -> vector<4xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<4xi32>, %arg1: vector<4xi1>, %arg2: i32):
    %0 = "llvm.intr.vp.sitofp"(%arg0, %arg1, %arg2) : (vector<4xi32>, vector<4xi1>, i32) -> vector<4xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<4xi32>, %arg1: vector<4xi1>, %arg2: i32):
    %0 = "llvm.intr.vp.inttoptr"(%arg0, %arg1, %arg2) : (vector<4xi32>, vector<4xi1>, i32) -> vector<4x!llvm.ptr>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<4xf32>, %arg1: vector<4xi1>, %arg2: i32):
    %0 = "llvm.intr.vp.fptrunc"(%arg0, %arg1, %arg2) : (vector<4xf32>, vector<4xi1>, i32) -> vector<4xf16>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<4xf32>, %arg1: vector<4xi1>, %arg2: i32):
    %0 = "llvm.intr.vp.fpext"(%arg0, %arg1, %arg2) : (vector<4xf32>, vector<4xi1>, i32) -> vector<4xf64>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<4xf32>, %arg1: vector<4xi1>, %arg2: i32):
    %0 = "llvm.intr.vp.fptoui"(%arg0, %arg1, %arg2) : (vector<4xf32>, vector<4xi1>, i32) -> vector<4xi32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<4xf32>, %arg1: vector<4xi1>, %arg2: i32):
    %0 = "llvm.intr.vp.fptosi"(%arg0, %arg1, %arg2) : (vector<4xf32>, vector<4xi1>, i32) -> vector<4xi32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<4x!llvm.ptr>, %arg1: vector<4xi1>, %arg2: i32):
    %0 = "llvm.intr.vp.ptrtoint"(%arg0, %arg1, %arg2) : (vector<4x!llvm.ptr>, vector<4xi1>, i32) -> vector<4xi64>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<4xi1>, %arg1: vector<4xi32>, %arg2: vector<4xi32>, %arg3: i32):
    %0 = "llvm.intr.vp.select"(%arg0, %arg1, %arg2, %arg3) : (vector<4xi1>, vector<4xi32>, vector<4xi32>, i32) -> vector<4xi32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<4xi1>, %arg1: vector<4xi32>, %arg2: vector<4xi32>, %arg3: i32):
    %0 = "llvm.intr.vp.merge"(%arg0, %arg1, %arg2, %arg3) : (vector<4xi1>, vector<4xi32>, vector<4xi32>, i32) -> vector<4xi32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: !llvm.ptr, %arg1: vector<4xi1>, %arg2: i32):
    %0 = "llvm.intr.vp.load"(%arg0, %arg1, %arg2) : (!llvm.ptr, vector<4xi1>, i32) -> vector<4xi32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<4xi32>, %arg1: !llvm.ptr, %arg2: vector<4xi1>, %arg3: i32):
    "llvm.intr.vp.store"(%arg0, %arg1, %arg2, %arg3) : (vector<4xi32>, !llvm.ptr, vector<4xi1>, i32) -> ()
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: !llvm.ptr, %arg1: i64, %arg2: vector<4xi1>, %arg3: i32):
    %0 = "llvm.intr.experimental.vp.strided.load"(%arg0, %arg1, %arg2, %arg3) : (!llvm.ptr, i64, vector<4xi1>, i32) -> vector<4xi32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<4xi32>, %arg1: !llvm.ptr, %arg2: i64, %arg3: vector<4xi1>, %arg4: i32):
    "llvm.intr.experimental.vp.strided.store"(%arg0, %arg1, %arg2, %arg3, %arg4) : (vector<4xi32>, !llvm.ptr, i64, vector<4xi1>, i32) -> ()
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module attributes {sample.value = !llvm.ptr<3>} {
}
// -----
module attributes {sample.value = !llvm.array<4 x ptr>} {
}
// -----
module attributes {sample.value = !llvm.struct<"node", (i32, ptr)>} {
}
// -----
module attributes {sample.value = !llvm.func<i32 (ptr, ...)>} {
}
// -----
module attributes {sample.value = !llvm.target<"spirv.Image", f32, 1, 0>} {
}
// -----
module attributes {sample.value = !llvm.void} {
}
// -----
module attributes {sample.value = !llvm.token} {
}
// -----
module attributes {sample.value = !llvm.label} {
}
// -----
module attributes {sample.value = !llvm.metadata} {
}
// -----
module attributes {sample.value = !llvm.x86_amx} {
}
// -----
module attributes {sample.value = !llvm.ppc_fp128} {
}
// -----
#alias_scope_domain = #llvm.alias_scope_domain<id = distinct[0]<>, description = "f">
module attributes {sample.value = #alias_scope_domain} {
}
// -----
#alias_scope_domain = #llvm.alias_scope_domain<id = distinct[0]<>>
#alias_scope = #llvm.alias_scope<id = distinct[1]<>, domain = #alias_scope_domain>
module attributes {sample.value = #alias_scope} {
}
// -----
#access_group = #llvm.access_group<id = distinct[0]<>>
module attributes {sample.value = #access_group} {
}
// -----
#tbaa_root = #llvm.tbaa_root<id = "C">
module attributes {sample.value = #tbaa_root} {
}
// -----
#tbaa_root = #llvm.tbaa_root<id = "C">
module attributes {sample.value = #llvm.tbaa_member<#tbaa_root, 0>} {
}
// -----
#tbaa_root = #llvm.tbaa_root<id = "C">
#tbaa_type_desc = #llvm.tbaa_type_desc<id = "int", members = {<#tbaa_root, 0>}>
module attributes {sample.value = #tbaa_type_desc} {
}
// -----
#tbaa_root = #llvm.tbaa_root<id = "C">
#tbaa_type_desc = #llvm.tbaa_type_desc<id = "int", members = {<#tbaa_root, 0>}>
#tbaa_tag = #llvm.tbaa_tag<base_type = #tbaa_type_desc, access_type = #tbaa_type_desc, offset = 0>
module attributes {sample.value = #tbaa_tag} {
}
// -----
#mmra_tag = #llvm.mmra_tag<"amdgpu-synchronize-as":"local">
module attributes {sample.value = #mmra_tag} {
}
// -----
module attributes {sample.value = #llvm.undef} {
}
// -----
module attributes {sample.value = #llvm.poison} {
}
// -----
module attributes {sample.value = #llvm.zero} {
}
// -----
module attributes {sample.value = #llvm<dso_local_equivalent @f>} {
}
// -----
module attributes {sample.value = #llvm.blocktag<id = 1>} {
}
// -----
module attributes {sample.value = #llvm.blockaddress<function = @f, tag = <id = 1>>} {
}
// -----
module attributes {sample.value = #llvm.memory_effects<other = none, argMem = read, inaccessibleMem = none, errnoMem = none, targetMem0 = none, targetMem1 = none>} {
}
// -----
module attributes {sample.value = #llvm.dereferenceable<bytes = 8, mayBeNull = true>} {
}
// -----
module attributes {sample.value = #llvm.constant_range<i32, 0, 64>} {
}
// -----
module attributes {sample.value = #llvm.vscale_range<minRange = 1 : i32, maxRange = 16 : i32>} {
}
// -----
module attributes {sample.value = #llvm.vec_type_hint<hint = vector<4xi32>, is_signed = true>} {
}
// -----
module attributes {sample.value = #llvm.mlir.workgroup_attribution<512 : i64, f32>} {
}
// -----
module attributes {sample.value = #llvm.address_space<3>} {
}
// -----
#di_file = #llvm.di_file<"a.c" in "/src">
module attributes {sample.value = #di_file} {
}
// -----
#di_file = #llvm.di_file<"a.c" in "/src">
#di_compile_unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C11, file = #di_file, isOptimized = false, emissionKind = Full>
module attributes {sample.value = #di_compile_unit} {
}
// -----
#di_subprogram = #llvm.di_subprogram<id = distinct[0]<>, name = "f", line = 3, subprogramFlags = "Definition|Optimized">
module attributes {sample.value = #di_subprogram} {
}
// -----
#di_file = #llvm.di_file<"a.c" in "/src">
#di_lexical_block = #llvm.di_lexical_block<scope = #di_file, line = 4, column = 2>
module attributes {sample.value = #di_lexical_block} {
}
// -----
#di_file = #llvm.di_file<"a.c" in "/src">
#di_lexical_block_file = #llvm.di_lexical_block_file<scope = #di_file, discriminator = 2>
module attributes {sample.value = #di_lexical_block_file} {
}
// -----
#di_namespace = #llvm.di_namespace<name = "std", exportSymbols = false>
module attributes {sample.value = #di_namespace} {
}
// -----
#di_module = #llvm.di_module<name = "m", isDecl = true>
module attributes {sample.value = #di_module} {
}
// -----
#di_file = #llvm.di_file<"a.c" in "/src">
#di_common_block = #llvm.di_common_block<scope = #di_file, name = "c">
module attributes {sample.value = #di_common_block} {
}
// -----
#di_null_type = #llvm.di_null_type
module attributes {sample.value = #di_null_type} {
}
// -----
#di_basic_type = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int", sizeInBits = 32, encoding = DW_ATE_signed>
module attributes {sample.value = #di_basic_type} {
}
// -----
#di_basic_type = #llvm.di_basic_type<name = "int">
#di_derived_type = #llvm.di_derived_type<tag = DW_TAG_pointer_type, baseType = #di_basic_type, sizeInBits = 64>
module attributes {sample.value = #di_derived_type} {
}
// -----
#di_basic_type = #llvm.di_basic_type<name = "int">
#di_composite_type = #llvm.di_composite_type<tag = DW_TAG_array_type, baseType = #di_basic_type, elements = #llvm.di_subrange<count = 4 : i64>>
module attributes {sample.value = #di_composite_type} {
}
// -----
#di_basic_type = #llvm.di_basic_type<name = "int">
#di_null_type = #llvm.di_null_type
#di_subroutine_type = #llvm.di_subroutine_type<types = #di_null_type, #di_basic_type>
module attributes {sample.value = #di_subroutine_type} {
}
// -----
#di_string_type = #llvm.di_string_type<tag = DW_TAG_string_type, name = "character(8)", sizeInBits = 64>
module attributes {sample.value = #di_string_type} {
}
// -----
module attributes {sample.value = #llvm.di_subrange<count = 4 : i64>} {
}
// -----
module attributes {sample.value = #llvm.di_generic_subrange<lowerBound = #llvm.di_expression<>, stride = #llvm.di_expression<>>} {
}
// -----
#di_file = #llvm.di_file<"a.c" in "/src">
#di_local_variable = #llvm.di_local_variable<scope = #di_file, name = "x", arg = 1, flags = Artificial>
module attributes {sample.value = #di_local_variable} {
}
// -----
#di_basic_type = #llvm.di_basic_type<name = "int">
#di_file = #llvm.di_file<"a.c" in "/src">
#di_global_variable = #llvm.di_global_variable<name = "g", file = #di_file, line = 1, type = #di_basic_type, isDefined = true>
module attributes {sample.value = #di_global_variable} {
}
// -----
#di_basic_type = #llvm.di_basic_type<name = "int">
#di_file = #llvm.di_file<"a.c" in "/src">
#di_global_variable = #llvm.di_global_variable<file = #di_file, line = 1, type = #di_basic_type>
#di_global_variable_expression = #llvm.di_global_variable_expression<var = #di_global_variable, expr = <>>
module attributes {sample.value = #di_global_variable_expression} {
}
// -----
#di_file = #llvm.di_file<"a.c" in "/src">
#di_label = #llvm.di_label<scope = #di_file, name = "done">
module attributes {sample.value = #di_label} {
}
// -----
#di_file = #llvm.di_file<"a.c" in "/src">
#di_module = #llvm.di_module<name = "m">
#di_imported_entity = #llvm.di_imported_entity<tag = DW_TAG_imported_module, scope = #di_file, entity = #di_module>
module attributes {sample.value = #di_imported_entity} {
}
// -----
module attributes {sample.value = #llvm.di_annotation<name = "tag", value = "hot">} {
}
// -----
module attributes {sample.value = #llvm.di_expression<[DW_OP_deref, DW_OP_LLVM_convert(16, DW_ATE_signed)]>} {
}
// -----
#loop_unroll = #llvm.loop_unroll<disable = true>
#loop_annotation = #llvm.loop_annotation<unroll = #loop_unroll, mustProgress = true>
module attributes {sample.value = #loop_annotation} {
}
// -----
#loop_vectorize = #llvm.loop_vectorize<disable = false, width = 8 : i32>
module attributes {sample.value = #loop_vectorize} {
}
// -----
#loop_interleave = #llvm.loop_interleave<count = 2 : i32>
module attributes {sample.value = #loop_interleave} {
}
// -----
#loop_annotation = #llvm.loop_annotation<mustProgress = true>
#loop_unroll = #llvm.loop_unroll<count = 4 : i32, followupAll = #loop_annotation>
module attributes {sample.value = #loop_unroll} {
}
// -----
#loop_unroll_and_jam = #llvm.loop_unroll_and_jam<count = 2 : i32>
module attributes {sample.value = #loop_unroll_and_jam} {
}
// -----
#loop_licm = #llvm.loop_licm<disable = true>
module attributes {sample.value = #loop_licm} {
}
// -----
#loop_distribute = #llvm.loop_distribute<disable = false>
module attributes {sample.value = #loop_distribute} {
}
// -----
#loop_pipeline = #llvm.loop_pipeline<initiationinterval = 2 : i32>
module attributes {sample.value = #loop_pipeline} {
}
// -----
#loop_peeled = #llvm.loop_peeled<count = 1 : i32>
module attributes {sample.value = #loop_peeled} {
}
// -----
#loop_unswitch = #llvm.loop_unswitch<partialDisable = true>
module attributes {sample.value = #loop_unswitch} {
}
// -----
module attributes {sample.value = #llvm.target_features<["+sse2", "-avx"]>} {
}
// -----
module attributes {sample.value = #llvm.target<triple = "x86_64-unknown-linux", chip = "skylake", features = <["+avx"]>>} {
}
// -----
module attributes {sample.value = #llvm.dependent_libraries<"m", "pthread">} {
}
// -----
module attributes {sample.value = #llvm.mlir.module_flag<error, "wchar_size", 4 : i32>} {
}
// -----
module attributes {sample.value = #llvm.cgprofile_entry<from = @main, to = @work, count = 100>} {
}
// -----
module attributes {sample.value = #llvm.profile_summary_detailed<cut_off = 990000, min_count = 7, num_counts = 2>} {
}
// -----
module attributes {sample.value = #llvm.profile_summary<format = InstrProf, total_count = 9, max_count = 7, max_internal_count = 7, max_function_count = 1, num_counts = 3, num_functions = 1, detailed_summary = <cut_off = 990000, min_count = 7, num_counts = 2>>} {
}
