package llvmir

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/llvm/llvmir/internal/ll"
	"github.com/gomlir/gomlir/mlir"
)

// A debugKind says how one kind of node becomes an attribute.
type debugKind struct {
	def    *mlir.AttrDef
	fields []debugField
}

type debugField struct {
	name  string
	param int
	// fallback is LLVM's default, where it is not the dialect's.
	fallback string
	// vital marks a field without which the node would say something else.
	vital bool
}

func (k *debugKind) recursive() bool { return len(k.def.Params) > 0 && k.def.Params[0].Name == "recId" }

// newDebugKind reads a list of "field", "field:param" or "field:param=fallback", with a "!"
// before a vital one. The order is that of conversion, which decides where cycles are cut.
func newDebugKind(def *mlir.AttrDef, list string) *debugKind {
	kind := &debugKind{def: def}
	for spec := range strings.FieldsSeq(list) {
		spec, vital := strings.CutPrefix(spec, "!")
		spec, fallback, _ := strings.Cut(spec, "=")
		name, param, _ := strings.Cut(spec, ":")
		kind.fields = append(kind.fields, debugField{name, paramIndex(def, cmp.Or(param, name)), fallback, vital})
	}
	return kind
}

var debugKinds = sync.OnceValue(func() map[string]*debugKind {
	const sized = " size:sizeInBits align:alignInBits"
	return map[string]*debugKind{
		"DIFile": newDebugKind(llvm.DIFileDef, "filename:name directory"),
		"DICompileUnit": newDebugKind(llvm.DICompileUnitDef,
			"language:sourceLanguage file producer isOptimized emissionKind nameTableKind splitDebugFilename"),
		"DISubprogram": newDebugKind(llvm.DISubprogramDef,
			"scope type retainedNodes annotations unit:compileUnit name linkageName file line scopeLine spFlags:subprogramFlags"),
		"DILexicalBlock":     newDebugKind(llvm.DILexicalBlockDef, "scope file line column"),
		"DILexicalBlockFile": newDebugKind(llvm.DILexicalBlockFileDef, "scope file discriminator"),
		"DINamespace":        newDebugKind(llvm.DINamespaceDef, "name scope exportSymbols"),
		"DIModule":           newDebugKind(llvm.DIModuleDef, "file scope name configMacros includePath apinotes line isDecl"),
		"DICommonBlock":      newDebugKind(llvm.DICommonBlockDef, "scope declaration:decl name file line"),

		"DIBasicType":   newDebugKind(llvm.DIBasicTypeDef, "tag=DW_TAG_base_type name size:sizeInBits encoding"),
		"DIDerivedType": newDebugKind(llvm.DIDerivedTypeDef, "tag name !baseType offset:offsetInBits dwarfAddressSpace extraData"+sized),
		"DICompositeType": newDebugKind(llvm.DICompositeTypeDef,
			"elements baseType tag name file line scope flags dataLocation rank allocated associated"+sized),
		"DISubroutineType": newDebugKind(llvm.DISubroutineTypeDef, "cc:callingConvention !types"),
		"DIStringType": newDebugKind(llvm.DIStringTypeDef, "tag=DW_TAG_string_type name stringLength "+
			"stringLengthExpression:stringLengthExp stringLocationExpression:stringLocationExp encoding"+sized),
		"DISubrange":        newDebugKind(llvm.DISubrangeDef, "count upperBound lowerBound stride"),
		"DIGenericSubrange": newDebugKind(llvm.DIGenericSubrangeDef, "count upperBound lowerBound stride"),

		"DILocalVariable": newDebugKind(llvm.DILocalVariableDef, "scope name file line arg align:alignInBits type flags"),
		"DIGlobalVariable": newDebugKind(llvm.DIGlobalVariableDef,
			"scope name linkageName file line type isLocal:isLocalToUnit isDefinition:isDefined=true align:alignInBits"),
		"DIGlobalVariableExpression": newDebugKind(llvm.DIGlobalVariableExpressionDef, "var expr"),
		"DILabel":                    newDebugKind(llvm.DILabelDef, "scope name file line"),
		"DIImportedEntity":           newDebugKind(llvm.DIImportedEntityDef, "elements tag scope entity file line name"),
	}
})

// params returns the parameters of n's attribute, or nil if there can be none.
func (d *debugImporter) params(n *ll.Node, kind *debugKind, state *debugNode) []mlir.Attribute {
	declareOnly := state.seen && n.Kind == "DICompositeType" && d.visits > d.budget()
	if !state.seen {
		state.seen = true
		if n.Kind == "DICompileUnit" || n.Kind == "DISubprogram" && n.Distinct {
			state.id = d.distinct()
		}
	}
	params := make([]mlir.Attribute, len(kind.def.Params))
	for _, field := range kind.fields {
		given, prop := n.Field(field.name), &kind.def.Params[field.param]
		switch {
		case declareOnly && field.name == "elements":
			continue
		case declareOnly && field.name == "flags":
			given.Text = cmp.Or(given.Text, "DIFlagZero") + "|DIFlagFwdDecl"
		case given.IsNull():
			given.Text = field.fallback
		}
		params[field.param] = d.param(n, given, prop)
		if params[field.param] == nil && (prop.Required() || field.vital && given.Node != nil && !isEmptyTuple(given)) {
			return nil
		}
	}
	if state.id != nil {
		params[paramIndex(kind.def, "id")] = state.id
	}
	return params
}

func isEmptyTuple(o ll.Operand) bool { return o.Tuple() != nil && len(o.Node.Operands) == 0 }

