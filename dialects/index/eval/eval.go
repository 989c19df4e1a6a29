// Package eval gives the index dialect its semantics for package interp.
package eval

import (
	"github.com/gomlir/gomlir/dialects/index"
	"github.com/gomlir/gomlir/dialects/internal/numeric"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apint"
)

// Plugin attaches the semantics.
var Plugin mlir.Plugin = &mlir.Extension{Dialect: index.Dialect, Attach: attach}

func attach(r *mlir.Registry) {
	numeric.Table{
		index.AddDef: numeric.Add, index.SubDef: numeric.Sub, index.MulDef: numeric.Mul,
		index.AndDef: numeric.And, index.OrDef: numeric.Or, index.XOrDef: numeric.Xor,
		index.ShlDef: numeric.Shl, index.ShrSDef: numeric.AShr, index.ShrUDef: numeric.LShr,
		index.CastSDef: numeric.SExt, index.CastUDef: numeric.ZExt, index.CmpDef: numeric.Compare,

		index.DivSDef:      numeric.Division(apint.Int.SDiv, true),
		index.DivUDef:      numeric.Division(apint.Int.UDiv, false),
		index.CeilDivSDef:  numeric.Division(apint.Int.SCeilDiv, true),
		index.CeilDivUDef:  numeric.Division(apint.Int.UCeilDiv, false),
		index.FloorDivSDef: numeric.Division(apint.Int.SFloorDiv, true),
		index.RemSDef:      numeric.Division(apint.Int.SRem, false),
		index.RemUDef:      numeric.Division(apint.Int.URem, false),
		index.MaxSDef:      numeric.Int2(apint.Int.SMax),
		index.MaxUDef:      numeric.Int2(apint.Int.UMax),
		index.MinSDef:      numeric.Int2(apint.Int.SMin),
		index.MinUDef:      numeric.Int2(apint.Int.UMin),
		index.SizeOfDef:    sizeOf,
	}.Define(r)
}

func sizeOf(c *interp.Compiler, op *mlir.Op) interp.Step {
	return c.Fix(op.Result(0), interp.Bits(uint64(c.Width(mlir.Index))))
}
