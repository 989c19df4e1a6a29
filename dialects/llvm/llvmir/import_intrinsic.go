package llvmir

import (
	"slices"
	"strings"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/llvm/llvmir/internal/ll"
	"github.com/gomlir/gomlir/mlir"
)

// An intrinsicOp is an op that stands for an intrinsic.
type intrinsicOp struct {
	def *mlir.OpDef
	*llvm.Intrinsic
}

// An intrinsicTable has ops by the names of their intrinsics, without overloads.
type intrinsicTable map[string]*intrinsicOp

func intrinsicOps(dialects []*mlir.Dialect) intrinsicTable {
	ops := intrinsicTable{}
	for _, d := range dialects {
		for entry := range d.Defs.AllOps() {
			for _, trait := range entry.Def.Traits {
				if call, ok := trait.(*llvm.Intrinsic); ok {
					ops[call.Name] = &intrinsicOp{entry.Def, call}
				}
			}
		}
	}
	return ops
}

// named returns the op for a name with its overloads, or nil.
func (t intrinsicTable) named(name string) *intrinsicOp {
	if !strings.HasPrefix(name, "llvm.") {
		return nil
	}
	op, ok := byPrefix(t, name)
	if ok && (name == op.Name || len(op.Overloads) > 0 && startsWithMangledType(name[len(op.Name)+1:])) {
		return op
	}
	return nil
}

// startsWithMangledType tells the overloads "p0.i64" from the rest of a longer name, such as "inline.p0".
func startsWithMangledType(suffix string) bool {
	if strings.HasPrefix(suffix, "s_") || strings.HasPrefix(suffix, "sl_") {
		return true
	}
	digit := strings.IndexAny(suffix, "0123456789")
	return digit > 0 && slices.Contains([]string{"i", "f", "bf", "ppcf", "p", "v", "nxv", "a", "x"}, suffix[:digit])
}

func (c *converter) intrinsic(in *ll.Instr, callee *ll.Global) *mlir.Op {
	name := callee.Name.Text
	if strings.HasPrefix(name, "llvm.dbg.") {
		c.debugCall(in, name)
		return nil
	}
	if in.Call.Tail != "" {
		c.losses.add(lostAttribute, in.Pos, "tail on an intrinsic")
	}
	if op := c.intrinsics.named(name); op != nil && op.fits(in) {
		return c.intrinsicOp(in, op)
	}
	operands, attrs, metadata := c.splitArgs(nil, in)
	operands = c.appendBundles(operands, in)
	c.setString("intrin", name)
	c.setSegments(int64(len(attrs)), int64(len(operands)-len(attrs)))
	c.setBundles(in.Call)
	c.setArgAttrs(attrs, in.Call.ResultAttrs)
	c.setExtra(metadataArgsAttr, c.arrayOrNil(metadata))
	c.setIntrinsicSiteAttrs(in.Call)
	c.setFlags(llvm.CallIntrinsicDef, in)
	return c.emit(llvm.CallIntrinsicDef, c.resultType(in.Type), operands...)
}

// setIntrinsicSiteAttrs keeps the attributes of a call, unless all of them only repeat the intrinsic's own.
func (c *converter) setIntrinsicSiteAttrs(call *ll.CallInfo) {
	adds := func(a ll.Attr) bool {
		own := call.Callee.Global.Attrs.Find(a.Name)
		return own == nil || own.Value != a.Value
	}
	if slices.ContainsFunc(call.Attrs.All(), adds) {
		c.setCallSiteAttrs(call.Attrs, nil)
	}
}

func (op *intrinsicOp) operandIndex(name string) int {
	return slices.IndexFunc(op.def.Operands, func(f mlir.Field) bool { return f.Name == name })
}

func (op *intrinsicOp) hasProp(name string) bool {
	return slices.ContainsFunc(op.def.Props, func(p mlir.Prop) bool { return p.Name == name })
}

// fits reports whether the op can say the call: some ops accept less than their intrinsic does.
func (op *intrinsicOp) fits(in *ll.Instr) bool {
	if len(in.Args) != len(op.Args) || in.Result != nil && len(op.def.Results) == 0 {
		return false
	}
	if (op.def == llvm.LdexpDef || op.def == llvm.PowIDef) && in.Args[1].Type.Kind == ll.Vector {
		return false
	}
	if in.Call.Attrs.Find("strictfp") != nil && op.followsRoundingMode(in) {
		return false
	}
	return in.Call.Bundles == nil || op.hasProp("op_bundle_tags")
}

// followsRoundingMode reports whether a call may depend on the floating-point environment, which its op takes to be the default.
func (op *intrinsicOp) followsRoundingMode(in *ll.Instr) bool {
	exact := op.def == llvm.FAbsDef || op.def == llvm.CopySignDef || op.def == llvm.IsFPClassDef || op.hasProp("fpExceptionBehavior")
	return !exact && slices.ContainsFunc(in.Args, func(arg *ll.Value) bool { return arg.Type.Scalar().IsFloat() })
}

