package llvmir

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// debugExport is the state of the debug info.
type debugExport struct {
	places   map[sourcePlace]placeNode
	resolved map[scopedLocation]sourcePlace
	// identified has the nodes of attributes with an id or a recId. Attributes that
	// share one differ only in where their cycles are cut, and are one node.
	identified map[mlir.Attribute]*identifiedNode
	units      []*llvm.DICompileUnitAttr
	globals    map[string]*textList // by compile unit
	owners     map[string]string    // the subprogram of each local scope, and of each place that something is inlined at
	attached   map[string]bool      // the subprograms that a function has
	origins    originExport
}

type identifiedNode struct {
	ref     string
	defined bool
}

func newDebugExport() debugExport {
	return debugExport{
		places:     map[sourcePlace]placeNode{},
		resolved:   map[scopedLocation]sourcePlace{},
		identified: map[mlir.Attribute]*identifiedNode{},
		globals:    map[string]*textList{},
		owners:     map[string]string{},
		attached:   map[string]bool{},
	}
}

// debugRecords gives for each attribute LLVM's record and its fields. A field is
// written "field=parameter" if their names differ, and ends in "!" if LLVM needs it even when it is empty.
var debugRecords = map[*mlir.AttrDef]string{
	llvm.DIFileDef:        "DIFile filename=name! directory!",
	llvm.DICompileUnitDef: "DICompileUnit language=sourceLanguage file producer isOptimized emissionKind nameTableKind splitDebugFilename",
	llvm.DISubprogramDef: "DISubprogram name linkageName scope file line type scopeLine spFlags=subprogramFlags! unit=compileUnit " +
		"retainedNodes annotations",
	llvm.DILexicalBlockDef:     "DILexicalBlock scope file line column",
	llvm.DILexicalBlockFileDef: "DILexicalBlockFile scope file discriminator!",
	llvm.DINamespaceDef:        "DINamespace name scope! exportSymbols",
	llvm.DIModuleDef:           "DIModule scope! name! configMacros includePath apinotes file line isDecl",
	llvm.DICommonBlockDef:      "DICommonBlock scope declaration=decl name file line",
	llvm.DIBasicTypeDef:        "DIBasicType tag name size=sizeInBits encoding",
	llvm.DIDerivedTypeDef: "DIDerivedType tag! name baseType! size=sizeInBits align=alignInBits offset=offsetInBits " +
		"dwarfAddressSpace extraData",
	llvm.DICompositeTypeDef: "DICompositeType tag! name scope file line baseType size=sizeInBits align=alignInBits flags elements " +
		"dataLocation associated allocated rank",
	llvm.DISubroutineTypeDef: "DISubroutineType cc=callingConvention types!",
	llvm.DIStringTypeDef: "DIStringType tag name stringLength stringLengthExpression=stringLengthExp " +
		"stringLocationExpression=stringLocationExp size=sizeInBits align=alignInBits encoding",
	llvm.DISubrangeDef:        "DISubrange count lowerBound upperBound stride",
	llvm.DIGenericSubrangeDef: "DIGenericSubrange count lowerBound upperBound stride",
	llvm.DILocalVariableDef:   "DILocalVariable name arg scope file line type flags align=alignInBits",
	llvm.DIGlobalVariableDef: "DIGlobalVariable name linkageName scope file line type isLocal=isLocalToUnit isDefinition=isDefined! " +
		"align=alignInBits",
	llvm.DIGlobalVariableExpressionDef: "DIGlobalVariableExpression var expr!",
	llvm.DILabelDef:                    "DILabel scope name! file! line!",
	llvm.DIImportedEntityDef:           "DIImportedEntity tag! scope entity file line name elements",
}

func isDefinition(subprogram *llvm.DISubprogramAttr) bool {
	return subprogram.SubprogramFlags().Has(llvm.DISubprogramFlagsDefinition)
}

// isDistinct reports whether LLVM must not merge the node with an equal one.
func isDistinct(a mlir.Defined) bool {
	switch a := a.(type) {
	case *llvm.DICompileUnitAttr, *llvm.DILexicalBlockAttr, *llvm.DILexicalBlockFileAttr, *llvm.DIGlobalVariableAttr:
		return true
	case *llvm.DISubprogramAttr:
		return isDefinition(a)
	case *llvm.DICompositeTypeAttr:
		tag := a.Tag()
		return tag == llvm.DwarfTagStructureType || tag == llvm.DwarfTagClassType || tag == llvm.DwarfTagUnionType ||
			tag == llvm.DwarfTagEnumerationType
	}
	return false
}

func (x *Exporter) debugNode(a mlir.Defined) string {
	if original := x.debug.origins.nodes[a]; original != nil {
		return x.originalNode(original)
	}
	switch a := a.(type) {
	case *llvm.DINullTypeAttr:
		return "null"
	case *llvm.DIExpressionAttr:
		x.checkExpression(a)
		return expressionText(a)
	case *llvm.DIAnnotationAttr:
		return x.Tuple(x.nodes(a.Params()...)...)
	}
	recID, id := paramNamed(a, "recId"), paramNamed(a, "id")
	if recID == nil && id == nil {
		return x.meta.intern(x.debugRecord(a, ""))
	}
	node := cmp.Or(x.debug.identified[recID], x.debug.identified[id])
	if node == nil {
		node = &identifiedNode{ref: x.meta.reserve()}
	}
	for _, key := range []mlir.Attribute{recID, id} {
		if key != nil {
			x.debug.identified[key] = node
		}
	}
	if node.defined || mlir.BoolValue(paramNamed(a, "isRecSelf")) {
		return node.ref
	}
	node.defined = true
	if unit, ok := a.(*llvm.DICompileUnitAttr); ok {
		x.debug.units = append(x.debug.units, unit) // It is written last, when its globals are known.
		return node.ref
	}
	return x.meta.define(node.ref, x.debugRecord(a, ""))
}

