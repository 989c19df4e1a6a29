package affine

import (
	"slices"

	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/affinemap"
)

// A limit is a number, or is unknown.
type limit struct {
	n     int64
	known bool
}

// largestLimit keeps sums and products of two limits from overflowing.
const largestLimit = 1 << 31

func limitOf(n int64, known bool) limit {
	return limit{n, known && -largestLimit < n && n < largestLimit}
}

// loopOf returns the loop that counts with v, or nil.
func loopOf(v *mlir.Value) *ForOp {
	if v == nil || !v.IsArg() || v.Index() != 0 {
		return nil
	}
	if loop, ok := mlir.As[*ForOp](v.Block().Parent()); ok && loop.Step() > 0 {
		return loop
	}
	return nil
}

// limits returns the least and greatest value of e, as far as the constant bounds of loops show them.
func (a Applied) limits(e affinemap.Expr) (low, high limit) {
	if n, ok := e.AsConst(); ok {
		return limitOf(n, true), limitOf(n, true)
	}
	if loop := loopOf(a.Operand(e)); loop != nil {
		low, high = limitOf(loop.Lower().constant()), limitOf(loop.Upper().constant())
		high.n--
		if low.known {
			high.n -= (high.n - low.n) % loop.Step()
		}
		return low, high
	}
	if !e.Kind().IsBinary() {
		return limit{}, limit{}
	}
	low, high = a.limits(e.LHS())
	rightLow, rightHigh := a.limits(e.RHS())
	combine := func(x, y limit) limit {
		n, ok := affinemap.Binary(e.Kind(), affinemap.Const(x.n), affinemap.Const(y.n)).AsConst()
		return limitOf(n, ok && x.known && y.known)
	}
	right, constant := e.RHS().AsConst()
	switch kind := e.Kind(); {
	case kind == affinemap.KindAdd, constant && right > 0 && kind != affinemap.KindMod:
		return combine(low, rightLow), combine(high, rightHigh)
	case constant && kind == affinemap.KindMul:
		return combine(high, rightLow), combine(low, rightLow)
	case constant && right > 0:
		if first, last := combine(low, rightLow), combine(high, rightLow); first.known && last.known && last.n-first.n == high.n-low.n {
			return first, last
		}
		return limitOf(0, true), limitOf(right-1, true)
	}
	return limit{}, limit{}
}

// below reports whether e is known to be at least 0 and less than n.
func (a Applied) below(e affinemap.Expr, n int64) bool {
	low, high := a.limits(e)
	return low.known && high.known && low.n >= 0 && high.n < n
}

// divisor returns a number that divides every value of e.
func (a Applied) divisor(e affinemap.Expr) int64 {
	loop := loopOf(a.Operand(e))
	if loop == nil {
		return e.LargestKnownDivisor()
	}
	divisor := loop.Step()
	for _, start := range loop.Lower().Map.Results {
		for rest := start.LargestKnownDivisor(); rest != 0; {
			divisor, rest = rest, divisor%rest
		}
	}
	return divisor
}

// narrowed returns a without the divisions and remainders that the bounds and steps of loops decide.
func (a Applied) narrowed() Applied { return a.transformed(a.narrow) }

func (a Applied) narrow(e affinemap.Expr) affinemap.Expr {
	if !e.Kind().IsBinary() {
		return e
	}
	e = affinemap.Binary(e.Kind(), a.narrow(e.LHS()), a.narrow(e.RHS()))
	kind := e.Kind()
	if kind < affinemap.KindMod {
		return e
	}
	by, constant := e.RHS().AsConst()
	if !constant || by <= 0 {
		return e
	}
	if low, high := a.limits(e); kind != affinemap.KindMod && low.known && low == high {
		return affinemap.Const(low.n)
	}
	x := e.LHS()
	if kind == affinemap.KindMod && a.below(x, by) {
		return x
	}
	if kind == affinemap.KindMod && a.divisor(x)%by == 0 {
		return affinemap.Const(0)
	}
	if x.Kind() != affinemap.KindAdd {
		return e
	}
	for _, terms := range [][2]affinemap.Expr{{x.LHS(), x.RHS()}, {x.RHS(), x.LHS()}} {
		multiple, rest := terms[0], terms[1]
		switch unit := a.divisor(multiple); {
		case unit <= 0 || !a.below(rest, unit):
		case kind == affinemap.KindFloorDiv && by%unit == 0:
			return multiple.FloorDiv(e.RHS())
		case kind == affinemap.KindMod && unit%by == 0:
			return rest.Mod(e.RHS())
		}
	}
	return e
}

// withoutLosers drops the results that loop bounds show not to be needed for the greatest, or else the least.
func (a Applied) withoutLosers(greatest bool) Applied {
	if len(a.Operands) == 0 {
		return a
	}
	a = a.narrowed().transformed(func(e affinemap.Expr) affinemap.Expr {
		if low, high := a.limits(e); low.known && low == high {
			return affinemap.Const(low.n)
		}
		return e
	})
	beats := func(winner, loser affinemap.Expr) bool {
		if !greatest {
			winner, loser = loser, winner
		}
		low, _ := a.limits(winner)
		_, high := a.limits(loser)
		return low.known && high.known && low.n >= high.n
	}
	results := slices.Clone(a.Map.Results)
	for i := 0; i < len(results); i++ {
		others := slices.Concat(results[:i], results[i+1:])
		if slices.ContainsFunc(others, func(other affinemap.Expr) bool { return beats(other, results[i]) }) {
			results, i = others, i-1
		}
	}
	return a.withResults(results...)
}
