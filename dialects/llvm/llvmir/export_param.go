package llvmir

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// typedAttrs is the attributes of an argument or result, with what they are checked against.
type typedAttrs struct {
	attrs    *mlir.DictAttr
	t        mlir.Type
	onResult bool
}

// putArgAttrs writes the attributes of an argument of type t, each after a space.
func (x *Exporter) putArgAttrs(attrs *mlir.DictAttr, t mlir.Type) {
	x.putParamAttrs(typedAttrs{attrs, t, false})
}

// putResultAttrs is putArgAttrs for a result, whose type is nil or void if there is none.
func (x *Exporter) putResultAttrs(attrs *mlir.DictAttr, t mlir.Type) {
	x.putParamAttrs(typedAttrs{attrs, t, true})
}

func (x *Exporter) putParamAttrs(param typedAttrs) {
	if param.attrs.Len() == 0 {
		return
	}
	text, ok := x.paramAttrs[param]
	if !ok {
		text = x.capture(func() { x.spellParamAttrs(param) })
		x.paramAttrs[param] = text
	}
	x.put(text)
}

func (x *Exporter) spellParamAttrs(param typedAttrs) {
	rest := x.ctx.DictWith(param.attrs, llvm.PassthroughAttrName, nil)
	for known := range llvm.ParamAttrs() {
		if value := rest.Get(known.Name); value != nil {
			x.checkParamAttr(known, value, param)
			x.spellParamAttr(known.Keyword, value)
			rest = x.ctx.DictWith(rest, known.Name, nil)
		}
	}
	for _, attr := range x.passthrough(param.attrs.Get(llvm.PassthroughAttrName)) {
		x.require(attr.text[0] == '"', "has a keyword in the passthrough of an argument or result, which is for quoted attributes")
		x.put(" ", attr.text)
	}
	for _, attr := range rest.Entries() {
		if strings.HasPrefix(attr.Name, "llvm.") {
			x.warnf("has '%s' on an argument or result, which LLVM IR has no place for", attr.Name)
		}
	}
}

func (x *Exporter) spellParamAttr(keyword string, value mlir.Attribute) {
	switch value := value.(type) {
	case mlir.Type:
		x.put(" ", keyword, "(", x.Type(value), ")")
	case *mlir.StringAttr:
		x.require(capturesSyntax().MatchString(value.Text()),
			"needs parts of a pointer as 'llvm.captures', such as \"address, ret: provenance\"")
		x.put(" ", keyword, "(", value.Text(), ")")
	case *llvm.ConstantRangeAttr:
		lower, upper := value.Lower().Value(), value.Upper().Value()
		x.out = fmt.Appendf(x.out, " range(i%d %s, %s)", lower.Width(), lower.AppendDecimal(nil, true), upper.AppendDecimal(nil, true))
	case *mlir.DenseArrayAttr:
		bounds := value.Ints()
		ascending := slices.IsSorted(bounds) && len(slices.Compact(slices.Clone(bounds))) == len(bounds)
		x.require(len(bounds) > 0 && len(bounds)%2 == 0 && ascending,
			"needs the starts and ends of separate ranges, in order, as 'llvm.initializes'")
		x.put(" ", keyword, "(")
		for i := 0; i < len(bounds); i += 2 {
			x.comma(i)
			x.put("(", decimalText(bounds[i]), ", ", decimalText(bounds[i+1]), ")")
		}
		x.put(")")
	case *mlir.IntegerAttr:
		if keyword == "align" {
			x.putAlign(" ", value.Int64())
		} else if value.Int64() != 0 {
			x.out = fmt.Appendf(x.out, " %s(%d)", keyword, uint64(value.Int64()))
		}
	default:
		x.put(" ", keyword)
	}
}

// exclusiveParamAttrs lists the groups of attributes of which an argument may have one.
var exclusiveParamAttrs = [][]string{
	{"llvm.byval", "llvm.inalloca", "llvm.preallocated", "llvm.nest", "llvm.byref", "llvm.sret"},
	{"llvm.byval", "llvm.inalloca", "llvm.preallocated", "llvm.nest", "llvm.byref", "llvm.inreg"},
	{"llvm.signext", "llvm.zeroext", "llvm.noext"},
	{"llvm.readnone", "llvm.readonly", "llvm.writeonly"}, {"llvm.readnone", "llvm.readonly", "llvm.writable"},
	{"llvm.inalloca", "llvm.readonly"}, {"llvm.sret", "llvm.returned"}, {"llvm.captures", "llvm.nocapture"},
}

