package facts

import (
	"github.com/gomlir/gomlir/analysis/cost"
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/analysis/uniformity"
	"github.com/gomlir/gomlir/dialects/internal/describe"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/llvm/internal/reducers"
	"github.com/gomlir/gomlir/mlir"
)

// attachCosts says what the ops without an opcode cost, and how results vary between GPU lanes.
func attachCosts(r *mlir.Registry) {
	mlir.Attach(r, llvm.Dialect, uniformity.Inherited)
	cost.Define(r, cost.Free,
		llvm.ConstantDef, llvm.ZeroDef, llvm.UndefDef, llvm.PoisonDef, llvm.NoneTokenDef, llvm.AddressOfDef, llvm.DSOLocalEquivalentDef,
		llvm.BlockAddressDef, llvm.BlockTagDef, llvm.AllocaDef, llvm.FreezeDef, llvm.ExtractValueDef, llvm.InsertValueDef, llvm.UnreachableDef,
		llvm.LifetimeStartDef, llvm.LifetimeEndDef, llvm.InvariantStartDef, llvm.InvariantEndDef, llvm.LaunderInvariantGroupDef,
		llvm.StripInvariantGroupDef, llvm.NoAliasScopeDeclDef, llvm.DbgDeclareDef, llvm.DbgValueDef, llvm.DbgLabelDef, llvm.AssumeDef,
		llvm.ExpectDef, llvm.ExpectWithProbabilityDef, llvm.IsConstantDef, llvm.SSACopyDef,
		llvm.AnnotationDef, llvm.VarAnnotationDef, llvm.PtrAnnotationDef)
	cost.Define(r, cost.Terminator, llvm.BrDef, llvm.CondBrDef, llvm.IndirectBrDef, llvm.ReturnDef, llvm.ResumeDef)
	cost.Define(r, cost.Switch, llvm.SwitchDef)
	cost.Define(r, cost.FunctionCall, llvm.CallDef, llvm.InvokeDef)
	cost.Define(r, func(m cost.Model, _ *mlir.Op) cost.Cost { return m.Of(cost.Call{Args: 3}) },
		llvm.MemcpyDef, llvm.MemmoveDef, llvm.MemsetDef, llvm.MemcpyInlineDef, llvm.MemsetInlineDef)
	cost.Define(r, func(cost.Model, *mlir.Op) cost.Cost { return 1 },
		llvm.AtomicRMWDef, llvm.CmpXchgDef, llvm.FenceDef, llvm.PrefetchDef, llvm.TrapDef, llvm.DebugTrapDef, llvm.UBSanTrapDef,
		llvm.StackSaveDef, llvm.StackRestoreDef, llvm.VAStartDef, llvm.VAEndDef, llvm.VACopyDef, llvm.ThreadLocalAddressDef, llvm.PtrMaskDef)
	describe.Expansion(r, []*mlir.OpDef{llvm.UAddWithOverflowDef, llvm.USubWithOverflowDef}, opcode.Add, opcode.ICmp)
	describe.Expansion(r, []*mlir.OpDef{llvm.SAddWithOverflowDef, llvm.SSubWithOverflowDef}, opcode.Add, opcode.ICmp, opcode.ICmp, opcode.Xor)
	describe.Expansion(r, []*mlir.OpDef{llvm.SMulWithOverflowDef, llvm.UMulWithOverflowDef}, opcode.Mul, opcode.Mul, opcode.AShr, opcode.ICmp)
	describe.Expansion(r, []*mlir.OpDef{llvm.SCmpDef, llvm.UCmpDef}, opcode.ICmp, opcode.ICmp, opcode.Sub)
	describe.Expansion(r, []*mlir.OpDef{llvm.SinCosDef}, opcode.Sin, opcode.Cos)
	attachMemoryCosts(r)
	for _, each := range reducers.Codes {
		cost.Define(r, func(m cost.Model, op *mlir.Op) cost.Cost {
			vector := op.Operand(len(op.Operands()) - 1)
			return m.Of(cost.Reduction{Code: each.Code, Type: cost.TypeOf(vector.Type()), Flags: describe.LLVM.Flags(op)})
		}, each.Def)
	}

	uniformity.Define(r, func(*mlir.Value) uniformity.Variance { return uniformity.Divergent },
		llvm.AtomicRMWDef, llvm.CmpXchgDef, llvm.CallIntrinsicDef, llvm.InlineAsmDef, llvm.VAArgDef, llvm.LandingpadDef)
	uniformity.Define(r, loaded, llvm.LoadDef, llvm.MaskedLoadDef, llvm.MaskedGatherDef, llvm.MaskedExpandLoadDef, llvm.MatrixLoadDef)
	uniformity.Define(r, parameter, llvm.FuncDef)
}

// loaded knows that one address in the flat or the private space may mean other memory in each lane.
func loaded(v *mlir.Value) uniformity.Variance {
	const flat, private = 0, 5
	if space := cost.TypeOf(v.Op().Operand(0).Type()).Space; space == flat || space == private {
		return uniformity.Divergent
	}
	return uniformity.Inherited
}

func parameter(v *mlir.Value) uniformity.Variance {
	fn := (*llvm.FuncOp)(v.Block().Parent())
	if fn.CConv() == llvm.CConvAMDGPUKernel || fn.Op().Attr("rocdl.kernel") != nil || mlir.ArgAttrs(fn, v.Index()).Get("llvm.inreg") != nil {
		return uniformity.Uniform
	}
	return uniformity.Divergent
}
