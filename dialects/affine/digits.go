package affine

import (
	"math"
	"slices"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// The patterns here take digits out of affine.linearize_index and affine.delinearize_index, and never add any.

func split(b mlir.Creator, index *mlir.Value, basis shaped.Indices) []*mlir.Value {
	if len(basis) == 0 {
		return nil
	}
	return DelinearizeIndex(b, index, len(basis), unpadded(basis))
}

func join(b mlir.Creator, digits []*mlir.Value, basis shaped.Indices, disjoint bool) *mlir.Value {
	if len(digits) == 0 {
		return arith.ConstantIndex(b, 0)
	}
	return LinearizeIndex(b, digits, unpadded(basis), disjoint)
}

var delinearizeUnit = rewrite.On("affine-delinearize-unit", func(r *rewrite.Rewriter, op *DelinearizeIndexOp) {
	basis := op.basis()
	kept := slices.DeleteFunc(slices.Clone(basis), func(base shaped.Index) bool { return base.Is(1) })
	if len(kept) == len(basis) {
		return
	}
	zero := arith.ConstantIndex(r, 0)
	digits := slices.Clone(split(r, op.LinearIndex(), kept))
	for i, base := range basis {
		if base.Is(1) {
			digits = slices.Insert(digits, i, zero)
		}
	}
	r.Replace(op, digits...)
})

// delinearizeOfLinearize passes on the last digits of a disjoint index, as far as the bases agree.
var delinearizeOfLinearize = rewrite.On("affine-delinearize-of-linearize", func(r *rewrite.Rewriter, op *DelinearizeIndexOp) {
	inner, ok := mlir.As[*LinearizeIndexOp](op.LinearIndex())
	if !ok || !inner.Disjoint() {
		return
	}
	digits, joined, basis := inner.MultiIndex(), inner.basis(), op.basis()
	i, j := len(joined), len(basis)
	// An outermost digit may be negative, so it matches only the other outermost one.
	for i > 0 && j > 0 && joined[i-1] == basis[j-1] && (i == 1) == (j == 1) {
		i, j = i-1, j-1
	}
	if j == len(basis) {
		return
	}
	var front []*mlir.Value
	if j > 0 {
		front = split(r, join(r, digits[:i], joined[:i], true), basis[:j])
	}
	r.Replace(op, slices.Concat(front, digits[i:])...)
})

// splitDelinearize splits the last digit of a disjoint index by itself, if several bases make up its own.
var splitDelinearize = rewrite.On("affine-split-delinearize", func(r *rewrite.Rewriter, op *DelinearizeIndexOp) {
	inner, ok := mlir.As[*LinearizeIndexOp](op.LinearIndex())
	if !ok || !inner.Disjoint() || len(inner.MultiIndex()) < 2 {
		return
	}
	digits, joined, basis := inner.MultiIndex(), inner.basis(), op.basis()
	last := len(digits) - 1
	cut, product := len(basis), int64(1)
	for cut > 1 && product < joined[last].Static() && basis[cut-1].Value == nil {
		cut, product = cut-1, product*basis[cut-1].N
	}
	if product == joined[last].Static() && len(basis)-cut > 1 {
		front := split(r, join(r, digits[:last], joined[:last], true), basis[:cut])
		r.Replace(op, slices.Concat(front, split(r, digits[last], basis[cut:]))...)
	}
})

// linearizeOfDelinearize keeps whole a run of digits that is split only to be joined again.
var linearizeOfDelinearize = rewrite.On("affine-linearize-of-delinearize", func(r *rewrite.Rewriter, op *LinearizeIndexOp) {
	digits, basis := op.MultiIndex(), op.basis()
	for start, first := range digits {
		inner, ok := mlir.As[*DelinearizeIndexOp](first)
		if !ok {
			continue
		}
		parts, bases, from := inner.MultiIndex(), inner.basis(), first.Index()
		n := 1
		for start+n < len(digits) && from+n < len(parts) && digits[start+n] == parts[from+n] && basis[start+n] == bases[from+n] {
			n++
		}
		if n < 2 || basis[start] != bases[from] && (start > 0 || from > 0) && (!op.Disjoint() || bases[from] != unbounded) {
			continue
		}
		if !canMultiply(bases[from:from+n]) || !canMultiply(basis[start:start+n]) {
			continue
		}
		whole := inner.LinearIndex()
		if n < len(parts) {
			whole = mergeDigits(r, inner, from, n)
		}
		r.StandAt(op)
		digits, basis = op.MultiIndex(), op.basis() // They may have been digits of inner.
		r.Replace(op, join(r,
			slices.Concat(digits[:start], []*mlir.Value{whole}, digits[start+n:]),
			slices.Concat(basis[:start], shaped.Indices{product(r, basis[start:start+n])}, basis[start+n:]), op.Disjoint()))
		return
	}
})

// mergeDigits splits in two steps, so that n of op's digits exist as one, which it returns.
func mergeDigits(r *rewrite.Rewriter, op *DelinearizeIndexOp, from, n int) *mlir.Value {
	r.StandAt(op)
	basis := op.basis()
	run := basis[from : from+n]
	coarse := split(r, op.LinearIndex(), slices.Concat(basis[:from], shaped.Indices{product(r, run)}, basis[from+n:]))
	r.Replace(op, slices.Concat(coarse[:from], split(r, coarse[from], run), coarse[from+1:])...)
	return coarse[from]
}

// canMultiply reports whether the product of the bases is a valid base. Code that never runs may have any.
func canMultiply(bases shaped.Indices) bool {
	product := int64(1)
	for _, base := range unpadded(bases) {
		if n, known := base.Const(); known {
			if n < 1 || n > math.MaxInt64/product {
				return false
			}
			product *= n
		}
	}
	return true
}

func product(b mlir.Creator, bases shaped.Indices) shaped.Index {
	if bases[0] == unbounded {
		return unbounded
	}
	return Product(b, bases...)
}

var leadingZero = rewrite.On("affine-leading-zero", func(r *rewrite.Rewriter, op *LinearizeIndexOp) {
	if digits := op.MultiIndex(); len(digits) > 0 && mlir.IsInt(digits[0], 0) {
		r.Replace(op, join(r, digits[1:], op.basis()[1:], op.Disjoint()))
	}
})

// linearizeUnit drops the digits that must be 0. The outermost may be negative, whatever its base.
var linearizeUnit = rewrite.On("affine-linearize-unit", func(r *rewrite.Rewriter, op *LinearizeIndexOp) {
	digits, basis := op.MultiIndex(), op.basis()
	idle := make([]bool, len(digits))
	for i, digit := range digits {
		idle[i] = basis[i].Is(1) && (op.Disjoint() && i > 0 || mlir.IsInt(digit, 0))
	}
	if slices.Contains(idle, true) {
		r.Replace(op, join(r, shaped.Kept(digits, idle), shaped.Kept(basis, idle), op.Disjoint()))
	}
})