func (x *Exporter) debugRecord(a mlir.Defined, more string) string {
	record, fields, ok := strings.Cut(debugRecords[a.Info().AttrDef()], " ")
	if !ok {
		x.failf("has %s where LLVM IR needs metadata", mlir.Brief(a))
	}
	x.checkDebugNode(a)
	var texts []string
	for field := range strings.FieldsSeq(fields) {
		field, required := strings.CutSuffix(field, "!")
		field, param, _ := strings.Cut(field, "=")
		i := a.Info().ParamIndex(cmp.Or(param, field))
		if value := a.Param(i); (required || value != a.Info().Default(i)) && !isImplied(a, field) {
			texts = append(texts, field+": "+x.debugField(&a.Info().Params()[i], value))
		}
	}
	if derived, ok := a.(*llvm.DIDerivedTypeAttr); ok && derived.Tag() == llvm.DwarfTagVariable {
		more = ", flags: DIFlagStaticMember" // The attribute has no flags, and only such a member has this tag.
	}
	text := "!" + record + "(" + strings.Join(texts, ", ") + more + ")"
	if isDistinct(a) {
		return "distinct " + text
	}
	return text
}

// isImplied reports whether LLVM refuses a field that the attribute may have: a declaration's compile unit.
func isImplied(a mlir.Defined, field string) bool {
	subprogram, ok := a.(*llvm.DISubprogramAttr)
	return ok && field == "unit" && !isDefinition(subprogram)
}

func (x *Exporter) debugField(param *mlir.Prop, value mlir.Attribute) string {
	kind := param.Kind()
	switch {
	case kind.Enum == llvm.DIFlagsDef:
		return "DIFlag" + strings.ReplaceAll(kind.Enum.Text(mlir.EnumValue(value)), "|", " | DIFlag")
	case kind.Enum == llvm.DISubprogramFlagsDef && mlir.EnumValue(value) == 0:
		return "0"
	case kind.Enum == llvm.DISubprogramFlagsDef:
		return "DISPFlag" + strings.ReplaceAll(kind.Enum.Text(mlir.EnumValue(value)), "|", " | DISPFlag")
	case kind.Enum == llvm.DIEmissionKindDef:
		return []string{"NoDebug", "FullDebug", "LineTablesOnly", "DebugDirectivesOnly"}[mlir.EnumValue(value)]
	case kind.Enum != nil:
		return kind.Enum.Text(mlir.EnumValue(value))
	case kind.Storage == mlir.StringStorage:
		return quotedText(mlir.StringValue(value))
	case kind.Storage == mlir.BoolStorage:
		return strconv.FormatBool(mlir.BoolValue(value))
	case kind.Storage == mlir.IntStorage:
		return strconv.FormatUint(uint64(mlir.IntValue(value)), 10)
	case kind.Storage == mlir.ListStorage && value == nil:
		return x.Tuple()
	case kind.Def == llvm.DIExpressionDef && value == nil:
		return "!DIExpression()"
	}
	if bound, ok := value.(*mlir.IntegerAttr); ok {
		return decimalText(bound.Int64())
	}
	return x.node(value)
}

func expressionText(expr *llvm.DIExpressionAttr) string {
	var words []string
	for _, step := range expr.Operations() {
		words = append(words, step.Opcode().String())
		for _, argument := range step.Arguments() {
			words = append(words, strconv.FormatUint(uint64(argument), 10))
		}
	}
	return "!DIExpression(" + strings.Join(words, ", ") + ")"
}

// globalVariable returns the node of a global's debug info, and lists that in its compile unit.
func (x *Exporter) globalVariable(expr *llvm.DIGlobalVariableExpressionAttr) string {
	ref := x.node(expr)
	if x.debug.origins.nodes[expr] != nil {
		return ref
	}
	for scope := paramNamed(expr.Var(), "scope"); scope != nil; scope = cmp.Or(paramNamed(scope, "compileUnit"), paramNamed(scope, "scope")) {
		if unit, ok := scope.(*llvm.DICompileUnitAttr); ok {
			list := cmp.Or(x.debug.globals[x.node(unit)], new(textList))
			list.add(ref)
			x.debug.globals[x.node(unit)] = list
		}
	}
	return ref
}

func (x *Exporter) finishDebugInfo() {
	for _, unit := range x.debug.units {
		ref, more := x.node(unit), ""
		if globals := x.debug.globals[ref]; globals != nil {
			more = ", globals: " + x.Tuple(globals.texts...)
		}
		x.addNamed("llvm.dbg.cu", x.meta.define(ref, x.debugRecord(unit, more)))
	}
	x.putOriginalNodes()
	for _, node := range x.debug.identified {
		if !node.defined {
			x.failf("has debug info that refers, with isRecSelf, to a recId that nothing has")
		}
	}
	if key := "Debug Info Version"; !x.meta.flags[key] {
		x.addModuleFlag(llvm.ModFlagBehaviorWarning, key, "i32 3")
	}
	chosen := x.meta.flags["CodeView"] || x.meta.flags["Dwarf Version"]
	if key := "CodeView"; !chosen && len(x.debug.units) > 0 && strings.Contains(x.triple(), "windows-msvc") {
		x.addModuleFlag(llvm.ModFlagBehaviorWarning, key, "i32 1")
	}
}
