package index

import (
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apint"
	"github.com/gomlir/gomlir/mlir/constfold"
)

// The widths that an index may have.
const (
	narrow = 32
	wide   = 64
)

// An operator is what a binary op computes at any width, if that is defined.
type operator func(x, y apint.Int) (apint.Int, bool)

func total(f func(x, y apint.Int) apint.Int) operator {
	return func(x, y apint.Int) (apint.Int, bool) { return f(x, y), true }
}

func division(f func(x, y apint.Int) apint.Int) operator {
	return constfold.Where(func(_, y apint.Int) bool { return !y.IsZero() }, f)
}

func shift(f func(apint.Int, uint) apint.Int) operator {
	return func(x, n apint.Int) (apint.Int, bool) { return f(x, uint(n.Uint64())), n.Uint64() < narrow }
}

func attachFolds(registry *mlir.Registry) {
	for _, row := range []struct {
		def *mlir.OpDef
		f   operator
	}{
		{AddDef, total(apint.Int.Add)}, {SubDef, total(apint.Int.Sub)}, {MulDef, total(apint.Int.Mul)},
		{DivSDef, division(apint.Int.SDiv)}, {DivUDef, division(apint.Int.UDiv)},
		{CeilDivSDef, division(apint.Int.SCeilDiv)}, {CeilDivUDef, division(apint.Int.UCeilDiv)},
		{FloorDivSDef, division(apint.Int.SFloorDiv)},
		{RemSDef, division(apint.Int.SRem)}, {RemUDef, division(apint.Int.URem)},
		{MaxSDef, total(apint.Int.SMax)}, {MaxUDef, total(apint.Int.UMax)},
		{MinSDef, total(apint.Int.SMin)}, {MinUDef, total(apint.Int.UMin)},
		{ShlDef, shift(apint.Int.Shl)}, {ShrSDef, shift(apint.Int.AShr)}, {ShrUDef, shift(apint.Int.LShr)},
		{AndDef, total(apint.Int.And)}, {OrDef, total(apint.Int.Or)}, {XOrDef, total(apint.Int.Xor)},
	} {
		mlir.Attach(registry, row.def, mlir.FoldFunc(row.f.fold))
	}
}

func (f operator) fold(op *mlir.Op, consts []mlir.Attribute) mlir.FoldResult {
	x, xKnown := mlir.ConstInt(consts[0])
	y, yKnown := mlir.ConstInt(consts[1])
	switch def := op.Def(); {
	case !yKnown:
		return nil
	case xKnown:
		long, longOK := f(x, y)
		short, shortOK := f(x.Trunc(narrow), y.Trunc(narrow))
		if longOK && shortOK && long.Trunc(narrow) == short {
			return op.Context().WideIntAttr(mlir.Index, long)
		}
	case y.IsZero() && (def == AddDef || def == SubDef), y.IsOne() && def == MulDef:
		return op.Operand(0)
	case y.IsZero() && def == MulDef:
		return op.Operand(1)
	}
	return nil
}

// Fold converts a constant.
func (op *CastSOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	return foldCast(op.Output(), consts[0], apint.Int.SExt)
}

// Fold converts a constant.
func (op *CastUOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	return foldCast(op.Output(), consts[0], apint.Int.ZExt)
}

func foldCast(result *mlir.Value, input mlir.Attribute, resize func(apint.Int, int) apint.Int) mlir.FoldResult {
	n, known := mlir.ConstInt(input)
	width := mlir.BitWidth(result.Type())
	if !known || result.Type() != mlir.Index && resize(n, width) != resize(n.Trunc(narrow), width) {
		return nil
	}
	return result.Context().WideIntAttr(result.Type(), resize(n, width))
}
