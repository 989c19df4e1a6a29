package arith

import (
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apfloat"
	"github.com/gomlir/gomlir/rewrite"
)

var castPatterns = []*rewrite.Pattern{
	rewrite.On("arith-index-round-trip", func(r *rewrite.Rewriter, op *mlir.Op) {
		x := sourceOf(op.Operand(0), op.Def())
		if x != nil && x.Type() == op.Result(0).Type() && x.Op() != op && opcode.Width(op.Operand(0)) >= opcode.Width(x) {
			r.Replace(op, x)
		}
	}).For(IndexCastDef, IndexCastUIDef),
	joinCasts("arith-index-cast-of-extsi", IndexCastDef, ExtSIDef, IndexCastDef),
	joinCasts("arith-index-castui-of-extui", IndexCastUIDef, ExtUIDef, IndexCastUIDef),
	joinCasts("arith-bitcast-of-bitcast", BitcastDef, BitcastDef, BitcastDef),
	joinCasts("arith-extsi-of-extui", ExtSIDef, ExtUIDef, ExtUIDef),

	rewrite.On("arith-trunci-of-ext", func(r *rewrite.Rewriter, op *TruncIOp) {
		if x := sourceOf(op.In(), ExtSIDef, ExtUIDef); x != nil && widthOf(x) < widthOf(op.Out()) {
			recast(r, op.Op(), op.In().Op().Def(), x)
		}
	}),
	// The bits that tell the two shifts apart are cut off.
	rewrite.On("arith-trunci-of-shrsi", func(r *rewrite.Rewriter, op *TruncIOp) {
		shift, ok := mlir.As[*ShRSIOp](op.In())
		if ok && mlir.IsInt(shift.RHS(), int64(widthOf(op.In())-widthOf(op.Out()))) {
			amount := Constant(r, mlir.ConstantOf(shift.RHS()))
			logical := ShRUI(r, shift.LHS(), amount, mlir.With("isExact", mlir.UnitIf(shift.IsExact())))
			// They no longer repeat the sign, which nsw promised, unless nuw says that this is zero.
			flags := op.OverflowFlags()
			if !flags.Has(NUW) {
				flags = 0
			}
			r.Replace(op, TruncI(r, op.Out().Type(), logical, flags))
		}
	}),
	// Rounding twice may give another result than rounding once, so the first conversion must be exact.
	rewrite.On("arith-truncf-of-int", func(r *rewrite.Rewriter, op *TruncFOp) {
		_, rounded := op.Roundingmode()
		if x := sourceOf(op.In(), SIToFPDef, UIToFPDef); x != nil && !rounded && isExactConversion(op.In(), mlir.FloatFormat(op.Out().Type())) {
			recast(r, op.Op(), op.In().Op().Def(), x)
		}
	}),
}

// isExactConversion reports whether the float that an integer was converted to holds every such
// integer, but for those that overflow a narrower format however they are rounded.
func isExactConversion(float *mlir.Value, narrow *apfloat.Format) bool {
	format, digits := mlir.FloatFormat(float.Type()), widthOf(float.Op().Operand(0))
	if mlir.Is[*SIToFPOp](float) {
		digits--
	}
	if narrow.HasInf() && format.HasInf() {
		digits = min(digits, narrow.MaxExponent()+1)
	}
	return format.HasSign() && digits <= format.Precision() && digits <= format.MaxExponent()
}

// joinCasts returns the pattern that turns outer(inner(x)) into joined(x).
func joinCasts(name string, outer, inner, joined *mlir.OpDef) *rewrite.Pattern {
	return rewrite.On(name, func(r *rewrite.Rewriter, op *mlir.Op) {
		if x := sourceOf(op.Operand(0), inner); x != nil && x != op.Operand(0) {
			recast(r, op, joined, x)
		}
	}).For(outer)
}

// recast replaces op with a cast of x.
func recast(r *rewrite.Rewriter, op *mlir.Op, cast *mlir.OpDef, x *mlir.Value) {
	r.ReplaceWithOp(op, r.Create(cast, mlir.Parts{Operands: []*mlir.Value{x}, Results: mlir.TypesOf(op.Results())}))
}
