package llvmir

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// A Translation writes the instructions that an op in a function stands for.
type Translation func(x *Exporter, op *mlir.Op) error

// ExportOp makes [Export] translate the ops of a definition.
func ExportOp(r *mlir.Registry, def *mlir.OpDef, translate Translation) {
	mlir.Attach(r, def, translate)
}

// An AttrTranslation applies a discardable attribute to the function or instruction
// that op is about to become, by [Exporter.Attach], [Exporter.SetFuncAttr] and [Exporter.SetCConv].
type AttrTranslation func(x *Exporter, op *mlir.Op, attr mlir.NamedAttr) error

// ExportAttrs makes [Export] translate the attributes whose names have the prefix of the registry's dialect.
func ExportAttrs(r *mlir.Registry, translate AttrTranslation) { mlir.Attach(r, r.Dialect(), translate) }

// extras is what attribute translations have added to the op being exported.
type extras struct {
	attachments []attachment
	funcAttrs   map[string]string
	cconv       llvm.CConv
	// loopProperties has those of the instruction's loop that are not in its annotation.
	loopProperties []string
}

type attachment struct{ kind, node string }

// Type returns the text of a type.
func (x *Exporter) Type(t mlir.Type) string {
	for i := range x.recentTypes {
		if recent := &x.recentTypes[i]; recent.t == t && t != nil {
			return recent.text
		}
	}
	text, ok := x.types[t]
	if !ok {
		text = x.spellType(t)
		x.types[t] = text
	}
	x.recentTypes[x.typesLookedUp%len(x.recentTypes)] = spelledType{t, text}
	x.typesLookedUp++
	return text
}

// Operand returns the text of a value with its type, such as "i32 %v1".
func (x *Exporter) Operand(v *mlir.Value) string { return x.capture(func() { x.putTyped(v) }) }

// Temp returns a new value for an instruction that is no op's result.
func (x *Exporter) Temp(t mlir.Type) *mlir.Value { return x.temps.AddArg(t, x.op.Loc()) }

// Emit writes one instruction, which defines result unless that is nil.
//
//	x.Emit(op.Result(0), "trunc %s to i32", x.Operand(wide))
func (x *Exporter) Emit(result *mlir.Value, format string, args ...any) {
	x.begin(result)
	x.out = fmt.Appendf(x.out, format, args...)
	x.end()
}

// Callee returns the text of a function's name, and declares the function unless the module has it.
func (x *Exporter) Callee(name string, t *llvm.FuncType) string {
	return x.external(name, x.Type(t.Result()), x.capture(func() { x.putParams(t, nil) }))
}

// Attach gives the function or the next instruction some metadata, such as a [Exporter.Tuple].
func (x *Exporter) Attach(kind, node string) {
	x.extras.attachments = append(x.extras.attachments, attachment{kind, node})
}

// SetFuncAttr gives the function the attribute "key"="value", in place of any with that key.
func (x *Exporter) SetFuncAttr(key, value string) {
	x.extras.funcAttrs[key] = quotedAttrText(key, value)
}

// HasFuncAttr reports whether the function has an attribute of that name so far.
func (x *Exporter) HasFuncAttr(key string) bool { return x.extras.funcAttrs[key] != "" }

// SetCConv gives the function another calling convention.
func (x *Exporter) SetCConv(cconv llvm.CConv) { x.extras.cconv = cconv }

// translateAttrs applies the discardable attributes of the current op.
func (x *Exporter) translateAttrs() {
	for _, attr := range x.op.Attrs().Entries() {
		prefix, _, _ := strings.Cut(attr.Name, ".")
		if prefix == llvm.Dialect.Name {
			x.translateOwnAttr(attr)
		} else if dialect := x.ctx.Dialect(prefix); dialect != nil {
			if translate, ok := mlir.Attached[AttrTranslation](dialect); ok {
				x.check(translate(x, x.op, attr))
			}
		}
	}
}

