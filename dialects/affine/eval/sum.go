package eval

import (
	"github.com/gomlir/gomlir/dialects/affine"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/affinemap"
)

// largestWeight keeps every part of an expression within 64 bits, given operands of 32.
const largestWeight = 1 << 30

// sums returns the results of a map for a shortcut. It reports false if one divides, or might overflow.
func sums(c *interp.Compiler, a affine.Applied) ([]interp.Sum, bool) {
	if c.Width(mlir.Index) != 64 {
		return nil, false
	}
	list := make([]interp.Sum, len(a.Map.Results))
	for i, e := range a.Map.Results {
		s := summer{applied: a}
		if !s.add(e, 1) {
			return nil, false
		}
		list[i] = s.sum
	}
	return list, true
}

// A summer flattens an expression. Its weight is the total magnitude of the constants and factors so far.
type summer struct {
	applied affine.Applied
	sum     interp.Sum
	weight  int64
}

func (s *summer) add(e affinemap.Expr, factor int64) bool {
	switch e.Kind() {
	case affinemap.KindAdd:
		return s.add(e.LHS(), factor) && s.add(e.RHS(), factor)
	case affinemap.KindMul:
		// A factor of zero would hide the weight of what it multiplies.
		scaled, ok := multiple(e.RHS(), factor)
		return ok && scaled != 0 && s.add(e.LHS(), scaled)
	case affinemap.KindDim, affinemap.KindSymbol:
		s.sum.Terms = append(s.sum.Terms, interp.Term{Value: s.applied.Operand(e), Factor: factor})
		return s.weigh(factor)
	default:
		n, ok := multiple(e, factor)
		s.sum.Constant += n
		return ok && s.weigh(n)
	}
}

func (s *summer) weigh(n int64) bool {
	s.weight += max(n, -n)
	return s.weight <= largestWeight
}

// multiple reports false unless e is a constant, and both it and its product with a factor are light.
func multiple(e affinemap.Expr, factor int64) (int64, bool) {
	isLight := func(n int64) bool { return -largestWeight <= n && n <= largestWeight }
	n, ok := e.AsConst()
	return n * factor, ok && isLight(n) && isLight(n*factor)
}
