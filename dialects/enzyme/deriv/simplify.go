package deriv

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/complex"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/rewrite"
)

// SimplifyMath is the pass that removes the zeros which derivatives add and subtract.
var SimplifyMath = &pass.Pass{
	Name: "enzyme-simplify-math",
	Doc:  "folds, and removes sums with zero where the zero's sign or the flag nsz makes that exact.",
	Run: func(r *pass.Run) error {
		_, err := r.Rewrite(rewrite.Driver{Patterns: []*rewrite.Pattern{addZero, subtractZero}})
		return err
	},
}

// Each pattern removes a sum or a difference and makes none, so they end.
var (
	addZero = rewrite.On("enzyme-add-zero", func(r *rewrite.Rewriter, op *mlir.Op) {
		if isZero(op, 1, true) {
			r.Replace(op, op.Operand(0))
		} else if isZero(op, 0, true) {
			r.Replace(op, op.Operand(1))
		}
	}).For(arith.AddFDef, complex.AddDef)

	subtractZero = rewrite.On("enzyme-subtract-zero", func(r *rewrite.Rewriter, op *mlir.Op) {
		flags := opcode.FlagsOf(op)
		switch {
		case isZero(op, 1, false):
			r.Replace(op, op.Operand(0))
		case !isZero(op, 0, true):
		case op.Def() == arith.SubFDef:
			r.Replace(op, arith.NegF(r, op.Operand(1), flags))
		default:
			r.Replace(op, complex.Neg(r, op.Operand(1), flags))
		}
	}).For(arith.SubFDef, complex.SubDef)
)

// isZero reports whether all of an operand is zero, and has the given sign unless op ignores that.
func isZero(op *mlir.Op, operand int, negative bool) bool {
	anySign := opcode.FlagsOf(op)&opcode.NoSignedZeros != 0
	constant := mlir.ConstantOf(op.Operand(operand))
	parts := []mlir.Attribute{constant}
	if pair, ok := constant.(*mlir.ArrayAttr); ok {
		parts = pair.Elems()
	}
	return constant != nil && !slices.ContainsFunc(parts, func(part mlir.Attribute) bool {
		x, ok := mlir.ConstFloat(part)
		return !ok || !x.IsZero() || !anySign && x.IsNegative() != negative
	})
}
