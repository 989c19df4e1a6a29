package arith

import (
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apfloat"
	"github.com/gomlir/gomlir/mlir/constfold"
)

// Fold widens a constant, and joins two such extensions.
func (op *ExtUIOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	if x := sourceOf(op.In(), ExtUIDef); x != nil {
		return castFrom(op.Op(), x)
	}
	return opcode.Fold(op.Op(), consts)
}

// Fold widens a constant, and joins two such extensions.
func (op *ExtSIOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	if x := sourceOf(op.In(), ExtSIDef); x != nil {
		return castFrom(op.Op(), x)
	}
	return opcode.Fold(op.Op(), consts)
}

// Fold narrows a constant, and skips an extension or truncation that makes no difference.
func (op *TruncIOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	if x := sourceOf(op.In(), ExtUIDef, ExtSIDef, TruncIDef); x != nil && widthOf(x) >= widthOf(op.Out()) {
		// The flags promised something of the bits of the old operand.
		if inner := op.In().Op(); inner.Def() == TruncIDef {
			op.SetOverflowFlags(op.OverflowFlags() & OverflowOf(inner))
		}
		return castFrom(op.Op(), x)
	}
	return opcode.Fold(op.Op(), consts)
}

// castFrom makes x the operand of a cast, or its replacement if there is nothing left to convert.
func castFrom(op *mlir.Op, x *mlir.Value) mlir.FoldResult {
	if x.Type() == op.Result(0).Type() {
		return x
	}
	op.SetOperand(0, x)
	return mlir.InPlace
}

// Fold widens a constant, and undoes a truncation if the flags of both allow contraction.
func (op *ExtFOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	x := sourceOf(op.In(), TruncFDef)
	if x != nil && x.Type() == op.Out().Type() && (FastMathOf(op) & FastMathOf(op.In())).Has(FastMathContract) {
		if op.In().Op().Prop(roundingProp.Name) == nil {
			return x
		}
	}
	return convertExactly(op.Out(), consts[0])
}

// Fold narrows a constant that needs no rounding, and skips an extension that loses nothing.
func (op *TruncFOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	x := sourceOf(op.In(), ExtFDef)
	isExact := x != nil && holdsAll(mlir.FloatFormat(op.In().Type()), mlir.FloatFormat(x.Type()))
	if isExact && (widthOf(x) > widthOf(op.Out()) || x.Type() == op.Out().Type()) {
		return castFrom(op.Op(), x)
	}
	return convertExactly(op.Out(), consts[0])
}

func holdsAll(wide, narrow *apfloat.Format) bool {
	finite := wide.MaxExponent() >= narrow.MaxExponent() && wide.MinExponent() <= narrow.MinExponent() &&
		wide.Precision() >= narrow.Precision()
	return finite && (wide.HasNegativeZero() || !narrow.HasNegativeZero()) && (wide.HasInf() || !narrow.HasInf())
}

func convertExactly(result *mlir.Value, x mlir.Attribute) mlir.FoldResult {
	return constfold.TryUnary(result, x, func(f apfloat.Float) (apfloat.Float, bool) {
		converted, exact := f.ConvertExact(mlir.FloatFormat(result.Type()))
		return converted, exact && !f.IsSignaling()
	})
}

// Fold reads a constant as the other type.
func (op *BitcastOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	switch value := consts[0].(type) {
	case *mlir.DenseAttr:
		return op.Op().Context().DenseBytes(op.Out().Type().(mlir.ShapedType), value.Bytes())
	case *mlir.SparseAttr:
		return nil
	}
	return opcode.Fold(op.Op(), consts)
}
