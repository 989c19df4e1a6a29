; Debug info that C and C++ rarely give: Fortran's types, and odd records.
@common = global i32 0, !dbg !40, !dbg !43

declare i32 @call()
declare i32 @personality(...)

define void @records(i32 %a, ptr %p) personality ptr @personality !dbg !3 {
    #dbg_declare(ptr %p, !10, !DIExpression(DW_OP_deref, DW_OP_plus_uconst, 8), !9)
    #dbg_value(i32 %later, !11, !DIExpression(DW_OP_LLVM_convert, 32, DW_ATE_signed, DW_OP_stack_value), !9)
    #dbg_label(!12, !9)
  %slot = alloca i32, align 4
  %later = add i32 %a, 2, !dbg !14
  %r = invoke i32 @call() to label %next unwind label %pad, !dbg !9
next:
    #dbg_value(i32 %r, !11, !DIExpression(), !9)
  ret void
pad:
  %n = phi i32 [ 5, %0 ]
  %e = landingpad i32 cleanup
    #dbg_value(i32 %e, !11, !DIExpression(), !9)
  ret void
dead:
  %d = add i32 %a, 9
    #dbg_value(i32 %d, !11, !DIExpression(), !9)
  ret void
}

!llvm.dbg.cu = !{!1}
!llvm.module.flags = !{!0}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_Fortran95, file: !2, splitDebugFilename: "a.dwo", emissionKind: LineTablesOnly, nameTableKind: GNU)
!2 = !DIFile(filename: "a.f90", directory: "")
!3 = distinct !DISubprogram(name: "records", scope: !4, file: !2, line: 2, type: !5, spFlags: DISPFlagDefinition | DISPFlagPure, unit: !1, retainedNodes: !{!7}, annotations: !{!{!"tag", !"value"}})
!4 = !DIModule(scope: !2, name: "m", configMacros: "-DA", includePath: "/", apinotes: "n", file: !2, line: 1, isDecl: true)
!5 = !DISubroutineType(cc: DW_CC_normal, types: !{null, !20, !21, !24, !26, !27, !30, !31, !33, !35, !36})
!7 = !DIImportedEntity(tag: DW_TAG_imported_module, scope: !3, entity: !4, file: !2, line: 3, name: "x")
!8 = !DILexicalBlockFile(scope: !3, file: !2, discriminator: 4)
!9 = !DILocation(line: 5, column: 6, scope: !3)
!10 = !DILocalVariable(name: "p", scope: !3, type: !21, align: 64)
!11 = !DILocalVariable(scope: !3, type: !20)
!12 = !DILabel(scope: !3, name: "top", file: !2, line: 4)
!14 = !DILocation(line: 7, scope: !8)
!20 = !DIBasicType(name: "integer", size: 32, encoding: DW_ATE_signed)
!21 = !DICompositeType(tag: DW_TAG_array_type, baseType: !20, elements: !{!22, !23, !25, !DISubrange(count: -1)}, dataLocation: !DIExpression(DW_OP_push_object_address), rank: !DIExpression(DW_OP_constu, 1), allocated: !DIExpression(DW_OP_lit0), associated: !11)
!22 = !DISubrange(lowerBound: -2, upperBound: !11, stride: !DIExpression(DW_OP_constu, 4))
!23 = !DIGenericSubrange(count: !41, lowerBound: 1, stride: !DIExpression(DW_OP_constu, 4))
!24 = !DIStringType(name: "character", stringLength: !11, stringLengthExpression: !DIExpression(DW_OP_constu, 8), size: 8, align: 8, encoding: DW_ATE_ASCII)
!25 = !DISubrange(count: 3)
!26 = !DIBasicType(tag: DW_TAG_unspecified_type, name: "nil")
!27 = !DICompositeType(tag: DW_TAG_enumeration_type, name: "e", scope: !28, baseType: !20, size: 32, align: 32, flags: DIFlagEnumClass | DIFlagPublic, elements: !{!29})
!28 = !DINamespace(scope: null, exportSymbols: true)
!29 = !DIEnumerator(name: "one", value: 1)
!30 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: null, size: 64, dwarfAddressSpace: 0)
!31 = !DIDerivedType(tag: DW_TAG_ptr_to_member_type, baseType: !20, extraData: !27)
!33 = !DICompositeType(tag: DW_TAG_structure_type, flags: DIFlagFwdDecl, elements: !{!34})
!34 = !DIDerivedType(tag: DW_TAG_member, name: "", baseType: !20, size: 3, flags: DIFlagBitField, extraData: i64 0)
!35 = !DIBasicType(size: 8)
!36 = !DISubroutineType(types: null)
!40 = !DIGlobalVariableExpression(var: !41, expr: !DIExpression())
!41 = distinct !DIGlobalVariable(name: "c", linkageName: "c", scope: !42, file: !2, line: 9, type: !20, isLocal: true, align: 32)
!42 = !DICommonBlock(scope: !4, declaration: null, name: "block", file: !2, line: 8)
!43 = !DIGlobalVariableExpression(var: !44, expr: !DIExpression(DW_OP_plus_uconst, 4))
!44 = distinct !DIGlobalVariable(scope: null, file: !2, type: !20, isDefinition: true)
