; Intrinsics with each way of taking arguments, and some that have no op.
define void @intrinsics(ptr %p, i32 %a, float %x, <4 x float> %v, <4 x i1> %m, <4 x ptr> %ps, <vscale x 4 x float> %s) {
  call void @llvm.assume(i1 false)
  store i32 0, ptr %p, !alias.scope !0
  %1 = call fast float @llvm.sqrt.f32(float noundef %x)
  %2 = call range(i32 0, 33) i32 @llvm.cttz.i32(i32 %a, i1 false)
  %3 = call i32 @llvm.abs.i32(i32 %a, i1 true)
  %4 = call { i32, i1 } @llvm.uadd.with.overflow.i32(i32 %a, i32 1)
  %5 = call i1 @llvm.is.fpclass.f32(float %x, i32 3)
  %6 = call i32 @llvm.expect.with.probability.i32(i32 %a, i32 1, double 0.5)
  %7 = call nnan float @llvm.powi.f32.i32(float %x, i32 2)
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %p, ptr nonnull %p, i64 8, i1 false), !tbaa !3
  call void @llvm.memset.inline.p0.i64(ptr align 8 %p, i8 0, i64 16, i1 true)
  call void @llvm.prefetch.p0(ptr %p, i32 0, i32 3, i32 1)
  %slot = alloca i32, align 4
  call void @llvm.lifetime.start.p0(ptr nonnull %slot)
  %8 = call ptr @llvm.invariant.start.p0(i64 4, ptr %slot)
  call void @llvm.invariant.end.p0(ptr %8, i64 4, ptr %slot)
  call void @llvm.assume(i1 true) [ "align"(ptr %p, i64 8), "nonnull"(ptr %p) ]
  %9 = call <4 x float> @llvm.masked.load.v4f32.p0(ptr align 16 %p, <4 x i1> %m, <4 x float> %v)
  call void @llvm.masked.store.v4f32.p0(<4 x float> %v, ptr %p, <4 x i1> %m)
  %10 = call <4 x float> @llvm.masked.gather.v4f32.v4p0(<4 x ptr> align 4 %ps, <4 x i1> %m, <4 x float> poison)
  call void @llvm.masked.scatter.v4f32.v4p0(<4 x float> %v, <4 x ptr> align 4 %ps, <4 x i1> %m)
  %11 = call <4 x float> @llvm.masked.expandload.v4f32(ptr align 8 %p, <4 x i1> %m, <4 x float> %v)
  %12 = call <4 x float> @llvm.matrix.multiply.v4f32.v4f32.v4f32(<4 x float> %v, <4 x float> %v, i32 2, i32 2, i32 2)
  %13 = call <4 x float> @llvm.matrix.column.major.load.v4f32.i64(ptr %p, i64 2, i1 false, i32 2, i32 2)
  %14 = call reassoc float @llvm.vector.reduce.fadd.v4f32(float %x, <4 x float> %v)
  %15 = call <4 x float> @llvm.vector.extract.v4f32.nxv4f32(<vscale x 4 x float> %s, i64 0)
  %16 = call <4 x float> @llvm.vp.fadd.v4f32(<4 x float> %v, <4 x float> %v, <4 x i1> %m, i32 %a)
  %17 = call half @llvm.experimental.constrained.fptrunc.f16.f32(float %x, metadata !"round.tonearest", metadata !"fpexcept.strict")
  %18 = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %19 = call i8 @llvm.coro.suspend(token none, i1 false)
  call void @llvm.experimental.noalias.scope.decl(metadata !0)
  call void @llvm.ubsantrap(i8 3)
  call void @llvm.va_end.p0(ptr %p)
  %20 = call noundef i64 @llvm.objectsize.i64.p0(ptr noundef %p, i1 false, i1 true, i1 false)
  %21 = tail call nsz float @llvm.canonicalize.f32(float %x)
  %22 = call float @llvm.minimumnum.f32(float %x, float %x)
  call void @llvm.donothing()
  ret void
}

declare float @llvm.canonicalize.f32(float) #0
declare void @llvm.donothing() #1
declare float @llvm.minimumnum.f32(float, float) #0
declare i64 @llvm.objectsize.i64.p0(ptr, i1 immarg, i1 immarg, i1 immarg) #1 speculatable

attributes #0 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #1 = { nocallback nofree nosync nounwind willreturn memory(none) }

!0 = !{!1}
!1 = distinct !{!1, !2, !"scope"}
!2 = distinct !{!2, !"domain"}
!3 = !{!4, !4, i64 0}
!4 = !{!"char", !5, i64 0}
!5 = !{!"root"}
