// Package facts tells the analyses, the cost model and the inliner about the ops of the LLVM dialect.
package facts

import (
	"github.com/gomlir/gomlir/analysis/dataflow"
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/dialects/internal/describe"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// Plugin attaches the facts to the dialect.
var Plugin mlir.Plugin = mlir.Plugins{
	&mlir.Extension{Dialect: llvm.Dialect, Attach: attach},
	&mlir.Extension{Dialect: llvm.Dialect, Attach: attachCosts},
	inlining,
}

func attach(r *mlir.Registry) {
	mlir.Attach(r, llvm.CondBrDef, opcode.TwoWay{})
	describe.LLVM.Attach(r, describe.Codes{
		{Def: llvm.AddDef, Code: opcode.Add}, {Def: llvm.SubDef, Code: opcode.Sub},
		{Def: llvm.MulDef, Code: opcode.Mul}, {Def: llvm.SDivDef, Code: opcode.SDiv},
		{Def: llvm.UDivDef, Code: opcode.UDiv}, {Def: llvm.SRemDef, Code: opcode.SRem},
		{Def: llvm.URemDef, Code: opcode.URem}, {Def: llvm.ShlDef, Code: opcode.Shl},
		{Def: llvm.LShrDef, Code: opcode.LShr}, {Def: llvm.AShrDef, Code: opcode.AShr},
		{Def: llvm.AndDef, Code: opcode.And}, {Def: llvm.OrDef, Code: opcode.Or},
		{Def: llvm.XorDef, Code: opcode.Xor}, {Def: llvm.AbsDef, Code: opcode.Abs},
		{Def: llvm.SMinDef, Code: opcode.SMin}, {Def: llvm.SMaxDef, Code: opcode.SMax},
		{Def: llvm.UMinDef, Code: opcode.UMin}, {Def: llvm.UMaxDef, Code: opcode.UMax},
		{Def: llvm.SAddSatDef, Code: opcode.SAddSat}, {Def: llvm.UAddSatDef, Code: opcode.UAddSat},
		{Def: llvm.SSubSatDef, Code: opcode.SSubSat}, {Def: llvm.USubSatDef, Code: opcode.USubSat},
		{Def: llvm.CtPopDef, Code: opcode.CtPop}, {Def: llvm.CtlzDef, Code: opcode.Ctlz},
		{Def: llvm.CttzDef, Code: opcode.Cttz}, {Def: llvm.BitReverseDef, Code: opcode.BitReverse},
		{Def: llvm.ByteSwapDef, Code: opcode.BSwap}, {Def: llvm.FShlDef, Code: opcode.FShl},
		{Def: llvm.FShrDef, Code: opcode.FShr},
		{Def: llvm.FAddDef, Code: opcode.FAdd}, {Def: llvm.FSubDef, Code: opcode.FSub},
		{Def: llvm.FMulDef, Code: opcode.FMul}, {Def: llvm.FDivDef, Code: opcode.FDiv},
		{Def: llvm.FRemDef, Code: opcode.FRem}, {Def: llvm.FNegDef, Code: opcode.FNeg},
		{Def: llvm.FAbsDef, Code: opcode.FAbs}, {Def: llvm.CopySignDef, Code: opcode.CopySign},
		{Def: llvm.FMADef, Code: opcode.FMA}, {Def: llvm.FMulAddDef, Code: opcode.FMulAdd},
		{Def: llvm.MinNumDef, Code: opcode.MinNum}, {Def: llvm.MaxNumDef, Code: opcode.MaxNum},
		{Def: llvm.MinimumDef, Code: opcode.Minimum}, {Def: llvm.MaximumDef, Code: opcode.Maximum},
		{Def: llvm.FloorDef, Code: opcode.Floor}, {Def: llvm.CeilDef, Code: opcode.Ceil},
		{Def: llvm.FTruncDef, Code: opcode.FTrunc}, {Def: llvm.RintDef, Code: opcode.Rint},
		{Def: llvm.NearbyIntDef, Code: opcode.NearbyInt}, {Def: llvm.RoundDef, Code: opcode.Round},
		{Def: llvm.RoundEvenDef, Code: opcode.RoundEven}, {Def: llvm.SqrtDef, Code: opcode.Sqrt},
		{Def: llvm.ExpDef, Code: opcode.Exp}, {Def: llvm.Exp2Def, Code: opcode.Exp2},
		{Def: llvm.Exp10Def, Code: opcode.Exp10}, {Def: llvm.LogDef, Code: opcode.Log},
		{Def: llvm.Log2Def, Code: opcode.Log2}, {Def: llvm.Log10Def, Code: opcode.Log10},
		{Def: llvm.PowDef, Code: opcode.Pow}, {Def: llvm.PowIDef, Code: opcode.PowI},
		{Def: llvm.SinDef, Code: opcode.Sin}, {Def: llvm.CosDef, Code: opcode.Cos},
		{Def: llvm.TanDef, Code: opcode.Tan}, {Def: llvm.ASinDef, Code: opcode.Asin},
		{Def: llvm.ACosDef, Code: opcode.Acos}, {Def: llvm.ATanDef, Code: opcode.Atan},
		{Def: llvm.ATan2Def, Code: opcode.Atan2}, {Def: llvm.SinhDef, Code: opcode.Sinh},
		{Def: llvm.CoshDef, Code: opcode.Cosh}, {Def: llvm.TanhDef, Code: opcode.Tanh},
		{Def: llvm.TruncDef, Code: opcode.Trunc}, {Def: llvm.ZExtDef, Code: opcode.ZExt},
		{Def: llvm.SExtDef, Code: opcode.SExt}, {Def: llvm.FPTruncDef, Code: opcode.FPTrunc},
		{Def: llvm.FPExtDef, Code: opcode.FPExt}, {Def: llvm.FPToSIDef, Code: opcode.FPToSI},
		{Def: llvm.FPToUIDef, Code: opcode.FPToUI}, {Def: llvm.SIToFPDef, Code: opcode.SIToFP},
		{Def: llvm.UIToFPDef, Code: opcode.UIToFP}, {Def: llvm.PtrToIntDef, Code: opcode.PtrToInt},
		{Def: llvm.IntToPtrDef, Code: opcode.IntToPtr}, {Def: llvm.BitcastDef, Code: opcode.Bitcast},
		{Def: llvm.AddrSpaceCastDef, Code: opcode.AddrSpaceCast},
		{Def: llvm.ICmpDef, Code: opcode.ICmp}, {Def: llvm.FCmpDef, Code: opcode.FCmp},
		{Def: llvm.SelectDef, Code: opcode.Select}, {Def: llvm.ShuffleVectorDef, Code: opcode.Shuffle},
		{Def: llvm.ExtractElementDef, Code: opcode.ExtractLane}, {Def: llvm.InsertElementDef, Code: opcode.InsertLane},
	})
	attachMemory(r)
	attachLinking(r)
	mlir.Implement(r, llvm.FuncDef, func(op *mlir.Op) dataflow.Copier { return function{op} })
}

type function struct{ op *mlir.Op }

func (f function) CopiesArg(i int) bool { return mlir.ArgAttrs(f.op, i).Get("llvm.byval") != nil }
