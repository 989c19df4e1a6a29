package lowering

import (
	"cmp"
	"slices"

	"github.com/gomlir/gomlir/analysis/loops"
	"github.com/gomlir/gomlir/dialects/affine"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/affinemap"
	"github.com/gomlir/gomlir/rewrite"
)

// defined declines and reports false if a map divides by zero, or has a negative modulus.
func defined(r *rewrite.Rewriter, maps ...affine.Applied) bool {
	for _, a := range maps {
		for _, result := range a.Map.Results {
			for e := range result.Walk() {
				if e.Kind() < affinemap.KindMod {
					continue
				}
				if by, ok := e.RHS().AsConst(); ok && (by == 0 || by < 0 && e.Kind() == affinemap.KindMod) {
					r.Decline("the divisor in " + e.String() + " is not positive")
					return false
				}
			}
		}
	}
	return true
}

// expand builds e, whose dimensions and symbols are the operands of a.
func expand(b mlir.Creator, a affine.Applied, e affinemap.Expr) *mlir.Value {
	if n, ok := e.AsConst(); ok {
		return arith.ConstantIndex(b, n)
	}
	if v := a.Operand(e); v != nil {
		return v
	}
	x, y := expand(b, a, e.LHS()), expand(b, a, e.RHS())
	switch e.Kind() {
	case affinemap.KindAdd:
		return arith.AddI(b, x, y)
	case affinemap.KindMul:
		return arith.MulI(b, x, y, arith.NSW)
	case affinemap.KindMod:
		rest := arith.RemSI(b, x, y)
		return wrapAround(b, rest, y, arith.ConstantIndex(b, 0))
	case affinemap.KindFloorDiv:
		if by, _ := e.RHS().AsConst(); by <= 0 {
			return arith.FloorDivSI(b, x, y)
		}
		// Division rounds toward zero, so a negative x is mirrored about -1/2 and the quotient back.
		zero, minusOne := arith.ConstantIndex(b, 0), arith.ConstantIndex(b, -1)
		negative := arith.CmpI(b, x, zero, arith.IntSLT)
		quotient := arith.DivSI(b, arith.Select(b, negative, arith.SubI(b, minusOne, x), x), y)
		return arith.Select(b, negative, arith.SubI(b, minusOne, quotient), quotient)
	default:
		// MLIR's sequence negates x, which gives the wrong sign for the most negative index.
		return arith.CeilDivSI(b, x, y)
	}
}

// wrapAround makes a signed remainder the one that is not negative.
func wrapAround(b mlir.Creator, rest, modulus, zero *mlir.Value, options ...mlir.Option) *mlir.Value {
	return arith.Select(b, arith.CmpI(b, rest, zero, arith.IntSLT), arith.AddI(b, rest, modulus, options...), rest)
}

func expandAll(b mlir.Creator, a affine.Applied) []*mlir.Value {
	values := make([]*mlir.Value, len(a.Map.Results))
	for i, e := range a.Map.Results {
		values[i] = expand(b, a, e)
	}
	return values
}

type binaryOp func(b mlir.Creator, x, y *mlir.Value, options ...mlir.Option) *mlir.Value

func choose(b mlir.Creator, a affine.Applied, better binaryOp) *mlir.Value {
	values := expandAll(b, a)
	best := values[0]
	for _, v := range values[1:] {
		best = better(b, best, v)
	}
	return best
}

var lowerApply = rewrite.On("lower-affine-apply", func(r *rewrite.Rewriter, op *affine.ApplyOp) {
	if defined(r, op.Applied()) {
		r.Replace(op, expandAll(r, op.Applied())...)
	}
})

var lowerMin = rewrite.On("lower-affine-min", func(r *rewrite.Rewriter, op *affine.MinOp) {
	if defined(r, op.Applied()) {
		r.Replace(op, choose(r, op.Applied(), arith.MinSI))
	}
})

var lowerMax = rewrite.On("lower-affine-max", func(r *rewrite.Rewriter, op *affine.MaxOp) {
	if defined(r, op.Applied()) {
		r.Replace(op, choose(r, op.Applied(), arith.MaxSI))
	}
})

// weights builds what each of so many digits but the last counts for.
func weights(r *rewrite.Rewriter, basis shaped.Indices, digits int, flags arith.Overflow) []*mlir.Value {
	var unknown *mlir.Value
	known, list := int64(1), make([]*mlir.Value, digits-1)
	for i, base := range slices.Backward(basis[len(basis)-len(list):]) {
		switch {
		case base.Value == nil:
			known *= base.N
		case unknown == nil:
			unknown = base.Value
		default:
			unknown = arith.MulI(r, unknown, base.Value, flags)
		}
		switch {
		case unknown == nil:
			list[i] = arith.ConstantIndex(r, known)
		case known == 1:
			list[i] = unknown
		default:
			list[i] = arith.MulI(r, unknown, arith.ConstantIndex(r, known), flags)
		}
	}
	return list
}

var lowerDelinearize = rewrite.On("lower-affine-delinearize", func(r *rewrite.Rewriter, op *affine.DelinearizeIndexOp) {
	index, n := op.LinearIndex(), len(op.MultiIndex())
	if n < 2 {
		r.Replace(op, []*mlir.Value{index}[:n]...)
		return
	}
	worth, zero := weights(r, op.Basis(), n, arith.NSW|arith.NUW), arith.ConstantIndex(r, 0)
	digits := []*mlir.Value{arith.FloorDivSI(r, index, worth[0])}
	for i, weight := range worth {
		digit := wrapAround(r, arith.RemSI(r, index, weight), weight, zero, arith.NSW)
		if i+1 < len(worth) {
			digit = arith.DivSI(r, digit, worth[i+1])
		}
		digits = append(digits, digit)
	}
	r.Replace(op, digits...)
})

var lowerLinearize = rewrite.On("lower-affine-linearize", func(r *rewrite.Rewriter, op *affine.LinearizeIndexOp) {
	digits, flags := op.MultiIndex(), arith.NSW
	if len(digits) == 0 {
		r.Replace(op, arith.ConstantIndex(r, 0))
		return
	}
	if op.Disjoint() {
		flags |= arith.NUW
	}
	type term struct {
		value *mlir.Value
		loops int
	}
	worth, terms := weights(r, op.Basis(), len(digits), flags), make([]term, len(digits))
	for i, digit := range digits {
		terms[i] = (term{digit, loopsWithin(digit, op.Op())})
		if i < len(worth) {
			terms[i].value = arith.MulI(r, digit, worth[i], arith.NSW)
		}
	}
	// Adding first the terms that change least lets their sum be hoisted.
	slices.SortStableFunc(terms, func(a, b term) int { return cmp.Compare(b.loops, a.loops) })
	sum := terms[0].value
	for _, each := range terms[1:] {
		sum = arith.AddI(r, sum, each.value, arith.NSW)
	}
	r.Replace(op, sum)
})

// loopsWithin counts the loops around user that v is defined outside of.
func loopsWithin(v *mlir.Value, user *mlir.Op) (n int) {
	for op := user; op.ParentRegion() != nil && op.ParentRegion() != v.Region(); op = op.Parent() {
		if mlir.Is[loops.Structured](op.Parent()) {
			n++
		}
	}
	return n
}
