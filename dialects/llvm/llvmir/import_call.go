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
	callee := call.Callee.Global
	if call.Callee.Kind != ll.Address || callee.Kind != ll.Function && callee.Kind != ll.IFunc {
		callee = nil
	}
	if callee != nil && callee.IsIntrinsic() {
		if in.Op == ll.Call {
			return c.intrinsic(in, callee.Name.Text)
		}
		if callee.ValueType == nil || c.intrinsicNamed(callee.Name.Text) != nil {
			unsupported(in.Pos, "an invoke of this intrinsic")
		}
	}
	operands := make([]*mlir.Value, 0, len(in.Args)+1)
	switch {
	case callee == nil:
		operands = append(operands, c.value(call.Callee, in))
	case callee.ValueType != call.Type:
		operands, callee = append(operands, c.addressOf(callee, c.typ(call.Callee.Type)).Result(0)), nil
	}
	operands = c.appendValues(operands, in.Args, in)
	if in.Op == ll.Invoke {
		return c.invoke(in, callee, operands)
	}
	count := len(operands)
	operands = c.appendBundles(operands, in)
	c.setSegments(int64(count), int64(len(operands)-count))
	c.setCalleeProps(in, callee)
	c.setEnum("TailCallKind", llvm.TailKindDef, call.Tail, in.Pos)
	c.setFlags(llvm.CallDef, in)
	c.setCallAttrs(call)
	return c.markNoBuiltin(c.emit(llvm.CallDef, c.resultType(in.Type), operands...), call)
}

// markNoBuiltin keeps nobuiltin, which has no property but forbids rewriting the call.
func (c *converter) markNoBuiltin(op *mlir.Op, call *ll.CallInfo) *mlir.Op {
	if call.Attrs.Find("nobuiltin") != nil {
		op.SetAttr("llvm.nobuiltin", mlir.UnitValue)
	}
	return op
}

// setCalleeProps sets what calls and invokes share. The callee is nil for an indirect call.
func (c *converter) setCalleeProps(in *ll.Instr, callee *ll.Global) {
	if callee != nil {
		c.set("callee", c.symbolRef(callee))
	}
	if in.Call.Type.Variadic {
		c.set("var_callee_type", c.typ(in.Call.Type))
	}
	c.setCallingConv(in.Call.CallingConv, in.Pos)
	c.setBundles(in.Call)
	c.setArgAttrs(in.Call.ParamAttrs, in.Call.ResultAttrs)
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

func (c *converter) setCallAttrs(call *ll.CallInfo) {
	effects := memoryEffectsOf(call.Attrs)
	if call.Callee.Kind == ll.Address && call.Bundles == nil {
		effects = effects.and(c.calleeEffects(call.Callee.Global))
	}
	c.set("memory_effects", c.memoryEffectsAttr(effects))
	for _, a := range call.Attrs.All() {
		if prop := functionProps[a.Name]; !a.Quoted && c.ctx.OpInfo(llvm.CallDef).PropIndex(prop) >= 0 {
			c.setIf(prop, true)
		} else if !isMemoryAttr(&a) {
			c.dropCallAttr(&a)
		}
	}
}

func (c *converter) calleeEffects(g *ll.Global) memoryAccess {
	effects, ok := c.effects[g.Attrs]
	if !ok {
		effects = memoryEffectsOf(g.Attrs)
		c.effects[g.Attrs] = effects
	}
	return effects
}

func (c *converter) dropCallAttr(a *ll.Attr) {
	if a.Name != "nobuiltin" {
		c.losses.add(lostAttribute, a.Pos, a.Name+" on a call")
	}
}

func (c *converter) dropCallAttrs(set *ll.AttrSet) {
	for _, a := range set.All() {
		c.dropCallAttr(&a)
	}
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

func (c *converter) invoke(in *ll.Instr, callee *ll.Global, operands []*mlir.Value) *mlir.Op {
	normal, successors := in.Blocks[0], c.successors(in)
	// An op cannot pass its own result, so that takes a block in between.
	passesResult := slices.ContainsFunc(normal.Instrs[:normal.Phis], func(phi *ll.Instr) bool { return c.incomingValue(phi) == in.Result })
	numArgs, numNormal, numUnwind := len(operands), 0, in.Blocks[1].Phis
	target := successors[0]
	if passesResult {
		successors[0] = c.ctx.NewBlock()
		target.Region().Insert(successors[0], target)
	} else {
		operands, numNormal = c.appendBranchArgs(operands, normal), normal.Phis
	}
	operands = c.appendBundles(c.appendBranchArgs(operands, in.Blocks[1]), in)
	c.setSegments(int64(numArgs), int64(numNormal), int64(numUnwind), int64(len(operands)-numArgs-numNormal-numUnwind))
	c.setCalleeProps(in, callee)
	c.dropCallAttrs(in.Call.Attrs)
	op := c.emitBranch(llvm.InvokeDef, c.resultType(in.Type), operands, successors)
	if passesResult {
		c.code.locals[in.Result.ID] = op.Result(0)
		c.b.Point = mlir.AtEnd(successors[0])
		c.emitBranch(llvm.BrDef, nil, c.appendBranchArgs(nil, normal), []*mlir.Block{target})
	}
	return c.markNoBuiltin(op, in.Call)
}

func (c *converter) inlineAsm(in *ll.Instr) *mlir.Op {
	call := in.Call
	if in.Op == ll.Invoke || call.Asm.Unwinds || call.Bundles != nil {
		unsupported(in.Pos, "inline assembly that unwinds or has operand bundles")
	}
	operands := c.appendValues(nil, in.Args, in)
	attrs, typed := make([]mlir.Attribute, len(call.ParamAttrs)), false
	for i, set := range call.ParamAttrs {
		attrs[i] = c.ctx.DictAttr()
		for _, a := range set.All() {
			if a.Name == "elementtype" && !a.Quoted {
				attrs[i], typed = c.ctx.DictAttr(mlir.NamedAttr{Name: a.Name, Value: c.typ(a.Type)}), true
			} else {
				c.dropCallAttr(&a)
			}
		}
	}
	if typed {
		c.set("operand_attrs", c.ctx.ArrayAttr(attrs...))
	}
	syntax := llvm.AsmATT
	if call.Asm.Intel {
		syntax = llvm.AsmIntel
	}
	c.set("asm_dialect", syntax.Attr(c.ctx))
	c.set("asm_string", c.ctx.StringAttr(call.Asm.Text))
	c.set("constraints", c.ctx.StringAttr(call.Asm.Constraints))
	c.setIf("has_side_effects", call.Asm.SideEffect)
	c.setIf("is_align_stack", call.Asm.AlignStack)
	c.setEnum("tail_call_kind", llvm.TailKindDef, call.Tail, in.Pos)
	c.dropCallAttrs(call.Attrs)
	c.dropCallAttrs(call.ResultAttrs)
	c.dropFlags(in, 0)
	return c.emit(llvm.InlineAsmDef, c.typ(in.Type), operands...)
}
