package complex

import (
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apfloat"
	"github.com/gomlir/gomlir/rewrite"
)

// The patterns end because each shortens a chain of ops.
func attach(registry *mlir.Registry) { rewrite.DefineCanonical(registry, joinBitcasts, partOfNegation) }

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

func isReal(constant mlir.Attribute, x float64) bool {
	re, im, ok := partsOf(constant)
	return ok && im.IsZero() && re.Compare(apfloat.FromFloat64(re.Format(), x)) == apfloat.Equal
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

// Fold simplifies (x - y) + y and x + 0.
func (op *AddOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	if sub, ok := mlir.As[*SubOp](op.LHS()); ok && sub.RHS() == op.RHS() {
		return sub.LHS()
	}
	if sub, ok := mlir.As[*SubOp](op.RHS()); ok && sub.RHS() == op.LHS() {
		return sub.LHS()
	}
	return ifIdentity(op.LHS(), consts[1], 0)
}

// Fold simplifies (x + y) - y and x - 0.
func (op *SubOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	if add, ok := mlir.As[*AddOp](op.LHS()); ok && add.RHS() == op.RHS() {
		return add.LHS()
	}
	return ifIdentity(op.LHS(), consts[1], 0)
}

// Fold simplifies x * 1.
func (op *MulOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	return ifIdentity(op.LHS(), consts[1], 1)
}

// Fold simplifies x / 1.
func (op *DivOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	return ifIdentity(op.LHS(), consts[1], 1)
}

// Fold simplifies -(-x).
func (op *NegOp) Fold([]mlir.Attribute) mlir.FoldResult { return operandOf[*NegOp](op.Complex()) }

// Fold simplifies conj(conj(x)).
func (op *ConjOp) Fold([]mlir.Attribute) mlir.FoldResult { return operandOf[*ConjOp](op.Complex()) }

// Fold simplifies log(exp(x)).
func (op *LogOp) Fold([]mlir.Attribute) mlir.FoldResult { return operandOf[*ExpOp](op.Complex()) }

// Fold simplifies exp(log(x)).
func (op *ExpOp) Fold([]mlir.Attribute) mlir.FoldResult { return operandOf[*LogOp](op.Complex()) }

// ifIdentity returns x if the other operand is the given real constant.
func ifIdentity(x *mlir.Value, other mlir.Attribute, identity float64) mlir.FoldResult {
	if isReal(other, identity) {
		return x
	}
	return nil
}
