// RUN: gomlir opt %s | FileCheck %s

// CHECK: #llvm.di_subprogram<scope = #di_derived_type
#alias = #llvm.di_derived_type<tag = DW_TAG_typedef, name = "T">
llvm.func @member() attributes {note = #llvm.di_subprogram<scope = #alias, name = "m">}

// CHECK: @barrier() {addr_space = 3 : i32} : !llvm.target<"amdgcn.named.barrier", 0>
llvm.mlir.global external @barrier() {addr_space = 3 : i32} : !llvm.target<"amdgcn.named.barrier", 0>

// CHECK: llvm.func preserve_nonecc @convention
llvm.func preserve_nonecc @convention()
