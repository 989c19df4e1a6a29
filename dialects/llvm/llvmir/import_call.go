package llvmir

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/llvm/llvmir/internal/ll"
	"github.com/gomlir/gomlir/mlir"
)

func (c *converter) call(in *ll.Instr) *mlir.Op {
	call := in.Call
	if call.Asm != nil {
		return c.inlineAsm(in)
	}
	if in.Op == ll.CallBr {
		unsupported(in.Pos, "a callbr of other than inline assembly")
	}
	callee := call.Callee.Global
	if call.Callee.Kind != ll.Address || callee.Kind != ll.Function && callee.Kind != ll.IFunc {
		callee = nil
	}
	if callee != nil && callee.IsIntrinsic() {
		if in.Op == ll.Call && (call.CallingConv == "" || call.CallingConv == "ccc") && call.Tail != "musttail" && call.Tail != "notail" {
			return c.intrinsic(in, callee)
		}
		if callee.ValueType == nil || c.intrinsics.named(callee.Name.Text) != nil {
			unsupported(in.Pos, "an invoke of this intrinsic, or a call with a convention, musttail or notail")
		}
	}
	operands := make([]*mlir.Value, 0, len(in.Args)+1)
	switch {
	case callee == nil:
		operands = append(operands, c.value(call.Callee, in))
	case callee.ValueType != call.Type:
		operands, callee = append(operands, c.addressOf(callee, c.typ(call.Callee.Type)).Result(0)), nil
	}
	attrs := call.ParamAttrs
	var metadata []mlir.Attribute
	if i := slices.IndexFunc(in.Args, isMetadata); call.Type.Variadic && i >= len(call.Type.Elems) {
		operands, attrs, metadata = c.splitArgs(operands, in)
	} else {
		operands = c.appendValues(operands, in.Args, in)
	}
	if in.Op == ll.Invoke {
		return c.invoke(in, callee, operands, attrs, metadata)
	}
	count := len(operands)
	operands = c.appendBundles(operands, in)
	c.setSegments(int64(count), int64(len(operands)-count))
	c.setCalleeProps(in, callee, attrs, metadata)
	c.setEnum("TailCallKind", llvm.TailKindDef, call.Tail, in.Pos)
	c.setFlags(llvm.CallDef, in)
	c.setCallEffects(call)
	c.setCallSiteAttrs(call.Attrs, llvm.CallDef)
	return c.emit(llvm.CallDef, c.resultType(in.Type), operands...)
}

func isMetadata(v *ll.Value) bool { return v.Kind == ll.MetadataValue }

// splitArgs appends to operands the arguments of a call that are values. It also returns their attributes,
// and the entries of [metadataArgsAttr] for the others.
func (c *converter) splitArgs(operands []*mlir.Value, in *ll.Instr) (_ []*mlir.Value, attrs []*ll.AttrSet, metadata []mlir.Attribute) {
	for i, arg := range in.Args {
		if !isMetadata(arg) {
			operands, attrs = append(operands, c.value(arg, in)), append(attrs, in.Call.ParamAttrs[i])
		} else if node := c.plainMetadata(*arg.Meta); node != nil {
			metadata = append(metadata, c.ctx.ArrayAttr(c.ctx.IntAttr(mlir.I64, int64(i)), node))
		} else {
			unsupported(in.Pos, "an argument of type metadata with a cycle, a constant expression or a local value")
		}
	}
	return operands, attrs, metadata
}

// setCalleeProps sets what calls and invokes share. The callee is nil for an indirect call.
func (c *converter) setCalleeProps(in *ll.Instr, callee *ll.Global, attrs []*ll.AttrSet, metadata []mlir.Attribute) {
	if callee != nil {
		c.set("callee", c.symbolRef(callee))
	}
	if in.Call.Type.Variadic {
		c.set("var_callee_type", c.typ(in.Call.Type))
	}
	c.setCallingConv(in.Call.CallingConv, in.Pos)
	c.setBundles(in.Call)
	c.setArgAttrs(attrs, in.Call.ResultAttrs)
	c.setExtra(metadataArgsAttr, c.arrayOrNil(metadata))
}

func (c *converter) setArgAttrs(params []*ll.AttrSet, result *ll.AttrSet) {
	list := func(sets ...*ll.AttrSet) mlir.Attribute {
		if !slices.ContainsFunc(sets, func(set *ll.AttrSet) bool { return set != nil }) {
			return nil
		}
		dicts := make([]mlir.Attribute, 0, 8)
		for _, set := range sets {
			dicts = append(dicts, c.paramDict(set))
		}
		return c.ctx.ArrayAttr(dicts...)
	}
	c.set(mlir.ArgAttrsProp, list(params...))
	c.set(mlir.ResultAttrsProp, list(result))
}

func (c *converter) setCallEffects(call *ll.CallInfo) {
	effects := c.effectsOf(call.Attrs)
	// LLVM refuses a writable argument on a call that is said not to write.
	isWritable := func(set *ll.AttrSet) bool { return set.Find("writable") != nil }
	if call.Callee.Kind == ll.Address && call.Bundles == nil && !slices.ContainsFunc(call.ParamAttrs, isWritable) {
		effects = effects.and(c.effectsOf(call.Callee.Global.Attrs))
	}
	c.set("memory_effects", c.memoryEffectsAttr(effects))
}

