// Package facts tells the analyses, the cost model and the inliner about the ops of the math dialect.
package facts

import (
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/dialects/internal/describe"
	"github.com/gomlir/gomlir/dialects/math"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass/inline"
)

// Plugin attaches the facts to the dialect.
var Plugin mlir.Plugin = mlir.Plugins{
	&mlir.Extension{Dialect: math.Dialect, Attach: attach},
	&mlir.Extension{Dialect: math.Dialect, Attach: attachCosts},
	inline.Rules{}.For(math.Dialect),
}

func attach(r *mlir.Registry) {
	describe.Arith.Attach(r, describe.Codes{
		{Def: math.AbsFDef, Code: opcode.FAbs}, {Def: math.CopySignDef, Code: opcode.CopySign},
		{Def: math.FMADef, Code: opcode.FMA}, {Def: math.CeilDef, Code: opcode.Ceil},
		{Def: math.FloorDef, Code: opcode.Floor}, {Def: math.RoundDef, Code: opcode.Round},
		{Def: math.RoundEvenDef, Code: opcode.RoundEven}, {Def: math.TruncDef, Code: opcode.FTrunc},
		{Def: math.SqrtDef, Code: opcode.Sqrt}, {Def: math.ExpDef, Code: opcode.Exp},
		{Def: math.Exp2Def, Code: opcode.Exp2}, {Def: math.LogDef, Code: opcode.Log},
		{Def: math.Log2Def, Code: opcode.Log2}, {Def: math.Log10Def, Code: opcode.Log10},
		{Def: math.PowFDef, Code: opcode.Pow}, {Def: math.FPowIDef, Code: opcode.PowI},
		{Def: math.SinDef, Code: opcode.Sin}, {Def: math.CosDef, Code: opcode.Cos},
		{Def: math.TanDef, Code: opcode.Tan}, {Def: math.AsinDef, Code: opcode.Asin},
		{Def: math.AcosDef, Code: opcode.Acos}, {Def: math.AtanDef, Code: opcode.Atan},
		{Def: math.Atan2Def, Code: opcode.Atan2}, {Def: math.SinhDef, Code: opcode.Sinh},
		{Def: math.CoshDef, Code: opcode.Cosh}, {Def: math.TanhDef, Code: opcode.Tanh},
		{Def: math.AbsIDef, Code: opcode.Abs}, {Def: math.CtlzDef, Code: opcode.Ctlz},
		{Def: math.CttzDef, Code: opcode.Cttz}, {Def: math.CtPopDef, Code: opcode.CtPop},
		{Def: math.IPowIDef, Code: opcode.IPow},
	})
}
