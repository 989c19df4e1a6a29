package facts

import (
	"github.com/gomlir/gomlir/analysis/cost"
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/analysis/uniformity"
	"github.com/gomlir/gomlir/dialects/llvm"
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
	cost.Define(r, sequence(opcode.Add, opcode.ICmp), llvm.UAddWithOverflowDef, llvm.USubWithOverflowDef)
	cost.Define(r, sequence(opcode.Add, opcode.ICmp, opcode.ICmp, opcode.Xor), llvm.SAddWithOverflowDef, llvm.SSubWithOverflowDef)
	cost.Define(r, sequence(opcode.Mul, opcode.Mul, opcode.AShr, opcode.ICmp), llvm.SMulWithOverflowDef, llvm.UMulWithOverflowDef)
	cost.Define(r, sequence(opcode.ICmp, opcode.ICmp, opcode.Sub), llvm.SCmpDef, llvm.UCmpDef)
	cost.Define(r, sequence(opcode.Sin, opcode.Cos), llvm.SinCosDef)
	attachMemoryCosts(r)
	for _, each := range llvm.Reducers {
		cost.Define(r, func(m cost.Model, op *mlir.Op) cost.Cost {
			vector := op.Operand(len(op.Operands()) - 1)
			return m.Of(cost.Reduction{Code: each.Code, Type: cost.TypeOf(vector.Type()), Flags: opcode.FlagsOf(op)})
		}, each.Def)
	}

	uniformity.Define(r, func(*mlir.Value) uniformity.Variance { return uniformity.Divergent },
		llvm.AtomicRMWDef, llvm.CmpXchgDef, llvm.CallIntrinsicDef, llvm.InlineAsmDef, llvm.VAArgDef, llvm.LandingpadDef)
	uniformity.Define(r, loaded, llvm.LoadDef, llvm.MaskedLoadDef, llvm.MaskedGatherDef, llvm.MaskedExpandLoadDef, llvm.MatrixLoadDef)
	uniformity.Define(r, parameter, llvm.FuncDef)
}

// sequence prices an op as the operations, on the type of its first operand, that it is lowered to.
func sequence(codes ...opcode.Code) func(cost.Model, *mlir.Op) cost.Cost {
	return func(m cost.Model, op *mlir.Op) cost.Cost {
		return m.Sequence(cost.TypeOf(op.Operand(0).Type()), codes...)
	}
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
