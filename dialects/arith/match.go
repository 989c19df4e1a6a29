package arith

import (
	"slices"

	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apfloat"
	"github.com/gomlir/gomlir/mlir/apint"
)

// operandsOf returns the operands of the op that defines v, if it is a binary op of that definition.
func operandsOf(v *mlir.Value, def *mlir.OpDef) (lhs, rhs *mlir.Value, ok bool) {
	if op := v.Op(); op != nil && op.Def() == def {
		return op.Operand(0), op.Operand(1), true
	}
	return nil, nil, false
}

// partner returns y if v is x op y or y op x, and otherwise nil.
func partner(v *mlir.Value, def *mlir.OpDef, x *mlir.Value) *mlir.Value {
	switch lhs, rhs, _ := operandsOf(v, def); x {
	case rhs:
		return lhs
	case lhs:
		return rhs
	}
	return nil
}

// sourceOf returns the first operand of the op that defines v, if that has one of the definitions.
func sourceOf(v *mlir.Value, defs ...*mlir.OpDef) *mlir.Value {
	if op := v.Op(); op != nil && slices.Contains(defs, op.Def()) {
		return op.Operand(0)
	}
	return nil
}

// complemented returns x if v is x with every bit flipped, and otherwise nil.
func complemented(v *mlir.Value) *mlir.Value {
	if x, mask, ok := operandsOf(v, XOrIDef); ok && intIs(mask, apint.Int.IsAllOnes) {
		return x
	}
	return nil
}

// intIs reports whether x is an integer, or a splat of one, that passes test.
func intIs(x mlir.FoldResult, test func(apint.Int) bool) bool {
	n, ok := mlir.ConstInt(x)
	return ok && test(n)
}

// floatIs reports whether x is a float, or a splat of one, that passes test.
func floatIs(x mlir.FoldResult, test func(apfloat.Float) bool) bool {
	f, ok := mlir.ConstFloat(x)
	return ok && test(f)
}

// scalarInt returns the value of v if it is a constant integer, and not a splat.
func scalarInt(v *mlir.Value) (apint.Int, bool) {
	if n, ok := mlir.ConstantOf(v).(*mlir.IntegerAttr); ok {
		return n.Value(), true
	}
	return apint.Int{}, false
}

func isZero(x mlir.FoldResult) bool { return intIs(x, apint.Int.IsZero) }
func isOne(x mlir.FoldResult) bool  { return intIs(x, apint.Int.IsOne) }

// widthOf returns the number of bits in an element of v.
func widthOf(v *mlir.Value) int { return mlir.BitWidth(mlir.ElemType(v.Type())) }
