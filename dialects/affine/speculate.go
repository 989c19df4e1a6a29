package affine

import (
	"math"
	"slices"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/internal/certain"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/mlir/affinemap"
)

// Speculatable reports whether the map divides only by numbers that are known to be positive.
func (op *ApplyOp) Speculatable() bool { return op.Applied().isTotal() }

// Speculatable reports whether the map divides only by numbers that are known to be positive.
func (op *MinOp) Speculatable() bool { return op.Applied().isTotal() }

// Speculatable reports whether the map divides only by numbers that are known to be positive.
func (op *MaxOp) Speculatable() bool { return op.Applied().isTotal() }

// Speculatable reports whether the bases are known to be positive, and their product not to overflow.
func (op *DelinearizeIndexOp) Speculatable() bool {
	product := int64(1)
	for _, base := range op.Basis() {
		n, _ := base.Const()
		product *= n
		if !isPositive(base) || product > math.MaxInt32 {
			return false
		}
	}
	return true
}

// Speculatable reports whether the condition is sure to have a value that is not poison.
func (op *IfOp) Speculatable() bool { return op.Constrained().isCertain() }

// Speculatable reports whether the bounds are constants and the step is 1.
func (op *ForOp) Speculatable() bool {
	return certain.Ends(op) && op.Lower().isCertain() && op.Upper().isCertain()
}

// Speculatable reports whether the bounds are constants, the steps are 1, and no reduction needs exactly one round.
func (op *ParallelOp) Speculatable() bool {
	uncertain := func(r Range) bool { return !r.Lower.isCertain() || !r.Upper.isCertain() }
	return certain.Ends(op) && !slices.ContainsFunc(op.Ranges(), uncertain) && !slices.Contains(op.Reductions(), arith.RMWAssign)
}

// isCertain reports whether no result can be poison, whether from an operand or by overflow.
func (a Applied) isCertain() bool {
	if !a.isTotal() || !certain.NotPoison(a.Operands...) {
		return false
	}
	a = a.canonical()
	mayOverflow := func(e affinemap.Expr) bool {
		low, high := a.limits(e)
		return a.Operand(e) == nil && (!low.known || !high.known)
	}
	for _, e := range a.Map.Results {
		for part := range e.Walk() {
			if part.Kind() >= affinemap.KindMod && mayOverflow(part.LHS()) {
				return false
			}
		}
	}
	return !slices.ContainsFunc(a.Map.Results, mayOverflow)
}

// isTotal reports whether the map has a value for all operands.
func (a Applied) isTotal() bool {
	for _, e := range a.Map.Results {
		for part := range e.Walk() {
			if part.Kind() < affinemap.KindMod {
				continue
			}
			n, _ := part.RHS().AsConst()
			if !isPositive(shaped.Index{Value: a.Operand(part.RHS()), N: n}) {
				return false
			}
		}
	}
	return true
}

// isPositive reports whether i is known to be above zero, also where an index has 32 bits.
func isPositive(i shaped.Index) bool {
	n, known := i.Const()
	return known && 0 < n && n <= math.MaxInt32
}
