// Package facts tells the analyses, the cost model and the inliner about the ops of the arith dialect.
package facts

import (
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/internal/describe"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass/inline"
)

// Plugin attaches the facts to the dialect.
var Plugin mlir.Plugin = mlir.Plugins{
	&mlir.Extension{Dialect: arith.Dialect, Attach: attach},
	&mlir.Extension{Dialect: arith.Dialect, Attach: attachCosts},
	inline.Rules{}.For(arith.Dialect),
}

func attach(r *mlir.Registry) {
	describe.Arith.Attach(r, describe.Codes{
		{Def: arith.AddIDef, Code: opcode.Add}, {Def: arith.SubIDef, Code: opcode.Sub},
		{Def: arith.MulIDef, Code: opcode.Mul}, {Def: arith.ShLIDef, Code: opcode.Shl},
		{Def: arith.DivUIDef, Code: opcode.UDiv}, {Def: arith.DivSIDef, Code: opcode.SDiv},
		{Def: arith.RemUIDef, Code: opcode.URem}, {Def: arith.RemSIDef, Code: opcode.SRem},
		{Def: arith.ShRUIDef, Code: opcode.LShr}, {Def: arith.ShRSIDef, Code: opcode.AShr},
		{Def: arith.AndIDef, Code: opcode.And}, {Def: arith.OrIDef, Code: opcode.Or},
		{Def: arith.XOrIDef, Code: opcode.Xor}, {Def: arith.MaxSIDef, Code: opcode.SMax},
		{Def: arith.MaxUIDef, Code: opcode.UMax}, {Def: arith.MinSIDef, Code: opcode.SMin},
		{Def: arith.MinUIDef, Code: opcode.UMin},
		{Def: arith.CeilDivSIDef, Code: opcode.SCeilDiv}, {Def: arith.CeilDivUIDef, Code: opcode.UCeilDiv},
		{Def: arith.FloorDivSIDef, Code: opcode.SFloorDiv},
		{Def: arith.AddFDef, Code: opcode.FAdd}, {Def: arith.SubFDef, Code: opcode.FSub},
		{Def: arith.MulFDef, Code: opcode.FMul}, {Def: arith.DivFDef, Code: opcode.FDiv},
		{Def: arith.RemFDef, Code: opcode.FRem}, {Def: arith.NegFDef, Code: opcode.FNeg},
		{Def: arith.MaximumFDef, Code: opcode.Maximum}, {Def: arith.MinimumFDef, Code: opcode.Minimum},
		{Def: arith.MaxNumFDef, Code: opcode.MaxNum}, {Def: arith.MinNumFDef, Code: opcode.MinNum},
		{Def: arith.ExtUIDef, Code: opcode.ZExt}, {Def: arith.ExtSIDef, Code: opcode.SExt},
		{Def: arith.TruncIDef, Code: opcode.Trunc}, {Def: arith.UIToFPDef, Code: opcode.UIToFP},
		{Def: arith.SIToFPDef, Code: opcode.SIToFP}, {Def: arith.FPToUIDef, Code: opcode.FPToUI},
		{Def: arith.FPToSIDef, Code: opcode.FPToSI}, {Def: arith.ExtFDef, Code: opcode.FPExt},
		{Def: arith.TruncFDef, Code: opcode.FPTrunc}, {Def: arith.BitcastDef, Code: opcode.Bitcast},
		{Def: arith.CmpIDef, Code: opcode.ICmp}, {Def: arith.CmpFDef, Code: opcode.FCmp},
		{Def: arith.SelectDef, Code: opcode.Select},
	})
	describe.IndexCast(r, arith.IndexCastDef, opcode.SExt)
	describe.IndexCast(r, arith.IndexCastUIDef, opcode.ZExt)
}
