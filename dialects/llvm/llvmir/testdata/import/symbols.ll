; What a module, a global and a function can say about themselves.
source_filename = "symbols.c"
target datalayout = "E-m:o-p:32:32-p1:64:64:128:32-i64:32:64-f64:32-a:0:32-Fi8-n8:32-S64-A5-P0-G1"
target triple = "mips-unknown-linux"
module asm ".globl a"
module asm "a: nop"

$unused = comdat any
$shared = comdat largest
$grouped = comdat any

@grouped = linkonce_odr hidden global i32 1, section ".data.x", comdat, align 16
@llvm.global_dtors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 1, ptr @plain, ptr null }]
@llvm.used = appending global [1 x ptr] [ptr @grouped], section "llvm.metadata"
@perthread = thread_local unnamed_addr addrspace(1) global i8 0 #1
@weak = extern_weak global i8
@common = common global i8 0
@other = weak_odr protected unnamed_addr alias i8, getelementptr (i8, ptr @grouped, i32 1)
@callable = internal alias void (), ptr @plain
@chosen = weak dso_local ifunc void (), ptr @resolver

define internal ptr @resolver() comdat($shared) {
  call void @chosen()
  call void @callable()
  ret ptr @plain
}

define void @plain() section ".init" align 32 gc "shadow-stack" !prof !10 !work_group_size_hint !11 !intel_reqd_sub_group_size !12 !vec_type_hint !13 {
  ret void
}

declare fastcc noundef zeroext i8 @params(ptr byval(i32) align 4, ptr noalias nonnull dereferenceable_or_null(8) nofree, i8 signext inreg returned, ptr nest, ptr readnone, ptr writeonly alignstack(8), ptr byref(i8), i32 range(i32 1, -1))
declare void @structs(ptr sret({ i32 }) nocapture, ptr inalloca(i8))
declare noalias ptr @alloc(i64, i64 allocalign, ptr allocptr) allocsize(0) allockind("alloc,zeroed") "alloc-family"="malloc"
declare ptr @alloc2(i64, i64) allocsize(0, 1) alignstack(16) uwtable(sync) vscale_range(1, 16)
declare cc 10 void @old() readonly argmemonly
declare void @effects() memory(read, argmem: readwrite, errnomem: write) vscale_range(2)
declare void @any() memory(readwrite) noinline optnone align 2
declare x86_stdcallcc void @many() #0
declare void @streaming() "aarch64_pstate_sm_enabled" "aarch64_new_za" inlinehint

attributes #0 = { willreturn strictfp sspstrong speculatable sanitize_thread sanitize_address safestack returns_twice optsize null_pointer_is_valid nonlazybind nosync noreturn noredzone norecurse nomerge noimplicitfloat nofree noduplicate nocf_check nocallback nobuiltin naked mustprogress minsize hot convergent alwaysinline "flag" "frame-pointer"="non-leaf" "no-infs-fp-math"="true" "no-nans-fp-math"="false" "no-signed-zeros-fp-math"="true" "denormal-fp-math"="ieee,ieee" "denormal-fp-math-f32"="preserve-sign" "fp-contract"="fast" "reciprocal-estimates"="all" "prefer-vector-width"="128" "instrument-function-entry"="in" "instrument-function-exit"="out" "unsafe-fp-math"="true" "approx-func-fp-math"="true" "target-features"="" }
attributes #1 = { nobuiltin "bss-section"="b" "flag" }

!llvm.module.flags = !{!0, !1, !2}
!llvm.linker.options = !{!5, !6}
!llvm.dependent-libraries = !{!6}
!llvm.commandline = !{!7}
!llvm.ident = !{!7}
!0 = !{i32 1, !"text", !"value"}
!1 = !{i32 4, !"number", i32 7}
!2 = !{i32 5, !"CG Profile", !3}
!3 = !{!4}
!4 = !{ptr @plain, ptr @resolver, i64 9}
!5 = !{!"-framework", !"Cocoa"}
!6 = !{!"m"}
!7 = !{!"cc -c"}
!10 = !{!"function_entry_count", i64 42}
!11 = !{i32 1, i32 2, i32 3}
!12 = !{i32 8}
!13 = !{i16 undef, i32 1}
