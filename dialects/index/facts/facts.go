// Package facts tells the analyses, the cost model and the inliner about the ops of the index dialect.
package facts

import (
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/dialects/index"
	"github.com/gomlir/gomlir/dialects/internal/describe"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass/inline"
)

// Plugin attaches the facts to the dialect.
var Plugin mlir.Plugin = mlir.Plugins{
	&mlir.Extension{Dialect: index.Dialect, Attach: attach},
	&mlir.Extension{Dialect: index.Dialect, Attach: attachCosts},
	inline.Rules{}.For(index.Dialect),
}

func attach(r *mlir.Registry) {
	style := &describe.Style{Predicate: "pred"}
	style.Attach(r, describe.Codes{
		{Def: index.AddDef, Code: opcode.Add}, {Def: index.SubDef, Code: opcode.Sub},
		{Def: index.MulDef, Code: opcode.Mul}, {Def: index.DivSDef, Code: opcode.SDiv},
		{Def: index.DivUDef, Code: opcode.UDiv}, {Def: index.RemSDef, Code: opcode.SRem},
		{Def: index.RemUDef, Code: opcode.URem}, {Def: index.MaxSDef, Code: opcode.SMax},
		{Def: index.MaxUDef, Code: opcode.UMax}, {Def: index.MinSDef, Code: opcode.SMin},
		{Def: index.MinUDef, Code: opcode.UMin}, {Def: index.ShlDef, Code: opcode.Shl},
		{Def: index.ShrSDef, Code: opcode.AShr}, {Def: index.ShrUDef, Code: opcode.LShr},
		{Def: index.AndDef, Code: opcode.And}, {Def: index.OrDef, Code: opcode.Or},
		{Def: index.XOrDef, Code: opcode.Xor}, {Def: index.CmpDef, Code: opcode.ICmp},
		{Def: index.CeilDivSDef, Code: opcode.SCeilDiv}, {Def: index.CeilDivUDef, Code: opcode.UCeilDiv},
		{Def: index.FloorDivSDef, Code: opcode.SFloorDiv},
	})
	describe.IndexCast(r, index.CastSDef, opcode.SExt)
	describe.IndexCast(r, index.CastUDef, opcode.ZExt)
}
