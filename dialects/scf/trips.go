package scf

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/loops"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/internal/stack"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apint"
	"github.com/gomlir/gomlir/rewrite"
)

// A tripCount is as much as the patterns need to know of how often a loop runs.
type tripCount uint8

const (
	unknownTrips tripCount = iota
	noTrips
	oneTrip
	manyTrips
)

func trips(c loops.Counter) tripCount {
	step, stepKnown := mlir.ConstInt(c.Step)
	// A step that is not positive is undefined, so any answer will do.
	if c.Start == c.End || stepKnown && (step.IsZero() || step.IsNegative() && !c.Unsigned) {
		return noTrips
	}
	span, ok := distance(c)
	switch {
	case ok && span.IsZero():
		return noTrips
	case !ok || !stepKnown:
		return unknownTrips
	case span.UCmp(step) <= 0:
		return oneTrip
	}
	return manyTrips
}

// distance returns how far the end is above the start, as an unsigned number, or 0 if it is not above.
func distance(c loops.Counter) (apint.Int, bool) {
	start, startKnown := mlir.ConstInt(c.Start)
	end, endKnown := mlir.ConstInt(c.End)
	if !startKnown || !endKnown {
		if end, endKnown = offsetOfEnd(c); !endKnown {
			return end, false
		}
		start = apint.New(end.Width(), 0)
	}
	if c.Unsigned {
		return end.UMax(start).Sub(start), true
	}
	return end.SMax(start).Sub(start), true
}

// offsetOfEnd recognizes an end that is the start plus a constant, without overflow.
func offsetOfEnd(c loops.Counter) (apint.Int, bool) {
	noWrap := arith.NSW
	if c.Unsigned {
		noWrap = arith.NUW
	}
	end, _ := c.End.(*mlir.Value)
	if sum, ok := mlir.As[*arith.AddIOp](end); ok && sum.LHS() == c.Start && sum.OverflowFlags()&noWrap != 0 {
		return mlir.ConstInt(sum.RHS())
	}
	return apint.Int{}, false
}

// dropSingleTrips replaces each counter that has one value with its start, removes it from the body and returns the others.
func dropSingleTrips(r *rewrite.Rewriter, counters []loops.Counter) (kept []loops.Counter) {
	single := map[*mlir.Value]bool{}
	for _, c := range counters {
		if single[c.Var] = trips(c) == oneTrip; single[c.Var] {
			r.ReplaceUses(c.Var, BoundValue(r, c.Start))
		} else {
			kept = append(kept, c)
		}
	}
	r.EraseArgs(counters[0].Var.Block(), func(v *mlir.Value) bool { return single[v] })
	return kept
}

// canDropSingleTrips reports whether a counter has one value. The last counter stays if the body allocates
// stack memory, whose life the loop ends.
func canDropSingleTrips(counters []loops.Counter, body *mlir.Region) bool {
	othersStay := slices.ContainsFunc(counters, func(c loops.Counter) bool { return trips(c) != oneTrip })
	if othersStay {
		return anyTrips(counters, oneTrip)
	}
	return !stack.Allocates(body)
}

func anyTrips(counters []loops.Counter, n tripCount) bool {
	return slices.ContainsFunc(counters, func(c loops.Counter) bool { return trips(c) == n })
}

// BoundValue returns the start, end or step of a [loops.Counter] as a value, and builds a constant if it is a number.
func BoundValue(b mlir.Creator, bound mlir.FoldResult) *mlir.Value {
	if v, ok := bound.(*mlir.Value); ok {
		return v
	}
	return arith.Constant(b, bound.(mlir.Attribute))
}
