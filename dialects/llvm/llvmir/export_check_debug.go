package llvmir

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// debugTags has the tags that LLVM allows each kind of node, without "DW_TAG_".
var debugTags = map[*mlir.AttrDef]string{
	llvm.DIBasicTypeDef:  "null base_type unspecified_type string_type",
	llvm.DIStringTypeDef: "null string_type",
	llvm.DIDerivedTypeDef: "typedef pointer_type ptr_to_member_type reference_type rvalue_reference_type const_type immutable_type " +
		"volatile_type restrict_type atomic_type LLVM_ptrauth_type member variable inheritance friend set_type template_alias",
	llvm.DICompositeTypeDef:  "array_type structure_type union_type enumeration_type class_type variant_part variant namelist",
	llvm.DIImportedEntityDef: "imported_module imported_declaration",
}

// checkDebugNode refuses a node for which LLVM would strip all debug info from the module.
func (x *Exporter) checkDebugNode(a mlir.Defined) {
	if fault := x.debugFault(a); fault != "" {
		x.failf("has a #%s that %s, which LLVM refuses", a.Info().Name(), fault)
	}
}

func (x *Exporter) debugFault(a mlir.Defined) string {
	has := func(name string) bool { return paramNamed(a, name) != nil }
	tag := strings.TrimPrefix(llvm.DwarfTag(mlir.EnumValue(paramNamed(a, "tag"))).String(), "DW_TAG_")
	if tags := debugTags[a.Info().AttrDef()]; tags != "" && !slices.Contains(strings.Fields(tags), tag) {
		return "has the tag DW_TAG_" + tag
	}
	switch a := a.(type) {
	case *llvm.DICompileUnitAttr:
		return faultIf(a.File().Name() == "", "has a file without a name")
	case *llvm.DISubprogramAttr:
		return cmp.Or(faultIf(isDefinition(a) && !has("compileUnit"), "is a definition without a compile unit"),
			faultIf(a.Line() != 0 && !has("file"), "has a line and no file"),
			faultIf(slices.ContainsFunc(elemsOf(a, "retainedNodes"), func(node mlir.Attribute) bool { return !retains(a, node) }),
				"retains other than its own variables, labels and imports"))
	case *llvm.DILexicalBlockAttr, *llvm.DILexicalBlockFileAttr, *llvm.DILocalVariableAttr, *llvm.DILabelAttr:
		scope := paramNamed(a, "scope")
		subprogram, direct := scope.(*llvm.DISubprogramAttr)
		isBlock := llvm.AnyDILocalScope.AcceptsAttr(a)
		return cmp.Or(faultIf(!llvm.AnyDILocalScope.AcceptsAttr(scope), "is not in a subprogram or lexical block"),
			faultIf(isBlock && direct && !isDefinition(subprogram) && !subprogram.IsRecSelf(), "is in a subprogram that is no definition"),
			faultIf(mlir.IntValue(paramNamed(a, "column")) > math.MaxUint16 || mlir.IntValue(paramNamed(a, "arg")) > math.MaxUint16,
				"has a number beyond 16 bits"),
			faultIf(llvm.DISubroutineTypeDef.AcceptsAttr(cmp.Or(paramNamed(a, "type"), scope)), "has the type of a function"))
	case *llvm.DIModuleAttr:
		return faultIf(mlir.StringValue(paramNamed(a, "name")) == "", "has no name")
	case *llvm.DIGlobalVariableAttr:
		return faultIf(a.IsDefined() && llvm.DINullTypeDef.AcceptsAttr(a.Type()), "is defined without a type")
	case *llvm.DIGlobalVariableExpressionAttr:
		return fragmentFault(a.Var(), paramNamed(a, "expr"))
	case *llvm.DIDerivedTypeAttr:
		isPointer := tag == "pointer_type" || strings.HasSuffix(tag, "reference_type")
		extra := paramNamed(a, "extraData")
		return cmp.Or(faultIf(has("dwarfAddressSpace") && !isPointer, "has an address space but is no pointer"),
			faultIf(tag == "ptr_to_member_type" && extra != nil && !llvm.AnyDIType.AcceptsAttr(extra), "has extraData that is no type"))
	case *llvm.DICompositeTypeAttr:
		elements := elemsOf(a, "elements")
		ofArrays := has("dataLocation") || has("rank") || has("allocated") || has("associated")
		return cmp.Or(faultIf(tag == "array_type" && !has("baseType"), "is an array without a base type"),
			faultIf(tag != "array_type" && ofArrays, "is no array but has the fields of one"),
			faultIf(slices.ContainsFunc(elements, llvm.DINullTypeDef.AcceptsAttr), "has a null element"),
			faultIf(a.Flags().Has(llvm.DIFlagsVector) && (len(elements) != 1 || !llvm.DISubrangeDef.AcceptsAttr(elements[0])),
				"is a vector without exactly one subrange"))
	case *llvm.DISubrangeAttr, *llvm.DIGenericSubrangeAttr:
		isBound := mlir.AnyAttrOf(mlir.AnyIntegerAttr, debugBound)
		return cmp.Or(faultIf(has("count") && has("upperBound"), "has both a count and an upper bound"),
			faultIf(slices.ContainsFunc(a.Params(), func(p mlir.Attribute) bool { return p != nil && !isBound.AcceptsAttr(p) }),
				"has a bound that is no integer, variable or expression"),
			faultIf(mlir.IntValue(paramNamed(a, "count")) < -1, "has a negative count"))
	}
	return ""
}

