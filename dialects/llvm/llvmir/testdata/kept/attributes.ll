; Attributes of arguments, results and call sites, and calling conventions.
declare i32 @personality(...)
declare void @llvm.experimental.stackmap(i64, i32, ...)
declare void @llvm.experimental.patchpoint.void(i64, i32, ptr, i32, ...)
declare i64 @llvm.read_register.i64(metadata)
declare double @llvm.experimental.constrained.fadd.f64(double, double, metadata, metadata)
declare void @reads(ptr) memory(argmem: read)

declare nofpclass(nan pinf) float @hints(ptr dead_on_unwind writable initializes((0, 4), (8, 16)), ptr dead_on_return,
  ptr captures(address, ret: address, provenance), <2 x float> nofpclass(zero), i8 noext, i32 "key"="value" "bare")
declare dereferenceable(18446744073709551615) ptr @everything()
declare swiftcc void @swift(ptr swiftself, ptr swifterror, ptr swiftasync)
declare alignstack(8) float @aligned()
declare preserve_nonecc void @none()
declare riscv_vls_cc(128) void @vls()
declare riscv_vector_cc void @vector()
declare aarch64_sme_preservemost_from_x1 void @sme()
declare amdgpu_ps void @shader()

define void @calls(ptr %p) convergent strictfp personality ptr @personality {
  %error = alloca swifterror ptr, align 8
  %twice = call i32 %p() returns_twice
  call void %p() strictfp nomerge noduplicate cold "cmse_nonsecure_call" "aarch64_pstate_sm_enabled" "key"="value"
  %block = call ptr %p(i64 1, i64 2) builtin allocsize(0, 1) allockind("alloc,zeroed") alignstack(16) uwtable(sync)
  call swiftcc void @swift(ptr swiftself %p, ptr swifterror %error, ptr swiftasync %p)
  call preserve_nonecc void @none()
  call void @reads(ptr writable %p)
  invoke void %p() convergent nobuiltin noinline memory(read, argmem: write) to label %ok unwind label %bad
ok:
  ret void
bad:
  %exception = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %exception
}

define double @intrinsics(ptr %p, double %x, <4 x i1> %mask) strictfp {
  %v = call <4 x i32> @llvm.vp.load.v4i32.p0(ptr align 1 %p, <4 x i1> %mask, i32 4)
  call void @llvm.vp.store.v4i32.p0(<4 x i32> %v, ptr align 2 %p, <4 x i1> %mask, i32 4)
  %strided = call <4 x i32> @llvm.experimental.vp.strided.load.v4i32.p0.i64(ptr align 1 %p, i64 5, <4 x i1> %mask, i32 4)
  %matrix = call <4 x float> @llvm.matrix.column.major.load.v4f32.i64(ptr align 1 %p, i64 2, i1 false, i32 2, i32 2)
  call void (i64, i32, ...) @llvm.experimental.stackmap(i64 1, i32 0, ptr %p)
  call anyregcc void (i64, i32, ptr, i32, ...) @llvm.experimental.patchpoint.void(i64 2, i32 15, ptr null, i32 0)
  %sp = call i64 @llvm.read_register.i64(metadata !{!"sp"})
  call void @llvm.ubsantrap(i8 1) nomerge "trap-func-name"="report"
  %sum = call double @llvm.experimental.constrained.fadd.f64(double %x, double %x, metadata !"round.upward", metadata !"fpexcept.strict") strictfp
  ret double %sum
}

define i32 @assembly(ptr %p, i32 %x) {
  call void asm "", "=*m,r"(ptr nonnull elementtype(i32) %p, i32 %x) nounwind, !srcloc !{i64 7}
  %pure = call i32 asm "", "=r,0"(i32 %x) nounwind memory(none)
  call void asm sideeffect alignstack inteldialect unwind "", ""() convergent
  %y = callbr i32 asm sideeffect "", "=r,r,!i,!i"(i32 %x) to label %next [label %first, label %second]
next:
  ret i32 %y
first:
  %z = phi i32 [ %x, %0 ]
  ret i32 %z
second:
  ret i32 %y
}