// checkParamAttr holds LLVM's rules, for calls too, where the dialect's verifier has none.
func (x *Exporter) checkParamAttr(known llvm.ParamAttr, value mlir.Attribute, param typedAttrs) {
	t := param.t
	switch {
	case !known.Value.AcceptsAttr(value):
		x.failf("needs %s as '%s'", known.Value.Describe(), known.Name)
	case t == nil || llvm.VoidDef.Accepts(t), param.onResult && known.ArgOnly:
		x.failf("cannot have '%s' on this result", known.Name)
	case known.Keyword == "align" || known.Keyword == "signext" || known.Keyword == "zeroext":
		t = mlir.ElemType(t)
	}
	if known.On != nil && !known.On.Accepts(t) || known.Keyword == "nofpclass" && !takesFastMath(t) {
		x.failf("cannot have '%s' on %s", known.Name, mlir.Brief(param.t))
	}
	for _, group := range exclusiveParamAttrs {
		other := slices.IndexFunc(group, func(name string) bool { return name != known.Name && param.attrs.Get(name) != nil })
		if other >= 0 && slices.Contains(group, known.Name) {
			x.failf("cannot have both '%s' and '%s' on one argument or result", known.Name, group[other])
		}
	}
	switch known.Keyword {
	case "range":
		x.checkRange(value.(*llvm.ConstantRangeAttr), t)
	case "nofpclass":
		x.require(uint64(mlir.IntValue(value)) <= allFloatClasses, "needs a mask of ten bits as 'llvm.nofpclass'")
	case "alignstack":
		x.checkAlignment(mlir.IntValue(value), maxStackAlignment)
	case "byval", "byref", "inalloca", "preallocated", "sret":
		x.checkSized(value.(mlir.Type))
		layout, _ := llvm.DataLayoutOf(x.module).Of(value.(mlir.Type))
		x.require(known.Keyword == "sret" || layout.Size() < 1<<32, "passes an argument of 4 GiB or more in memory")
	}
}

func (x *Exporter) checkRange(bounds *llvm.ConstantRangeAttr, t mlir.Type) {
	lower, upper := bounds.Lower().Value(), bounds.Upper().Value()
	if elem := mlir.ElemType(t); !mlir.IsSignless(elem) || mlir.BitWidth(elem) != lower.Width() {
		x.failf("has a range of i%d on %s", lower.Width(), mlir.Brief(t))
	}
	x.require(lower != upper || lower.IsZero() && x.op.Def() != llvm.LoadDef, "has a range whose bounds are equal")
}

// checkSignatureAttrs holds the rules about several arguments of a function or a call together.
func (x *Exporter) checkSignatureAttrs(op *mlir.Op, ofIntrinsic bool) {
	list := mlir.Cast[*mlir.ArrayAttr](op.Prop(mlir.ArgAttrsProp))
	var seen []string
	for i, attrs := range list.Elems() {
		for _, attr := range mlir.Cast[*mlir.DictAttr](attrs).Entries() {
			switch attr.Name {
			case "llvm.elementtype":
				x.require(ofIntrinsic && op.Def() != llvm.FuncDef, "has 'llvm.elementtype', which is for calls of intrinsics")
			case "llvm.inalloca":
				x.require(i == list.Len()-1, "has 'llvm.inalloca' on other than the last argument")
			case "llvm.sret", "llvm.nest", "llvm.returned", "llvm.swiftself", "llvm.swiftasync", "llvm.swifterror":
				if slices.Contains(seen, attr.Name) {
					x.failf("has '%s' on two arguments", attr.Name)
				}
				seen = append(seen, attr.Name)
				x.checkSingleArg(op, attr.Name, i)
			case "llvm.writable":
				effects, _ := op.Prop("memory_effects").(*llvm.MemoryEffectsAttr)
				x.require(effects == nil || effects.ArgMem()&llvm.ModRefWrite != 0, "has 'llvm.writable', but does not write its arguments")
			}
		}
	}
}

func (x *Exporter) checkSingleArg(op *mlir.Op, name string, i int) {
	var t *llvm.FuncType
	if fn, ok := mlir.As[*llvm.FuncOp](op); ok {
		t = fn.FunctionType()
	} else {
		t = op.View().(interface{ CalleeType() *llvm.FuncType }).CalleeType()
	}
	switch name {
	case "llvm.sret":
		x.require(i < min(2, len(t.Inputs())), "has 'llvm.sret' on other than the first or second argument")
		x.require(op.Def() != llvm.FuncDef || len(t.Results()) == 0, "has 'llvm.sret', and so cannot return a value")
	case "llvm.returned":
		x.require(i >= len(t.Inputs()) || t.Inputs()[i] == t.Result(), "has 'llvm.returned' on an argument of another type than its result")
	}
}
