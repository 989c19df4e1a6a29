package facts

import (
	"github.com/gomlir/gomlir/analysis/cost"
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/analysis/uniformity"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/internal/describe"
	"github.com/gomlir/gomlir/mlir"
)

// attachCosts says what the ops without an opcode cost, and how results vary between GPU lanes.
func attachCosts(r *mlir.Registry) {
	mlir.Attach(r, arith.Dialect, uniformity.Inherited)
	cost.Define(r, cost.Free, arith.ConstantDef)
	describe.Expansion(r, []*mlir.OpDef{arith.CeilDivUIDef}, describe.RoundedDivision(opcode.UDiv)...)
	describe.Expansion(r, []*mlir.OpDef{arith.CeilDivSIDef, arith.FloorDivSIDef}, describe.RoundedDivision(opcode.SDiv)...)
	describe.Expansion(r, []*mlir.OpDef{arith.AddUIExtendedDef}, opcode.Add, opcode.ICmp)
	cost.Define(r, wideProduct, arith.MulSIExtendedDef, arith.MulUIExtendedDef)
	cost.Define(r, scaling, arith.ScalingExtFDef, arith.ScalingTruncFDef)
}

func wideProduct(m cost.Model, op *mlir.Op) cost.Cost {
	narrow := cost.TypeOf(op.Operand(0).Type())
	wide, widen := narrow.WithBits(2*narrow.Bits), opcode.ZExt
	if op.Def() == arith.MulSIExtendedDef {
		widen = opcode.SExt
	}
	casts := m.Of(cost.Cast{Code: widen, From: narrow, To: wide}) + m.Of(cost.Cast{Code: opcode.Trunc, From: wide, To: narrow})
	return 2*casts + m.Sequence(wide, opcode.Mul, opcode.LShr)
}

// scaling widens the scale, and applies it in the wider of the two other types.
func scaling(m cost.Model, op *mlir.Op) cost.Cost {
	from, scale, to := cost.TypeOf(op.Operand(0).Type()), cost.TypeOf(op.Operand(1).Type()), cost.TypeOf(op.Result(0).Type())
	wide, convert, apply := to, opcode.FPExt, opcode.FMul
	if op.Def() == arith.ScalingTruncFDef {
		wide, convert, apply = from, opcode.FPTrunc, opcode.FDiv
	}
	return m.Of(cost.Cast{Code: opcode.FPExt, From: scale, To: wide}) + m.Of(cost.Cast{Code: convert, From: from, To: to}) +
		m.Sequence(wide, apply)
}
