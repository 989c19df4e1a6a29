; Every instruction that the dialect has, with its flags and metadata.
declare i32 @callee(i32)
declare void @variadic(i32, ...)
declare float @real(float)
declare i32 @personality(...)
@type = external global i8

define float @arithmetic(i32 %a, float %x, <4 x i32> %v, ptr %p) {
  %1 = sub nuw nsw i32 %a, 1
  %2 = udiv exact i32 %1, 2
  %3 = ashr exact i32 %2, %a
  %4 = srem i32 %3, 3
  %5 = or disjoint i32 %4, 4
  %6 = trunc nuw i32 %5 to i8
  %7 = uitofp nneg i8 %6 to float
  %8 = frem fast float %7, %x
  %9 = fneg nnan ninf float %8
  %10 = fcmp nsz une float %9, 0.0
  %11 = fcmp true float %9, %x
  %12 = select arcp i1 %10, float %9, float %x
  %13 = fpext float %12 to double
  %14 = freeze <4 x i32> %v
  %15 = icmp ule <4 x i32> %14, splat (i32 1)
  %16 = insertelement <4 x i32> %v, i32 %a, i8 1
  %17 = shufflevector <4 x i32> %16, <4 x i32> undef, <2 x i32> zeroinitializer
  %18 = bitcast <2 x i32> %17 to i64
  %19 = inttoptr i64 %18 to ptr, !dereferenceable !0
  %20 = insertvalue { i8, [2 x ptr] } poison, ptr %19, 1, 1
  %21 = va_arg ptr %p, i16
  %22 = call contract float @real(float %x)
  ret float %22
}

define void @memory(ptr %p, i64 %n, <2 x i64> %lanes) {
  %a = alloca { i8, i64 }
  %b = alloca inalloca i16, i64 %n, align 32
  %field = getelementptr nusw { i8, [4 x { i8, i64 }] }, ptr %a, i64 0, i32 1, i64 %n, i32 1
  %many = getelementptr nuw i32, ptr %p, <2 x i64> %lanes
  %same = getelementptr i32, ptr %p
  %x = load i64, ptr %field, !llvm.access.group !49
  %q = load volatile ptr, ptr %p, align 2, !nontemporal !1, !invariant.load !2, !invariant.group !2, !dereferenceable_or_null !0
  %y = load atomic i32, ptr %q syncscope("agent") acquire, align 4, !mmra !3
  store <3 x float> zeroinitializer, ptr %q, !nontemporal !1, !invariant.group !2
  store atomic volatile i32 %y, ptr %q syncscope("singlethread") release, align 4, !mmra !4
  %old = atomicrmw volatile uinc_wrap ptr %p, i32 1 monotonic, !tbaa !6
  %sum = atomicrmw fadd ptr %p, double 1.0 syncscope("") seq_cst, align 16
  %swap = cmpxchg weak ptr %p, ptr null, ptr %q acq_rel monotonic, !alias.scope !9, !noalias !12
  fence syncscope("workgroup") acquire
  ret void
}

define i32 @control(i8 %k, i1 %c, ptr %target) {
entry:
  switch i8 %k, label %join [
    i8 -1, label %late
    i8 2, label %join
  ], !prof !20
dead:
  br label %join
join:
  %r = phi i32 [ 1, %entry ], [ 1, %entry ], [ 9, %dead ], [ %v, %early ], [ 3, %jump ]
  switch i32 %r, label %done []
early:
  %w = add i32 %v, 5
  br i1 %c, label %join, label %jump, !prof !21
late:
  %v = add i32 6, 7
  br label %early, !llvm.loop !30
jump:
  %t = select i1 %c, ptr %target, ptr blockaddress(@control, %join)
  indirectbr ptr %t, [label %join, label %stop]
stop:
  unreachable
done:
  ret i32 %r
}

define i32 @calls(ptr %f, i32 %a) personality ptr @personality {
  %1 = notail call fastcc signext i32 %f(i32 inreg %a) noinline nounwind
  call void (i32, ...) @variadic(i32 1, double 2.0) alwaysinline memory(argmem: read)
  call void (i32, ...) %f(i32 1) inlinehint
  %2 = call i64 @callee(i8 1)
  %3 = tail call { i32, i32 } asm sideeffect alignstack inteldialect "nop", "=r,=r,*m"(ptr elementtype(i32) %f)
  call void asm "", ""()
  %4 = invoke i32 @callee(i32 noundef 7) to label %join unwind label %pad, !prof !21
join:
  %r = phi i32 [ %4, %0 ], [ 2, %pad ]
  invoke coldcc void (i32, ...) %f(i32 %r) to label %done unwind label %pad
done:
  ret i32 %r
pad:
  %n = phi i32 [ 1, %0 ], [ %r, %join ]
  %e = landingpad { ptr, i32 } catch ptr @type filter [1 x ptr] [ptr @type] filter [0 x ptr] zeroinitializer
  br label %join
}

!0 = !{i64 16}
!1 = !{i32 1}
!2 = !{}
!3 = !{!"amdgpu-as", !"local"}
!4 = !{!3, !5}
!5 = !{!"a", !"b"}
!6 = !{!7, !7, i64 0, i64 1}
!7 = !{!"int", !8}
!8 = !{!"root"}
!9 = !{!10}
!10 = !{!"named scope", !11}
!11 = !{!"named domain"}
!12 = !{!13}
!13 = distinct !{!13, !14}
!14 = distinct !{!14}
!20 = !{!"branch_weights", i32 1, i32 2, i32 3}
!21 = !{!"branch_weights", !"expected", i32 2000, i32 1}
!30 = distinct !{!30, !31, !32, !33, !34, !35, !36, !37, !38, !39, !40, !41, !42, !43, !44, !45, !46, !47}
!31 = !{!"llvm.loop.disable_nonforced"}
!32 = !{!"llvm.loop.vectorize.enable", i1 true}
!33 = !{!"llvm.loop.vectorize.width", i32 4}
!34 = !{!"llvm.loop.vectorize.followup_all", !48}
!35 = !{!"llvm.loop.interleave.count", i32 2}
!36 = !{!"llvm.loop.unroll.enable"}
!37 = !{!"llvm.loop.unroll.runtime.disable"}
!38 = !{!"llvm.loop.unroll_and_jam.count", i32 3}
!39 = !{!"llvm.licm.disable"}
!40 = !{!"llvm.loop.distribute.enable", i1 false}
!41 = !{!"llvm.loop.pipeline.disable", i1 true}
!42 = !{!"llvm.loop.pipeline.initiationinterval", i32 5}
!43 = !{!"llvm.loop.peeled.count", i32 1}
!44 = !{!"llvm.loop.unswitch.partial.disable"}
!45 = !{!"llvm.loop.isvectorized", i32 1}
!46 = !{!"llvm.loop.parallel_accesses", !49}
!47 = !{!"llvm.loop.vectorize.scalable.enable", i1 false}
!48 = distinct !{!48, !31}
!49 = distinct !{}
