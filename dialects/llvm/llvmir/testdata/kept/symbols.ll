; Properties and metadata of symbols and of the module.
target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64-ni:7"
target triple = "armv7-unknown-linux-gnueabihf"

@owner = global i32 2, partition "part", code_model "large", no_sanitize_address, sanitize_address_dyninit
@tied = global i32 3, section "meta", !associated !0, !type !4, !type !5, !odd\20name !6
@small = external global i8, !absolute_symbol !1
@initial = thread_local(initialexec) global i32 1
@local = internal thread_local(localdynamic) global i32 1
@imported = external dllimport global i32
@exported = dllexport global i32 1
@pair = global { ppc_fp128 } { ppc_fp128 0xM3FF00000000000000010000000000000 }
@other = dllexport thread_local(localexec) alias i32, ptr @initial, partition "part"

declare dllimport void @import()
declare !callback !2 void @broker(ptr, ptr)

define dllexport void @data() prefix { i32, ptr } { i32 1, ptr @owner } prologue i8 -112 !kcfi_type !{i32 9} {
  ret void
}

define ppc_fp128 @far(ptr addrspace(1) %p, ptr %q, i1 %c) addrspace(1) {
  call addrspace(1) void %p(), !unknown !7
  %again = call addrspace(1) ppc_fp128 @far(ptr addrspace(1) @far, ptr %q, i1 %c)
  %n = load i8, ptr %q, align 1, !range !{i8 0, i8 2, i8 4, i8 6}, !nosanitize !{}
  %m = select i1 %c, i8 %n, i8 0, !unpredictable !{}, !prof !{!"branch_weights", i32 1, i32 9}
  br label %loop
loop:
  br i1 %c, label %loop, label %end, !llvm.loop !8
end:
  ret ppc_fp128 0xM40450000000000000000000000000000
}

!llvm.module.flags = !{!10, !11, !9}
!llvm.ident = !{!12, !13}
!nvvm.annotations = !{!14}

!0 = !{ptr @owner}
!1 = !{i32 0, i32 256}
!2 = !{!{i64 0, i64 1, i1 false}}
!3 = distinct !{}
!4 = !{i64 0, !3}
!5 = !{i64 8, !3}
!6 = distinct !{!6, null, ptr null, float 1.5, i8 undef}
!7 = !{!"text", !6}
!8 = distinct !{!8, !{!"llvm.loop.mustprogress"}, !{!"vendor.loop.must", i32 3}}
!9 = !{i32 2, !"Debug Info Version", i32 3}
!10 = !{i32 1, !"Large Data Threshold", i64 8}
!11 = !{i32 2, !"SDK Version", [2 x i32] [i32 14, i32 2]}
!12 = !{!"one compiler"}
!13 = !{!"another"}
!14 = !{ptr @data, !"kernel", i32 1}