func (c *converter) intrinsicOp(in *ll.Instr, op *intrinsicOp) *mlir.Op {
	info := c.ctx.OpInfo(op.def)
	operands, attrs := make([]*mlir.Value, len(op.def.Operands)), make([]*ll.AttrSet, len(op.def.Operands))
	var props []mlir.NamedAttr
	for i, name := range op.Args {
		if field := op.operandIndex(name); field >= 0 {
			operands[field], attrs[field] = c.value(in.Args[i], in), in.Call.ParamAttrs[i]
		} else if value := c.immediate(in, i, &info.Props()[info.PropIndex(name)]); value != nil {
			props = append(props, mlir.NamedAttr{Name: name, Value: value})
		} else {
			return nil
		}
	}
	if op.hasProp("op_bundle_tags") {
		operands = c.appendBundles(operands[:len(operands)-1], in)
		c.set("op_bundle_tags", c.ctx.ArrayAttr()) // present even if empty, as upstream has it
		c.setBundles(in.Call)
	}
	c.props = append(c.props, props...)
	if op.hasProp(mlir.ArgAttrsProp) {
		c.setArgAttrs(attrs, in.Call.ResultAttrs)
	} else {
		c.setIntrinsicArgAttrs(in, op)
	}
	c.setIntrinsicSiteAttrs(in.Call)
	c.setFlags(op.def, in)
	var result mlir.Type
	if len(op.def.Results) > 0 {
		result = c.typ(in.Type)
	}
	return c.emit(op.def, result, operands...)
}

// valueHints lists the attributes that only promise something of a value. On an op that may be hoisted, the promise
// could become false.
var valueHints = []string{
	"noundef", "nonnull", "dereferenceable", "dereferenceable_or_null", "range", "nofpclass", "noalias", "captures", "nocapture",
	"readnone", "readonly", "writeonly", "nofree", "returned",
}

// setIntrinsicArgAttrs keeps what is no hint among the attributes of the arguments and the result, for an op without arg_attrs.
func (c *converter) setIntrinsicArgAttrs(in *ll.Instr, op *intrinsicOp) {
	align := uint64(1)
	binding := func(set *ll.AttrSet, arg string) *mlir.DictAttr {
		var kept []ll.Attr
		for _, a := range set.All() {
			switch {
			case a.Quoted:
				kept = append(kept, a)
			case a.Name == "align" && arg != "" && arg == op.Aligned:
				align = a.Number()
			case a.Name == "align" && op.def == llvm.ThreadLocalAddressDef: // LLVM takes it from the global.
			case slices.Contains(valueHints, a.Name) && !c.verbatim:
				c.losses.add(lostAttribute, a.Pos, a.Name+" on an intrinsic")
			default:
				kept = append(kept, a)
			}
		}
		if kept == nil {
			return nil
		}
		return c.newParamDict(kept)
	}
	var room [4]*mlir.DictAttr
	args := room[:0]
	for i, set := range in.Call.ParamAttrs {
		args = append(args, binding(set, op.Args[i]))
	}
	c.setExtra(argAttrsAttr, c.ctx.DictsAttr(args))
	c.setExtra(resultAttrsAttr, c.ctx.DictsAttr([]*mlir.DictAttr{binding(in.Call.ResultAttrs, "")}))
	if op.Aligned != "" {
		c.set("alignment", c.ctx.IntAttr(mlir.I32, int64(align)))
	}
}

// immediate converts argument i to a property. It returns nil for an alias scope that had to be dropped.
func (c *converter) immediate(in *ll.Instr, i int, prop *mlir.Prop) mlir.Attribute {
	arg, kind := in.Args[i], prop.Kind()
	switch {
	case arg.Kind == ll.Number && arg.Type.Kind != ll.PPCFP128:
		return c.number(arg)
	case arg.Kind != ll.MetadataValue:
	case kind.Storage == mlir.EnumStorage:
		_, keyword, _ := strings.Cut(arg.Meta.Str(), ".")
		if value, ok := kind.Enum.Lookup(keyword); ok {
			return c.ctx.EnumAttr(prop.Is, value)
		}
	case kind.Def == llvm.AliasScopeDef && arg.Meta.Node != nil:
		if scopes := mlir.Cast[*mlir.ArrayAttr](c.hint("alias.scope", arg.Meta.Node)); scopes.Len() == 1 {
			return scopes.At(0)
		}
		c.losses.add(lostMetadata, in.Pos, "the declaration of an alias scope")
		return nil
	}
	ll.Fail(in.Pos, "argument %d must be a constant: %s", i+1, prop.Is.Describe())
	return nil
}
