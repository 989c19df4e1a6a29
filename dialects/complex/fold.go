package complex

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apfloat"
	"github.com/gomlir/gomlir/rewrite"
)

// The patterns end because each shortens a chain of ops.
func attach(registry *mlir.Registry) {
	rewrite.DefineCanonical(registry, joinBitcasts, partOfNegation)
	// MLIR does not compute with complex constants.
	mlir.Attach(registry, registry.Dialect(), mlir.FoldFunc(func(*mlir.Op, []mlir.Attribute) mlir.FoldResult { return nil }))
}

// partOfNegation turns re(-create(x, y)) into -x, and likewise for im.
var partOfNegation = rewrite.On("complex-part-of-negation", func(r *rewrite.Rewriter, op *mlir.Op) {
	pair, ok := mlir.As[*CreateOp](operandOf[*NegOp](op.Operand(0)))
	if ok && op.Def() == ReDef {
		r.Replace(op, arith.NegF(r, pair.Real()))
	} else if ok {
		r.Replace(op, arith.NegF(r, pair.Imaginary()))
	}
}).For(ReDef, ImDef)

// operandOf returns the first operand of the op that defines v if that is a T, and otherwise nil.
func operandOf[T mlir.View](v *mlir.Value) *mlir.Value {
	if mlir.Is[T](v) {
		return v.Op().Operand(0)
	}
	return nil
}

// partsOf returns the parts of a constant.
func partsOf(constant mlir.Attribute) (re, im apfloat.Float, ok bool) {
	if parts, isPair := constant.(*mlir.ArrayAttr); isPair {
		re, ok = mlir.ConstFloat(parts.At(0))
		im, _ = mlir.ConstFloat(parts.At(1))
	}
	return re, im, ok
}

// Fold puts together what re and im took apart.
func (op *CreateOp) Fold([]mlir.Attribute) mlir.FoldResult {
	if z := operandOf[*ReOp](op.Real()); z == operandOf[*ImOp](op.Imaginary()) {
		return z
	}
	return nil
}

// Fold takes the part from a constant or from complex.create.
func (op *ReOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	return foldPart(op.Complex(), consts[0], 0)
}

// Fold takes the part from a constant or from complex.create.
func (op *ImOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	return foldPart(op.Complex(), consts[0], 1)
}

func foldPart(z *mlir.Value, constant mlir.Attribute, i int) mlir.FoldResult {
	if parts, ok := constant.(*mlir.ArrayAttr); ok {
		return parts.At(i)
	}
	if mlir.Is[*CreateOp](z) {
		return z.Op().Operand(i)
	}
	return nil
}

// The fast-math flags that allow a fold.
const (
	// Without them (x + y) - y loses what x has below the last digit of y, and the sign of a zero.
	cancelling = arith.FastMathReassoc | arith.FastMathNoSignedZeros
	// Without them x * 1 spreads a NaN or infinity to the other part, and loses the sign of a zero.
	ordinary = arith.FastMathNoNaNs | arith.FastMathNoInfs | arith.FastMathNoSignedZeros
)

func allows(flags arith.FastMath, ops ...mlir.OpLike) bool {
	return !slices.ContainsFunc(ops, func(op mlir.OpLike) bool { return !arith.FastMathOf(op).Has(flags) })
}

// Fold simplifies x + -0, and if the flags allow x + 0 and (x - y) + y.
func (op *AddOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	if sub, ok := mlir.As[*SubOp](op.LHS()); ok && sub.RHS() == op.RHS() && allows(cancelling, op, sub) {
		return sub.LHS()
	}
	if sub, ok := mlir.As[*SubOp](op.RHS()); ok && sub.RHS() == op.LHS() && allows(cancelling, op, sub) {
		return sub.LHS()
	}
	return foldZero(op.Op(), consts, true)
}

// Fold simplifies x - 0, and if the flags allow x - -0 and (x + y) - y.
func (op *SubOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	if add, ok := mlir.As[*AddOp](op.LHS()); ok && add.RHS() == op.RHS() && allows(cancelling, op, add) {
		return add.LHS()
	}
	return foldZero(op.Op(), consts, false)
}

// foldZero drops a zero. One whose parts have the harmless sign changes no number, and the other sign changes only -0.
func foldZero(op *mlir.Op, consts []mlir.Attribute, harmlessIsNegative bool) mlir.FoldResult {
	re, im, ok := partsOf(consts[1])
	if !ok || !re.IsZero() || !im.IsZero() {
		return nil
	}
	x, y, known := partsOf(consts[0])
	keeps := func(part, zero apfloat.Float) bool {
		return zero.IsNegative() == harmlessIsNegative || known && !isNegativeZero(part)
	}
	if keeps(x, re) && keeps(y, im) || allows(arith.FastMathNoSignedZeros, op) {
		return op.Operand(0)
	}
	return nil
}

func isNegativeZero(x apfloat.Float) bool { return x.IsZero() && x.IsNegative() }

// Fold simplifies x * 1 if x is an ordinary constant or the flags allow.
func (op *MulOp) Fold(consts []mlir.Attribute) mlir.FoldResult { return foldOne(op.Op(), consts) }

// Fold simplifies x / 1 if x is an ordinary constant or the flags allow.
func (op *DivOp) Fold(consts []mlir.Attribute) mlir.FoldResult { return foldOne(op.Op(), consts) }

func foldOne(op *mlir.Op, consts []mlir.Attribute) mlir.FoldResult {
	re, im, ok := partsOf(consts[1])
	if !ok || !im.IsZero() || re != apfloat.FromFloat64(re.Format(), 1) {
		return nil
	}
	x, y, known := partsOf(consts[0])
	if known && x.IsFinite() && y.IsFinite() && !isNegativeZero(x) && !isNegativeZero(y) || allows(ordinary, op) {
		return op.Operand(0)
	}
	return nil
}

// Fold simplifies -(-x).
func (op *NegOp) Fold([]mlir.Attribute) mlir.FoldResult { return operandOf[*NegOp](op.Complex()) }

// Fold simplifies conj(conj(x)).
func (op *ConjOp) Fold([]mlir.Attribute) mlir.FoldResult { return operandOf[*ConjOp](op.Complex()) }

// Fold simplifies exp(log(x)) if the flags allow. No flag makes log(exp(x)) into x: the two differ by multiples of 2πi.
func (op *ExpOp) Fold([]mlir.Attribute) mlir.FoldResult {
	if log, ok := mlir.As[*LogOp](op.Complex()); ok && allows(cancelling|ordinary, op, log) {
		return log.Complex()
	}
	return nil
}
