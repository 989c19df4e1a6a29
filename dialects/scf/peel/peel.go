// Package peel changes how loops of scf go through their rounds. It splits an scf.for in two, so that one of the loops has only
// whole steps or only the first round. It also unrolls one, and makes parallel loops sequential.
package peel

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/affine"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/internal/lists"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/affinemap"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/rewrite"
)

var (
	front       = pass.Bool("peel-front", false, "peel the first round, not the last")
	skipPartial = pass.Bool("skip-partial", true, "leave the loops in a peeled round alone")
)

// Pass calls [Last] or [First] on each scf.for.
var Pass = &pass.Pass{
	Name:    "scf-for-loop-peeling",
	Doc:     "moves the last round of a loop, if its step is partial, into a loop of its own.",
	Options: pass.Options{front, skipPartial},
	Run:     run,
}

// mostCopied bounds the ops that the pass makes, beyond 64 for each that it was given. Each level of loops may double them.
const mostCopied = 1 << 20

func run(run *pass.Run) error {
	r, peel := run.Rewriter(), Last
	if front.Get(run) {
		peel = First
	}
	loops := slices.Collect(mlir.All[*scf.ForOp](run.Op))
	if !skipPartial.Get(run) {
		slices.Reverse(loops) // An outer loop then copies inner ones that are peeled already.
	}
	budget := mostCopied + 64*lists.Count(run.Op.Walk())
	for _, loop := range loops {
		if r.Attempt("scf-peel", loop.Op(), func() { peel(r, loop) }) {
			budget -= lists.Count(loop.Op().Walk())
		}
		if budget < 0 {
			return loop.Op().Errorf("is nested too deeply to peel: the copies exceed the limit of about a million new ops")
		}
	}
	return nil
}

// Last ends the loop after its last whole step, and returns a new loop for the round that may be left. In both it
// simplifies each affine.min of the step and the distance to the end. It returns nil if all steps are whole.
func Last(r *rewrite.Rewriter, loop *scf.ForOp) *scf.ForOp {
	if mlir.IsInt(loop.Step(), 1) || mlir.IsInt(loop.Step(), 0) || hasWholeSteps(loop) {
		return nil
	}
	r.StandAt(loop)
	end := endOf(r, loop)
	span := r.Folded(arith.SubI(r, end, loop.LowerBound()))
	split := r.Folded(arith.SubI(r, end, r.Folded(arith.RemUI(r, span, loop.Step()))))
	r.Point = mlir.After(loop)
	rest := (*scf.ForOp)(r.Clone(loop, nil))
	simplifyMins(r, loop, true)
	simplifyMins(r, rest, false)
	r.ReplaceUsesOfEach(loop.Outputs(), rest.Outputs())
	chain(r, loop, rest, split)
	return rest
}

// First starts the loop at its second round, and returns a new loop for the first. It returns nil if there is no second.
func First(r *rewrite.Rewriter, loop *scf.ForOp) *scf.ForOp {
	if rounds, known := loop.Counters()[0].TripCount(); known && rounds <= 1 {
		return nil
	}
	r.StandAt(loop)
	span := r.Folded(arith.SubI(r, endOf(r, loop), loop.LowerBound()))
	split := r.Folded(arith.AddI(r, loop.LowerBound(), r.Folded(arith.MinUI(r, span, loop.Step()))))
	first := (*scf.ForOp)(r.Clone(loop, nil))
	chain(r, first, loop, split)
	return first
}

// endOf builds the greater of the bounds. Its distance from the lower one is exact as an unsigned number.
func endOf(r *rewrite.Rewriter, loop *scf.ForOp) *mlir.Value {
	if loop.UnsignedCmp() {
		return r.Folded(arith.MaxUI(r, loop.UpperBound(), loop.LowerBound()))
	}
	return r.Folded(arith.MaxSI(r, loop.UpperBound(), loop.LowerBound()))
}

func hasWholeSteps(loop *scf.ForOp) bool {
	start, knownStart := mlir.ConstInt(loop.LowerBound())
	end, knownEnd := mlir.ConstInt(loop.UpperBound())
	step, knownStep := mlir.ConstInt(loop.Step())
	if !knownStart || !knownEnd || !knownStep {
		return false
	}
	// A loop of one round is partial as a whole, and gains nothing.
	rounds, known := loop.Counters()[0].TripCount()
	return known && rounds <= 1 || end.Sub(start).Uint64()%max(step.Uint64(), 1) == 0
}

// chain makes second go on where first stops.
func chain(r *rewrite.Rewriter, first, second *scf.ForOp, split *mlir.Value) {
	const lowerBound, upperBound, inits = 0, 1, 3
	r.SetOperand(first, upperBound, split)
	r.SetOperand(second, lowerBound, split)
	r.Modify(second, func() { second.Op().SetOperandGroup(inits, first.Outputs()...) })
}

// simplifyMins replaces each least of the step and the distance to the end, in a loop whose steps are all whole or all partial.
func simplifyMins(r *rewrite.Rewriter, loop *scf.ForOp, whole bool) {
	if loop.UnsignedCmp() || loop.Step().Type() != mlir.Type(mlir.Index) {
		return
	}
	distance := affine.Dims(loop.UpperBound(), loop.Counter())
	distance.Map.Results = []affinemap.Expr{affinemap.Dim(0).Sub(affinemap.Dim(1))}
	for _, user := range slices.Collect(loop.Counter().Users()) {
		if user.Erased() || user.Def() != affine.MinDef {
			continue
		}
		choices := affine.Applied{Map: user.Prop("map").(*mlir.AffineMapAttr).Map(), Operands: user.Operands()}
		if len(choices.Map.Results) != 2 || !hasResult(choices, affine.Dims(loop.Step())) || !hasResult(choices, distance) {
			continue
		}
		r.StandAt(user)
		if whole {
			r.Replace(user, loop.Step())
		} else {
			r.Replace(user, arith.SubI(r, loop.UpperBound(), loop.Counter()))
		}
	}
}

// hasResult reports whether a result of a is the one result of wanted, which has no symbols.
func hasResult(a, wanted affine.Applied) bool {
	n := len(wanted.Operands)
	dims := affinemap.Identity(n + a.Map.Dims).Results[n:]
	difference := affine.Applied{
		Map:      a.Map.Substitute(dims, nil, n+a.Map.Dims, a.Map.Symbols),
		Operands: slices.Concat(wanted.Operands, a.Operands),
	}
	results := make([]affinemap.Expr, len(a.Map.Results))
	for i, e := range difference.Map.Results {
		results[i] = e.Sub(wanted.Map.Results[0])
	}
	difference.Map.Results = results
	return slices.ContainsFunc(difference.Composed().Map.Results, func(e affinemap.Expr) bool { return e.IsConst(0) })
}
