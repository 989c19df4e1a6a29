#f = #llvm.di_file<"a.c" in "/s">
#cu = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C11, file = #f, producer="p", isOptimized = false, emissionKind = Full>
#int = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int", sizeInBits = 32, encoding = DW_ATE_signed>
#self = #llvm.di_composite_type<recId = distinct[1]<>, isRecSelf = true>
#ptr = #llvm.di_derived_type<tag = DW_TAG_pointer_type, baseType = #self, sizeInBits = 64>
#m = #llvm.di_derived_type<tag = DW_TAG_member, name="next", baseType = #ptr, sizeInBits = 64>
#s = #llvm.di_composite_type<recId = distinct[1]<>, tag = DW_TAG_structure_type, name="n", elements = #m>
#u = #llvm.di_composite_type<tag = DW_TAG_union_type, name="n">
#arr = #llvm.di_composite_type<tag = DW_TAG_array_type, baseType=#int, elements=#llvm.di_subrange<count = 4 : i64>>
#st = #llvm.di_subroutine_type<types = #llvm.di_null_type, #s, #u, #arr>
#sp = #llvm.di_subprogram<id = distinct[2]<>, compileUnit = #cu, scope = #f, name = "f", file = #f, line = 3, subprogramFlags = "Definition|Optimized", type = #st>
#sp2 = #llvm.di_subprogram<id = distinct[3]<>, compileUnit = #cu, scope = #f, name = "g", file = #f, line = 3, subprogramFlags = "Definition|Optimized", type = #st>
#lb = #llvm.di_lexical_block<scope=#sp, file=#f, line=2>
#v = #llvm.di_local_variable<scope = #sp, name = "x", type=#int>
#gv = #llvm.di_global_variable_expression<var = <scope=#cu, name="g", file = #f, line = 1, type = #int>, expr = <>>
#dom = #llvm.alias_scope_domain<id = distinct[4]<>, description = "d">
#sc = #llvm.alias_scope<id = distinct[5]<>, domain = #dom, description = "s">
#sc2 = #llvm.alias_scope<id = "str", domain = <id="dd">>
#ag = #llvm.access_group<id = distinct[6]<>>
#ag2 = #llvm.access_group<id = distinct[7]<>>
#root = #llvm.tbaa_root<id = "C">
#ti = #llvm.tbaa_type_desc<id = "int", members = {<#root, 0>}>
#tt = #llvm.tbaa_tag<base_type = #ti, access_type = #ti, offset = 0, constant=true>
#fu = #llvm.loop_annotation<mustProgress = true>
#loop = #llvm.loop_annotation<disableNonforced=true, vectorize = <disable = false, predicateEnable=true, scalableEnable=false, width = 8 : i32, followupVectorized=#fu, followupEpilogue=#fu, followupAll=#fu>, interleave=<count=2:i32>, unroll = <disable = true, count=2:i32, runtimeDisable=true, full=true, followupUnrolled=#fu, followupRemainder=#fu, followupAll=#fu>, unrollAndJam=<disable=false,count=3:i32,followupOuter=#fu,followupInner=#fu,followupRemainderOuter=#fu,followupRemainderInner=#fu,followupAll=#fu>, licm=<disable=true,versioningDisable=true>, distribute=<disable=true,followupCoincident=#fu,followupSequential=#fu,followupFallback=#fu,followupAll=#fu>, pipeline=<disable=false,initiationinterval=1:i32>, peeled=<count=1:i32>, unswitch=<partialDisable=true>, mustProgress = true, isVectorized=true, startLoc=loc(fused<#sp>["a":1:2]), parallelAccesses=#ag,#ag2>
module attributes {llvm.ident="id", llvm.commandline="cl", llvm.module_asm=["a","b"], llvm.dependent_libraries=["m"], llvm.target_triple="x86_64-unknown-linux-gnu", dlti.dl_spec=#dlti.dl_spec<!llvm.ptr<270> = dense<32> : vector<4xi64>, i64=dense<64>:vector<2xi64>, f80 = dense<128> : vector<2xi64>, index=32, "dlti.endianness"="little", "dlti.mangling_mode"="e", "dlti.legal_int_widths"=array<i32: 8,16>, "dlti.stack_alignment"=128:i64, "dlti.alloca_memory_space"=0:ui64, "dlti.function_pointer_alignment"=#dlti.function_pointer_alignment<32, function_dependent = true>>} {
llvm.comdat @c { llvm.comdat_selector @a any 
 llvm.comdat_selector @g2 largest}
llvm.linker_options ["a","b"]
llvm.module_flags [#llvm.mlir.module_flag<error, "wchar_size", 4>, #llvm.mlir.module_flag<append, "CG Profile", [#llvm.cgprofile_entry<from=@f, count=2>]>, #llvm.mlir.module_flag<error, "ProfileSummary", #llvm.profile_summary<format = InstrProf, total_count = 9, max_count = 7, max_internal_count = 7, max_function_count = 1, num_counts = 3, num_functions = 1, is_partial_profile=0, partial_profile_ratio=0.5:f64, detailed_summary = <cut_off = 990000, min_count = 7, num_counts = 2>>>]
llvm.mlir.global internal thread_local unnamed_addr @g() comdat(@c::@a) {dbg_exprs=[#gv], section="s", alignment=8, addr_space=1:i32, externally_initialized, target_specific_attrs=["x",["k","v"]]} : i32
llvm.mlir.global external @g2(dense<1.5>:tensor<2x2xf32>) comdat(@c::@g2) : !llvm.array<2 x array<2 x f32>>
llvm.mlir.global external @g3() : !llvm.struct<"a b", (i32)>
llvm.mlir.global common @g4(0:i32) : i32
llvm.mlir.global private @g5(dense<1.5>:vector<2xf32>) : vector<2xf32>
llvm.mlir.global_ctors ctors = [@k], priorities = [0 : i32], data = [#llvm.zero]
llvm.func @k() attributes {function_entry_count=3, memory_effects=#llvm.memory_effects<other = read, argMem = readwrite, inaccessibleMem = none, errnoMem = write, targetMem0 = none, targetMem1 = read>, arm_streaming, arm_new_za, frame_pointer=#llvm.framePointerKind<all>, target_cpu="x", tune_cpu="y", reciprocal_estimates="r", prefer_vector_width="1", target_features=#llvm.target_features<["+a","-b"]>, no_infs_fp_math=true, no_nans_fp_math=false, no_signed_zeros_fp_math=true, denormal_fp_math="ieee", denormal_fp_math_f32="ieee", fp_contract="fast", instrument_function_entry="a", instrument_function_exit="b", vec_type_hint=#llvm.vec_type_hint<hint=i32,is_signed=true>, work_group_size_hint=array<i32:1,2,3>, reqd_work_group_size=array<i32:1,2,3>, intel_reqd_sub_group_size=8:i32, uwtable_kind=#llvm.uwtableKind<sync>, garbageCollector="shadow-stack", vscale_range=#llvm.vscale_range<minRange=1:i32,maxRange=2:i32>, passthrough=["cold",["alignstack","16"],["memory","3"], ["uwtable","2"]]} {llvm.return}
llvm.func @k2() attributes {arm_streaming_compatible, arm_in_za} { llvm.return }
llvm.func @k3() attributes {arm_out_za} { llvm.return }
llvm.func @k4() attributes {arm_inout_za} { llvm.return }
llvm.func @k5() attributes {arm_preserves_za} { llvm.return }
llvm.func cc_10 @k6()
llvm.func cc_11 @k7()
llvm.func avr_builtincc @k8()
llvm.func aarch64_vectorcallcc @k9()
llvm.func @f(%a: i32 {llvm.range=#llvm.constant_range<i32,0,5>}, %p: !llvm.ptr {llvm.nocapture}, %c: i1, %x: f32) {
  llvm.intr.dbg.value #v #llvm.di_expression<[DW_OP_LLVM_convert(16, DW_ATE_signed)]> = %a : i32 loc(fused<#sp>["a":1:2])
  llvm.intr.dbg.label #llvm.di_label<scope=#sp,name="l", file=#f, line=2> loc(fused<#sp>["a":1:2])
  llvm.intr.experimental.noalias.scope.decl #sc
  %l = llvm.load %p invariant invariant_group dereferenceable<bytes=4, mayBeNull=true> {nontemporal, alias_scopes=[#sc], noalias_scopes=[#sc2], access_groups=[#ag,#ag2], tbaa=[#tt], llvm.mmra=#llvm.mmra_tag<"a":"b">} : !llvm.ptr -> !llvm.ptr loc(callsite(fused<#sp2>["a":5:2] at fused<#lb>["a":7:2]))
  llvm.store %a, %p {access_groups=[#ag], llvm.mmra=[#llvm.mmra_tag<"a":"b">,#llvm.mmra_tag<"a":"c">]} : i32, !llvm.ptr loc(fused["a":9:9, "b":8:8])
  %q = llvm.intr.experimental.constrained.fptrunc %x towardzero ignore : f32 to f16 loc("n"("a":4:4))
  %r = llvm.call_intrinsic "llvm.ldexp"(%x, %a) {fastmathFlags=#llvm.fastmath<nnan>} : (f32, i32) -> f32
  %t = llvm.mlir.constant(true) : i1
 llvm.intr.assume %t ["align"(%p, %a : !llvm.ptr, i32)] : i1
  llvm.call @k() {no_inline, convergent, no_unwind, will_return} : () -> ()
  llvm.cond_br %c weights([1,2]), ^b(%a: i32), ^c {loop_annotation=#loop}
^c:
  llvm.br ^b(%a: i32)
^b(%z: i32):
  llvm.return
} loc(fused<#sp>["a":1:1])
}
