// Properties of each kind, and the encodings of the llvm dialect.
#file = #llvm.di_file<"a.c" in "/src">
#int = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int", sizeInBits = 32, encoding = DW_ATE_signed>
#pointer = #llvm.di_derived_type<tag = DW_TAG_pointer_type, baseType = #int, sizeInBits = 64, dwarfAddressSpace = 0>
#array = #llvm.di_composite_type<tag = DW_TAG_array_type, name = "a", baseType = #pointer, flags = Vector,
  rank = <[DW_OP_LLVM_fragment(16, 8), DW_OP_deref]>, elements = #llvm.di_subrange<count = 4 : i64>>
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C11, file = #file, isOptimized = true, emissionKind = Full>
#space = #llvm.di_namespace<name = "n", exportSymbols = true>
#import = #llvm.di_imported_entity<tag = DW_TAG_imported_module, scope = #file, entity = #space, line = 2>
#f = #llvm.di_subprogram<id = distinct[1]<>, compileUnit = #unit, scope = #space, name = "f", line = 3, subprogramFlags = Definition,
  type = <types = #llvm.di_null_type, #array>, retainedNodes = #import>
#block = #llvm.di_lexical_block_file<scope = #llvm.di_lexical_block<scope = #f, line = 4, column = 2>, discriminator = 1>
#global = #llvm.di_global_variable_expression<var = <name = "g", file = #file, line = 1, type = #int, isDefined = true>, expr = <>>
!node = !llvm.struct<"node", (ptr, array<2 x i32>)>

llvm.mlir.global internal constant @g(1 : i32) {dbg_exprs = [#global]} : i32
llvm.func @f(%p: !llvm.ptr, %n: i32) -> i32 {
  llvm.intr.dbg.value #llvm.di_local_variable<scope = #block, name = "n", arg = 2, type = #int> = %n : i32
  llvm.intr.dbg.label #llvm.di_label<scope = #f, name = "start">
  %field = llvm.getelementptr %p[0, 1, %n] : (!llvm.ptr, i32) -> !llvm.ptr, !node
  %x = llvm.load volatile %field {alignment = 4 : i64, my.mark} : !llvm.ptr -> i32
  %c = llvm.icmp "slt" %x, %n : i32
  llvm.cond_br %c, ^loop(%x : i32), ^done {loop_annotation = #llvm.loop_annotation<unroll = <count = 2 : i32>, mustProgress = true>}
^loop(%y: i32):
  %r = llvm.call @f(%p, %y) : (!llvm.ptr, i32) -> i32
  llvm.return %r : i32
^done:
  llvm.return %n : i32
} loc(fused<#f>["a.c":3:1])
func.func private @declared(i32)
func.func @loops(%m: memref<8x8xf32>, %i: index) {
  %view = memref.subview %m[%i, 0] [1, 4] [1, 1] : memref<8x8xf32> to memref<4xf32, strided<[1], offset: ?>>
  %fresh = memref.alloc() : memref<2xf32>
  %sum = scf.for %k = %i to %i step %i iter_args(%acc = %i) -> index {
    %next = arith.addi %acc, %i overflow<nsw> : index
    scf.yield %next : index
  }
  return
}
