// RUN: gomlir opt %s | gomlir opt | FileCheck %s

// A list may be followed by another parameter.
// CHECK: #llvm.di_subprogram<subprogramFlags = "Definition|Pure", retainedNodes = #[[A:.*]], #[[A]], annotations = #llvm.di_annotation<
#label = #llvm.di_label<scope = #llvm.di_file<"a.c" in "">>
#f = #llvm.di_subprogram<retainedNodes = #label, #label, annotations = #llvm.di_annotation<name = "n", value = "v">, subprogramFlags = "Pure|Definition">

// CHECK: a.step = #llvm<di_expression_elem DW_OP_consts(18446744073709551615)>
module attributes {a.f = #f, a.step = #llvm<di_expression_elem DW_OP_consts(-1)>} {}