func (c *converter) effectsOf(set *ll.AttrSet) memoryAccess {
	effects, ok := c.effects[set]
	if !ok {
		effects = memoryEffectsOf(set)
		c.effects[set] = effects
	}
	return effects
}

// callSiteAttrs is a call's attributes, as properties and as discardable attributes.
type callSiteAttrs struct{ props, extras []mlir.NamedAttr }

type callSiteKey struct {
	set *ll.AttrSet
	def *mlir.OpDef
}

// setCallSiteAttrs keeps all attributes of a call, in the properties of def where that is llvm.call.
func (c *converter) setCallSiteAttrs(set *ll.AttrSet, def *mlir.OpDef) {
	if set == nil {
		return
	}
	site := c.callSites[callSiteKey{set, def}]
	if site == nil {
		site = c.newCallSiteAttrs(set.All(), def)
		c.callSites[callSiteKey{set, def}] = site
	}
	c.props, c.extras = append(c.props, site.props...), append(c.extras, site.extras...)
}

func (c *converter) newCallSiteAttrs(attrs []ll.Attr, def *mlir.OpDef) *callSiteAttrs {
	site := new(callSiteAttrs)
	var rest []ll.Attr
	for _, a := range attrs {
		switch prop := functionProps[a.Name]; {
		case a.Quoted:
			rest = append(rest, a)
		case a.Name == "nobuiltin":
			site.extras = append(site.extras, mlir.NamedAttr{Name: noBuiltinAttr, Value: mlir.UnitValue})
		case def != nil && c.ctx.OpInfo(def).PropIndex(prop) >= 0:
			site.props = append(site.props, mlir.NamedAttr{Name: prop, Value: mlir.UnitValue})
		case def == nil || !isMemoryAttr(&a):
			rest = append(rest, a)
		}
	}
	if rest != nil {
		site.extras = append(site.extras, mlir.NamedAttr{Name: llvm.PassthroughAttrName, Value: c.passthrough(rest)})
	}
	return site
}

func (c *converter) appendBundles(operands []*mlir.Value, in *ll.Instr) []*mlir.Value {
	for _, bundle := range in.Call.Bundles {
		operands = c.appendValues(operands, bundle.Args, in)
	}
	return operands
}

func (c *converter) setBundles(call *ll.CallInfo) {
	var sizes []int64
	var tags []mlir.Attribute
	for _, bundle := range call.Bundles {
		sizes, tags = append(sizes, int64(len(bundle.Args))), append(tags, c.ctx.StringAttr(bundle.Tag))
	}
	c.set("op_bundle_sizes", c.ctx.IntsAttr(mlir.I32, sizes...))
	c.set("op_bundle_tags", c.arrayOrNil(tags))
}

func (c *converter) invoke(
	in *ll.Instr, callee *ll.Global, operands []*mlir.Value, attrs []*ll.AttrSet, metadata []mlir.Attribute,
) *mlir.Op {
	edges := c.resultEdges(in, operands)
	all := c.appendBundles(edges.operands, in)
	c.setSegments(int64(len(operands)), edges.sizes[0], edges.sizes[1], int64(len(all)-len(edges.operands)))
	c.setCalleeProps(in, callee, attrs, metadata)
	c.setCallSiteAttrs(in.Call.Attrs, nil)
	return c.finishEdges(c.emitBranch(llvm.InvokeDef, c.resultType(in.Type), all, edges.successors), in)
}

// edges is where a terminator with a result goes, and what it passes there.
type edges struct {
	successors []*mlir.Block
	operands   []*mlir.Value
	sizes      []int64
}

// resultEdges appends to operands what an invoke or callbr passes to its successors.
// An op cannot pass its own result, so that takes a block in between, which finishEdges fills.
func (c *converter) resultEdges(in *ll.Instr, operands []*mlir.Value) edges {
	e := edges{c.successors(in), operands, make([]int64, len(in.Blocks))}
	for i, target := range in.Blocks {
		takesResult := func(phi *ll.Instr) bool { return c.incomingValue(phi) == in.Result }
		if (i == 0 || in.Op == ll.CallBr) && slices.ContainsFunc(target.Instrs[:target.Phis], takesResult) {
			between := c.ctx.NewBlock()
			e.successors[i].Region().Insert(between, e.successors[i])
			e.successors[i] = between
		} else {
			e.operands, e.sizes[i] = c.appendBranchArgs(e.operands, target), int64(target.Phis)
		}
	}
	return e
}

func (c *converter) finishEdges(op *mlir.Op, in *ll.Instr) *mlir.Op {
	for i, target := range in.Blocks {
		if block := c.code.blocks[target.Index]; op.Successor(i) != block {
			c.code.locals[in.Result.ID] = op.Result(0)
			c.b.Point = mlir.AtEnd(op.Successor(i))
			c.emitBranch(llvm.BrDef, nil, c.appendBranchArgs(nil, target), []*mlir.Block{block})
		}
	}
	return op
}