func (d *debugImporter) param(n *ll.Node, given ll.Operand, prop *mlir.Prop) mlir.Attribute {
	kind := prop.Kind()
	if (given.IsNull() || given.Text == `""`) && !prop.Required() {
		return nil
	}
	switch kind.Storage {
	case mlir.StringStorage:
		return d.ctx.StringAttr(given.Str())
	case mlir.BoolStorage:
		return mlir.BoolAttr(given.Text == "true")
	case mlir.IntStorage:
		if given.Node == nil {
			return d.ctx.IntAttr(kind.Type, int64(fieldNumber(given, n)))
		}
	case mlir.EnumStorage:
		return d.enum(n, given, prop)
	case mlir.ListStorage:
		if list := given.Tuple(); list != nil {
			return d.list(list, prop)
		}
	default:
		if prop.Is == nil && !given.IsNull() {
			return d.bound(n, given)
		}
		if given.Value() == nil {
			return d.nodeOf(given.Node, prop.Is)
		}
	}
	return nil
}

func fieldNumber(given ll.Operand, n *ll.Node) uint64 {
	if given.IsNull() {
		return 0
	}
	if digits, negative := strings.CutPrefix(given.Text, "-"); negative && digits != "" && digits[0] != '-' {
		return -fieldNumber(ll.Operand{Text: digits}, n)
	}
	number, err := strconv.ParseUint(given.Text, 10, 64)
	if err != nil {
		ll.Fail(n.Pos, "expected a number of at most 64 bits in this %s, found '%s'", n.Kind, ll.Printable(given.Text))
	}
	return number
}

// debugKeywords holds the keywords that the dialect spells otherwise than by dropping a prefix.
var debugKeywords = map[string]string{"": "None", "NoDebug": "None", "FullDebug": "Full"}

func (d *debugImporter) enum(n *ll.Node, given ll.Operand, prop *mlir.Prop) mlir.Attribute {
	enum := prop.Kind().Enum
	var union uint64
	for word := range strings.SplitSeq(given.Text, "|") {
		word = strings.TrimSpace(word)
		value, ok := enum.Lookup(cmp.Or(debugKeywords[word], strings.TrimPrefix(strings.TrimPrefix(word, "DIFlag"), "DISPFlag")))
		if !ok {
			var err error
			value, err = strconv.ParseUint(word, 10, 64)
			ok = err == nil && enum.Valid(value)
		}
		if ok {
			union |= value
			continue
		}
		if !enum.Flags {
			return nil
		}
	}
	if !enum.Valid(union) {
		ll.Fail(n.Pos, "'%s' takes one keyword", given.Name)
	}
	return d.ctx.EnumAttr(prop.Is, union)
}

// list converts all of a list or nothing, since a part would be taken for the whole.
func (d *debugImporter) list(list *ll.Node, prop *mlir.Prop) mlir.Attribute {
	elems := make([]mlir.Attribute, len(list.Operands))
	for i, operand := range list.Operands {
		switch pair := operand.Tuple(); {
		case operand.IsNull() && prop.Name == "types":
			elems[i] = llvm.NewDINullTypeAttr(d.ctx)
		case pair != nil && prop.Name == "annotations" && pair.At(0).IsString() && pair.At(1).IsString():
			elems[i] = llvm.NewDIAnnotationAttr(d.ctx, pair.At(0).Str(), pair.At(1).Str())
		default:
			elems[i] = d.nodeOf(operand.Node, prop.Kind().Elem)
		}
	}
	if len(elems) == 0 || slices.Contains(elems, nil) {
		return nil
	}
	return d.ctx.ArrayAttr(elems...)
}

var debugBound = mlir.AnyAttrOf(llvm.AnyDIVariable, llvm.DIExpressionDef)

// bound converts a limit or the stride of a dimension.
func (d *debugImporter) bound(n *ll.Node, given ll.Operand) mlir.Attribute {
	switch {
	case given.Int() != nil:
		return d.ctx.IntAttr(mlir.I64, given.Int().Int())
	case given.Node != nil:
		return d.nodeOf(given.Node, debugBound)
	case n.Kind == "DISubrange":
		return d.ctx.IntAttr(mlir.I64, int64(fieldNumber(given, n)))
	}
	push := llvm.NewDIExpressionElemAttr(d.ctx, llvm.DwarfOpConsts, []int64{int64(fieldNumber(given, n))})
	return llvm.NewDIExpressionAttr(d.ctx, []*llvm.DIExpressionElemAttr{push})
}

func (d *debugImporter) expression(n *ll.Node) mlir.Attribute {
	if attr := d.exprs[n]; attr != nil {
		return attr
	}
	var steps []*llvm.DIExpressionElemAttr
	for rest := n.Operands; len(rest) > 0; {
		opcode, ok := llvm.DwarfOpDef.Lookup(rest[0].Text)
		if !ok {
			return nil
		}
		var args []int64
		for rest = rest[1:]; len(rest) > 0 && !strings.HasPrefix(rest[0].Text, "DW_OP_"); rest = rest[1:] {
			arg, ok := llvm.DwarfEncodingDef.Lookup(rest[0].Text)
			if !ok {
				arg = fieldNumber(rest[0], n)
			}
			args = append(args, int64(arg))
		}
		steps = append(steps, llvm.NewDIExpressionElemAttr(d.ctx, llvm.DwarfOp(opcode), args))
	}
	d.exprs[n] = llvm.NewDIExpressionAttr(d.ctx, steps)
	return d.exprs[n]
}