// translateOwnAttr restores what an instruction of LLVM IR can say and its op cannot.
func (x *Exporter) translateOwnAttr(attr mlir.NamedAttr) {
	kind, onLoad := strings.TrimPrefix(attr.Name, "llvm."), x.op.Def() == llvm.LoadDef
	bounds, isRange := attr.Value.(*llvm.ConstantRangeAttr)
	switch {
	case attr.Name == llvm.MetadataAttrName:
		x.attachTable(attr.Value)
	case kind == "mmra" && x.op.Def() != llvm.FuncDef:
		x.Attach(kind, x.mmraNode(attr.Value))
	case onLoad && kind == "noundef":
		x.Attach(kind, x.Tuple())
	case onLoad && kind == "nonnull":
		x.require(llvm.PtrDef.Accepts(x.op.Result(0).Type()), "needs to load a pointer to have 'llvm.nonnull'")
		x.Attach(kind, x.Tuple())
	case onLoad && kind == "align" && mlir.AnyIntegerAttr.AcceptsAttr(attr.Value):
		x.require(llvm.PtrDef.Accepts(x.op.Result(0).Type()), "needs to load a pointer to have 'llvm.align'")
		x.checkAlignment(mlir.IntValue(attr.Value), maxAlignment)
		x.Attach(kind, x.Tuple("i64 "+decimalText(mlir.IntValue(attr.Value))))
	case onLoad && kind == "range" && isRange:
		x.checkRange(bounds, x.op.Result(0).Type())
		x.Attach(kind, x.Tuple(x.immediate(bounds.Lower()), x.immediate(bounds.Upper())))
	case !isWrittenWith(x.op, attr.Name):
		x.warnf("has the attribute '%s', which LLVM IR has no place for", attr.Name)
	}
}

// isWrittenWith reports whether the writer of op looks for the attribute itself.
func isWrittenWith(op *mlir.Op, name string) bool {
	def := op.Def()
	_, isIntrinsic := mlir.TraitOf[*llvm.Intrinsic](op)
	isAsm := def == llvm.InlineAsmDef || def == llvm.CallBrDef
	switch name {
	case llvm.PassthroughAttrName, noBuiltinAttr:
		return isIntrinsic || isAsm || def == llvm.CallDef || def == llvm.InvokeDef || def == llvm.CallIntrinsicDef
	case argAttrsAttr, resultAttrsAttr:
		return isIntrinsic || isAsm
	case metadataArgsAttr:
		return def == llvm.CallIntrinsicDef || def == llvm.CallDef || def == llvm.InvokeDef
	case unwindAttr:
		return isAsm
	case swiftErrorAttr:
		return def == llvm.AllocaDef
	case dllStorageAttr, partitionAttr:
		return mlir.IsSymbol(op)
	case threadModelAttr:
		return op.Prop("thread_local_") != nil
	case codeModelAttr, sanitizersAttr:
		return def == llvm.GlobalDef
	case addrSpaceAttr, prefixAttr, prologueAttr:
		return def == llvm.FuncDef
	}
	return name == "llvm.emit_c_interface"
}

// listOf returns the elements of an array that the current op has under a name, or none if it is nil.
func (x *Exporter) listOf(list mlir.Attribute, elem mlir.AttrConstraint, name string) []mlir.Attribute {
	if list == nil {
		return nil
	}
	if want := mlir.ArrayOf(elem); !want.AcceptsAttr(list) {
		x.failf("needs %s as '%s'", want.Describe(), name)
	}
	return list.(*mlir.ArrayAttr).Elems()
}

// keyword returns the one of some words that the current op has as an attribute, or "".
func (x *Exporter) keyword(name string, words ...string) string {
	value := x.op.Attr(name)
	if value != nil && !slices.Contains(words, mlir.StringValue(value)) {
		x.failf("needs one of %q as '%s'", words, name)
	}
	return mlir.StringValue(value)
}
