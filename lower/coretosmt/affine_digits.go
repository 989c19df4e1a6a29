package coretosmt

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/affine"
	"github.com/gomlir/gomlir/mlir/affinemap"
	"github.com/gomlir/gomlir/prove"
)

// linearize gives poison on overflow, and if the promise of disjoint does not hold.
func linearize(e *prove.Encoder, op *affine.LinearizeIndexOp) {
	digits, linear := slices.Concat(e.GetAll(op.MultiIndex())...), prove.Plain(e.Terms().Int(1, 0))
	unbounded := len(digits) - len(op.Basis())
	for i, digit := range digits {
		if i >= unbounded {
			base := prove.Plain(e.Index(op.Basis()[i-unbounded].N))
			if v := op.Basis()[i-unbounded].Value; v != nil {
				base = e.Get(v)[0]
			}
			isNegative := base.Bits.IsNegative().Or(digit.Bits.IsNegative().And(e.Terms().Bool(i > 0)))
			base = base.PoisonIf(e.Terms().Bool(op.Disjoint()).And(base.Bits.AtMost(digit.Bits, true).Or(isNegative)))
			linear = combine(e, affinemap.KindMul, linear, base)
		}
		linear = combine(e, affinemap.KindAdd, linear, digit)
	}
	e.Set(op.LinearIndex(), prove.Value{asIndex(e, linear)})
}

// delinearize gives poison if the outermost digit breaks the promise of its base.
func delinearize(e *prove.Encoder, op *affine.DelinearizeIndexOp) {
	digits := make(prove.Value, len(op.MultiIndex()))
	if len(digits) == 0 {
		return
	}
	bases, rest, product := indexTerms(e, op.Basis()), e.Get(op.LinearIndex())[0], prove.Plain(e.Index(1))
	for _, base := range bases {
		product = asIndex(e, combine(e, affinemap.KindMul, product, prove.Plain(base)))
		e.UndefinedIf(base.AtMost(base.Int(0), true).Or(product.Poison))
	}
	unbounded := len(digits) - len(bases)
	for i, base := range slices.Backward(bases[1-unbounded:]) {
		digits[1+i] = combine(e, affinemap.KindMod, rest, prove.Plain(base))
		rest = combine(e, affinemap.KindFloorDiv, rest, prove.Plain(base))
	}
	digits[0] = rest
	if unbounded == 0 {
		// The outermost digit may be negative, but a base of 1 says that there is no such digit.
		digits = digits.PoisonIf(bases[0].AtMost(rest.Bits, true).Or(bases[0].Eq(e.Index(1)).And(rest.Bits.IsZero().Not())))
	}
	e.SetAll(op.MultiIndex(), slices.Collect(slices.Chunk(digits, 1)))
}
