package llvmir

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/llvm/llvmir/internal/ll"
	"github.com/gomlir/gomlir/mlir"
)

func (c *converter) inlineAsm(in *ll.Instr) *mlir.Op {
	call := in.Call
	if in.Op == ll.Invoke || call.Bundles != nil || call.CallingConv != "" && call.CallingConv != "ccc" {
		unsupported(in.Pos, "inline assembly that is invoked, or has operand bundles or a calling convention")
	}
	operands := c.appendValues(nil, in.Args, in)
	if in.Op == ll.CallBr {
		return c.asmGoto(in, operands)
	}
	c.setAsmProps(in)
	c.setEnum("tail_call_kind", llvm.TailKindDef, call.Tail, in.Pos)
	op := c.emit(llvm.InlineAsmDef, c.typ(in.Type), operands...)
	if mlir.IsEffectFree(op) && memoryEffectsOf(call.Attrs) != accessToAll(llvm.ModRefNone) && !llvm.HasAttr(op, "memory") {
		// LLVM assumes the worst of assembly that states no effects, and the op would not.
		worst := ll.Attr{Name: "memory", Value: "readwrite"}
		op.SetAttr(llvm.PassthroughAttrName, c.passthrough(append(slices.Clone(call.Attrs.All()), worst)))
	}
	return op
}

func (c *converter) setAsmProps(in *ll.Instr) {
	call := in.Call
	var typed, others []*mlir.DictAttr
	for _, dict := range c.paramDictList(call.ParamAttrs) {
		typed = append(typed, c.ctx.DictWith(c.ctx.DictAttr(), "elementtype", dict.Get("llvm.elementtype")))
		others = append(others, c.ctx.DictWith(dict, "llvm.elementtype", nil))
	}
	syntax := llvm.AsmATT
	if call.Asm.Intel {
		syntax = llvm.AsmIntel
	}
	c.set("operand_attrs", c.ctx.DictsAttr(typed))
	c.set("asm_dialect", syntax.Attr(c.ctx))
	c.set("asm_string", c.ctx.StringAttr(call.Asm.Text))
	c.set("constraints", c.ctx.StringAttr(call.Asm.Constraints))
	c.setIf("has_side_effects", call.Asm.SideEffect)
	c.setIf("is_align_stack", call.Asm.AlignStack)
	c.setExtra(unwindAttr, mlir.UnitIf(call.Asm.Unwinds))
	c.setExtra(argAttrsAttr, c.ctx.DictsAttr(others))
	c.setExtra(resultAttrsAttr, c.ctx.DictsAttr([]*mlir.DictAttr{c.paramDict(call.ResultAttrs)}))
	c.setCallSiteAttrs(call.Attrs, nil)
	c.dropFlags(in, 0)
}

func (c *converter) asmGoto(in *ll.Instr, operands []*mlir.Value) *mlir.Op {
	edges := c.resultEdges(in, operands)
	c.setAsmProps(in)
	c.set("indirect_operand_segments", c.ctx.IntsAttr(mlir.I32, edges.sizes[1:]...))
	c.setSegments(int64(len(operands)), edges.sizes[0], int64(len(edges.operands)-len(operands))-edges.sizes[0])
	return c.finishEdges(c.emitBranch(llvm.CallBrDef, c.resultType(in.Type), edges.operands, edges.successors), in)
}
