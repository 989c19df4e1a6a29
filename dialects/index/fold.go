package index

import (
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apint"
)

// narrow is the lesser of the two widths that an index may have.
const narrow = 32

// fold takes the place of [opcode.Fold], since it must hold for both widths, and MLIR simplifies less here.
func fold(op *mlir.Op, consts []mlir.Attribute) mlir.FoldResult {
	x, xKnown := mlir.ConstInt(consts[0])
	y, yKnown := mlir.ConstInt(consts[len(consts)-1])
	switch def := op.Def(); {
	case !yKnown:
	case xKnown:
		long, longOK := compute(op, mlir.Index, x, y)
		short, shortOK := compute(op, mlir.I32, x, y)
		if longOK && shortOK && long.Trunc(short.Width()) == short {
			return op.Context().WideIntAttr(op.Result(0).Type(), long)
		}
	case y.IsZero() && (def == AddDef || def == SubDef), y.IsOne() && def == MulDef:
		return op.Operand(0)
	case y.IsZero() && def == MulDef:
		return op.Operand(1)
	}
	return nil
}

// compute returns the result of op if an index were of the given type. As in MLIR, a quotient may wrap.
func compute(op *mlir.Op, index mlir.Type, x, y apint.Int) (apint.Int, bool) {
	typeOf := func(v *mlir.Value) mlir.Type {
		if v.Type() == mlir.Index {
			return index
		}
		return v.Type()
	}
	from := typeOf(op.Operand(0))
	f, _ := opcode.Declared(op).On(typeOf(op.Result(0)), []mlir.Type{from, from}[:len(op.Operands())]...)
	result, outcome := f.At(x.Trunc(mlir.BitWidth(from)), y.Trunc(mlir.BitWidth(from)), apint.Int{})
	return result, outcome == opcode.Defined || outcome == opcode.Overflows
}