func faultIf(condition bool, fault string) string {
	if condition {
		return fault
	}
	return ""
}

func elemsOf(a mlir.Attribute, param string) []mlir.Attribute {
	return mlir.Cast[*mlir.ArrayAttr](paramNamed(a, param)).Elems()
}

// retains reports whether node is something that the subprogram may retain.
func retains(subprogram *llvm.DISubprogramAttr, node mlir.Attribute) bool {
	switch node.(type) {
	case *llvm.DILocalVariableAttr, *llvm.DILabelAttr, *llvm.DIImportedEntityAttr:
	default:
		return false
	}
	scope := paramNamed(node, "scope")
	for scope != nil && !llvm.DISubprogramDef.AcceptsAttr(scope) {
		scope = paramNamed(scope, "scope")
	}
	same := func(id string) bool {
		return paramNamed(scope, id) != nil && paramNamed(scope, id) == paramNamed(subprogram, id)
	}
	return same("recId") || same("id")
}

// fragmentFault holds that an expression about a part of a variable is about less than all of it.
func fragmentFault(variable, expression mlir.Attribute) string {
	steps := elemsOf(expression, "operations")
	if len(steps) == 0 {
		return ""
	}
	last := steps[len(steps)-1].(*llvm.DIExpressionElemAttr)
	if last.Opcode().String() != "DW_OP_LLVM_fragment" || len(last.Arguments()) != 2 {
		return ""
	}
	var size int64
	for t := paramNamed(variable, "type"); t != nil && size == 0; {
		size = mlir.IntValue(paramNamed(t, "sizeInBits"))
		t = paramNamed(mlir.Cast[mlir.Defined](t), "baseType")
	}
	start, length := last.Arguments()[0], last.Arguments()[1]
	return faultIf(size != 0 && (start+length > size || length == size), "has a fragment that is no proper part of its variable")
}

// expressionArgs has the steps that LLVM allows in an expression, without "DW_OP_", by their number of arguments.
var expressionArgs = [...]string{
	"plus minus mul div mod or and xor shl shr shra deref xderef lit0 not dup push_object_address eq ne gt ge lt le over rot neg abs " +
		"swap stack_value LLVM_implicit_pointer",
	"constu consts plus_uconst deref_size regx LLVM_tag_offset LLVM_entry_value LLVM_arg",
	"LLVM_fragment LLVM_convert LLVM_extract_bits_sext LLVM_extract_bits_zext bregx",
}

func (x *Exporter) checkExpression(expression *llvm.DIExpressionAttr) {
	steps := expression.Operations()
	for i, step := range steps {
		name, numArgs, rest := strings.TrimPrefix(step.Opcode().String(), "DW_OP_"), len(step.Arguments()), steps[i+1:]
		valid := numArgs < len(expressionArgs) && slices.Contains(strings.Fields(expressionArgs[numArgs]), name)
		switch family := strings.TrimRight(name, "0123456789"); family {
		case "reg":
			valid = numArgs == 0
		case "breg":
			valid = numArgs == 1
		case "LLVM_fragment":
			valid = valid && len(rest) == 0
		case "stack_value":
			valid = valid && (len(rest) == 0 || rest[0].Opcode().String() == "DW_OP_LLVM_fragment")
		case "swap":
			valid = valid && len(steps) > 1
		}
		if !valid {
			x.failf("has a debug expression with DW_OP_%s in a place, or with arguments, that LLVM refuses", name)
		}
	}
}

// recordFits reports whether a debug intrinsic describes a variable or label of the subprogram that its place is in.
func (x *Exporter) recordFits(op *mlir.Op, at sourcePlace) bool {
	subject := op.PropAt(0)
	ref := x.node(subject)
	if x.debug.owners[x.localScope(paramNamed(subject, "scope"))] != x.debug.owners[at.scope] {
		return false
	}
	if op.Def() == llvm.DbgLabelDef {
		return true
	}
	if fault := fragmentFault(subject, op.Prop("locationExpr")); fault != "" {
		x.failf("%s", fault)
	}
	if arg := mlir.IntValue(paramNamed(subject, "arg")); arg != 0 && at.inlinedAt == "" {
		x.fn.parameters[arg] = cmp.Or(x.fn.parameters[arg], ref)
		x.require(x.fn.parameters[arg] == ref, "describes an argument that another variable describes too")
	}
	return true
}
