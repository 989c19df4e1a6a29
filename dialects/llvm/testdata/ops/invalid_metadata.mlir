// expected-error @below {{must be a debug-info scope}}
#a = #llvm.di_lexical_block<scope = #llvm.di_null_type>

// -----

// expected-error @below {{must be a debug-info type}}
#a = #llvm.di_derived_type<baseType = #llvm.di_file<"a.c" in "/src">>

// -----

// expected-error @below {{a debug-info node}}
#a = #llvm.di_composite_type<elements = #llvm.di_expression<>>

// -----

// expected-error @below {{must be a debug-info variable}}
#a = #llvm.di_string_type<name = "s", stringLength = #llvm.di_file<"a.c" in "/src">>

// -----

// expected-error @below {{scope}}
#a = #llvm.di_label<name = "no scope">

// -----

// expected-error @below {{DW_TAG_nothing}}
#a = #llvm.di_basic_type<tag = DW_TAG_nothing, name = "x">

// -----

// expected-error @below {{DW_ATE_nothing}}
#a = #llvm.di_basic_type<name = "x", encoding = DW_ATE_nothing>

// -----

// expected-error @below {{DW_OP_nothing}}
#a = #llvm.di_expression<[DW_OP_nothing]>

// -----

// expected-error @below {{DW_ATE_nothing}}
#a = #llvm.di_expression<[DW_OP_LLVM_convert(8, DW_ATE_nothing)]>

// -----

// expected-error @below {{expected}}
#a = #llvm.di_expression<[DW_OP_constu(DW_ATE_signed)]>

// -----

// expected-error @below {{distinct}}
#a = #llvm.access_group<id = "name">

// -----

// expected-error @below {{a distinct attribute or a string}}
#a = #llvm.alias_scope<id = 1, domain = <id = "d">>

// -----

// expected-error @below {{a TBAA root or type}}
#a = #llvm.tbaa_member<#llvm.di_file<"a.c" in "/src">, 0>

// -----

// expected-error @below {{'members' is missing}}
#a = #llvm.tbaa_type_desc<id = "int">

// -----

// expected-error @below {{once each}}
#a = #llvm.tbaa_type_desc<id = "int", id = "long">

// -----

// expected-error @below {{tbaa_type_desc}}
#a = #llvm.tbaa_tag<base_type = #llvm.tbaa_root, access_type = #llvm.tbaa_root, offset = 0>

// -----

// expected-error @below {{a fused location}}
#a = #llvm.loop_annotation<startLoc = loc("a.c":1:1)>

// -----

// expected-error @below {{loop_annotation}}
#a = #llvm.loop_unroll<followupAll = #llvm.loop_licm<>>

// -----

// expected-error @below {{starts with '+' or '-'}}
#a = #llvm.target_features<["sse"]>

// -----

// expected-error @below {{starts with '+' or '-'}}
#a = #llvm.target_features<[""]>

// -----

// expected-error @below {{has no comma}}
#a = #llvm.target_features<["+sse,+avx"]>

// -----

// expected-error @below {{must be an integer or a string}}
#a = #llvm.mlir.module_flag<error, "key", [1]>

// -----

// expected-error @below {{cgprofile_entry}}
#a = #llvm.mlir.module_flag<append, "CG Profile", [1]>

// -----

// expected-error @below {{profile_summary}}
#a = #llvm.mlir.module_flag<error, "ProfileSummary", 1>
