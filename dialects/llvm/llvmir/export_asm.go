package llvmir

import (
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

func (x *Exporter) putInlineAsm(op *llvm.InlineAsmOp) {
	x.putTail(op.TailCallKind())
	x.put("call")
	x.putAsm(op.Op(), op.Args())
}

func (x *Exporter) putCallBr(op *llvm.CallBrOp) {
	x.require(op.Op().Attr(unwindAttr) == nil, "cannot unwind")
	x.put("callbr")
	x.putAsm(op.Op(), op.Args())
	x.put(" to ")
	x.putSuccessor(op.Op(), 0)
	x.put(" [")
	for i := range op.IndirectDests() {
		x.comma(i)
		x.putSuccessor(op.Op(), i+1)
	}
	x.put("]")
}

// putAsm writes what follows the opcode of an inline_asm or callbr, whose properties have the same names.
func (x *Exporter) putAsm(op *mlir.Op, args []*mlir.Value) {
	constraints, typed := mlir.StringValue(op.Prop("constraints")), mlir.Cast[*mlir.ArrayAttr](op.Prop("operand_attrs"))
	elementType := func(i int) mlir.Attribute {
		if i >= typed.Len() {
			return nil
		}
		return mlir.Cast[*mlir.DictAttr](typed.At(i)).Get("elementtype")
	}
	x.checkConstraints(op, constraints, len(args), elementType)
	x.putResultAttrs(x.keptAttrs(resultAttrsAttr, 0), resultTypeOf(op))
	x.put(" ", x.resultType(op), " asm ")
	x.putIf(op.Prop("has_side_effects") != nil, "sideeffect ")
	x.putIf(op.Prop("is_align_stack") != nil, "alignstack ")
	x.putIf(llvm.AsmDialect(mlir.EnumValue(op.Prop("asm_dialect"))) == llvm.AsmIntel, "inteldialect ")
	x.putIf(op.Attr(unwindAttr) != nil, "unwind ")
	x.put(quotedText(mlir.StringValue(op.Prop("asm_string"))), ", ", quotedText(constraints))
	x.putArgs(args, func(i int) *mlir.DictAttr {
		return x.ctx.DictWith(x.keptAttrs(argAttrsAttr, i), "llvm.elementtype", elementType(i))
	})
	x.putCallAttrs(op)
}

// checkConstraints holds the constraints against the operands, the result and the successors.
func (x *Exporter) checkConstraints(op *mlir.Op, constraints string, numArgs int, elementType func(int) mlir.Attribute) {
	var results, args, labels int
	var sawInput, sawClobber bool
	list := strings.FieldsFunc(constraints, func(r rune) bool { return r == ',' })
	x.require(strings.Join(list, ",") == constraints, "has an empty constraint")
	for i, constraint := range list {
		kind, code := constraint[0], strings.TrimLeft(constraint, "=~!")
		indirect := strings.HasPrefix(code, "*")
		tied, err := strconv.Atoi(code)
		switch {
		case strings.TrimLeft(code, "*&%") == "", strings.Count(code, "{") != strings.Count(code, "}"), kind == '~' && code[0] != '{',
			kind != '=' && strings.HasPrefix(code, "&"), err == nil && (kind == '=' || tied < 0 || tied >= i || list[tied][0] != '='):
			x.failf("has the constraint %q, which LLVM cannot read", constraint)
		case kind == '=' && (sawInput || sawClobber || labels > 0), kind != '~' && sawClobber:
			x.failf("has the constraint %q out of order: outputs come first, and clobbers last", constraint)
		case kind == '~':
			sawClobber = true
		case kind == '!':
			labels++
		case kind == '=' && !indirect:
			results++
		default:
			if args < numArgs && indirect != (elementType(args) != nil) {
				x.failf("needs an elementtype in 'operand_attrs' for just the operands whose constraints have '*', unlike %q", constraint)
			}
			args, sawInput = args+1, sawInput || kind != '='
		}
	}
	if args != numArgs || labels != max(len(op.Successors())-1, 0) || results != numOutputs(resultTypeOf(op)) {
		x.failf("has constraints for %d results, %d operands and %d labels, which is not what it has", results, args, labels)
	}
}

// numOutputs returns how many outputs of assembly a result of type t holds, or -1 if it can hold none.
func numOutputs(t mlir.Type) int {
	switch t := t.(type) {
	case nil, *llvm.VoidType:
		return 0
	case *llvm.StructType:
		if len(t.Elems()) < 2 {
			return -1
		}
		return len(t.Elems())
	}
	return 1
}
