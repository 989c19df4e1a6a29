package passes

import (
	"errors"
	"slices"

	"github.com/gomlir/gomlir/dialects/affine"
	"github.com/gomlir/gomlir/dialects/internal/stack"
	"github.com/gomlir/gomlir/internal/lists"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/affinemap"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/rewrite"
)

// fully is the factor that asks for a copy of the body for each round.
const fully = -1

var (
	unrollFactor  = count("unroll-factor", 4, fully, "the copies of the body in a round, or -1 for all of a constant number of rounds")
	upToFactor    = pass.Bool("unroll-up-to-factor", false, "fully unroll a loop with fewer rounds than the factor")
	unrollRepeats = count("unroll-num-reps", 1, 0, "how often to unroll the loops that are innermost by then")
	fullThreshold = count("unroll-full-threshold", 0, 0, "with a factor of -1, unroll each loop of at most so many rounds, unless it is 0")
	cleanupUnroll = pass.Bool("cleanup-unroll", false, "fully unroll the loop for the rounds that are left, if their number is constant")
)

// Unroll is the pass that repeats the body of each innermost affine.for.
var Unroll = &pass.Pass{
	Name:    "affine-loop-unroll",
	Doc:     "repeats the bodies of innermost affine loops.",
	Options: pass.Options{unrollFactor, upToFactor, unrollRepeats, fullThreshold, cleanupUnroll},
	Run:     runUnroll,
}

// mostCopied bounds the ops that one run of the pass makes, beyond 64 for each that it was given.
const mostCopied = 1 << 20

type unroller struct {
	*rewrite.Rewriter
	// upTo and cleanup are the options that ask for short loops to be unrolled fully.
	upTo, cleanup bool
	// budget is the number of ops that may still be copied.
	budget int64
	err    error
}

func runUnroll(run *pass.Run) error {
	factor, threshold := int64(unrollFactor.Get(run)), int64(fullThreshold.Get(run))
	if factor == 0 {
		return errors.New("unroll-factor must be positive, or -1")
	}
	u := &unroller{Rewriter: run.Rewriter(), budget: mostCopied + 64*int64(lists.Count(run.Op.Walk()))}
	u.upTo, u.cleanup = upToFactor.Get(run), cleanupUnroll.Get(run)
	if factor == fully && threshold > 0 {
		for _, loop := range slices.Backward(loopsIn(run.Op)) {
			if n, known := tripCount(loop); known && n <= threshold {
				u.Attempt("affine-unroll", loop.Op(), func() { u.unrollFully(loop) })
			}
		}
		return u.err
	}
	for repeat, changed := 0, true; repeat < unrollRepeats.Get(run) && changed; repeat++ {
		changed = false
		for _, loop := range innermostIn(run.Op) {
			changed = u.Attempt("affine-unroll", loop.Op(), func() { u.unroll(loop, factor) }) || changed
		}
	}
	return u.err
}

// UnrollBy repeats the body of one loop, or of a loop with fewer rounds than the factor makes a copy for each.
func UnrollBy(r *rewrite.Rewriter, loop *affine.ForOp, factor int64) error {
	u := &unroller{Rewriter: r, upTo: true, budget: mostCopied}
	u.unroll(loop, factor)
	return u.err
}

func innermostIn(op *mlir.Op) (innermost []*affine.ForOp) {
	all := loopsIn(op)
	for i, loop := range all {
		if i+1 == len(all) || !loop.Op().Contains(all[i+1].Op()) {
			innermost = append(innermost, loop)
		}
	}
	return innermost
}

// afford takes the copies of a loop from the budget, or notes an error.
func (u *unroller) afford(loop *affine.ForOp, copies int64) bool {
	size := int64(lists.Count(loop.Op().Walk()))
	if u.err == nil && copies > u.budget/size {
		u.err = loop.Op().Errorf("is too large to unroll: %d copies of its body exceed the limit of about a million new ops", copies)
	}
	if u.err == nil {
		u.budget -= copies * size
	}
	return u.err == nil
}

func (u *unroller) unroll(loop *affine.ForOp, factor int64) {
	switch n, known := tripCount(loop); {
	case factor == fully, known && n < factor && (u.upTo || u.cleanup):
		u.unrollFully(loop)
	case factor == 1:
		promote(u.Rewriter, loop)
	case known && n < factor, bodyOf(loop).First() == bodyOf(loop).Last(), !scalable(loop, factor):
	case known && n%factor == 0:
		if u.afford(loop, factor) {
			u.repeatBody(loop, factor)
		}
	case u.afford(loop, factor):
		u.unrollWithRest(loop, factor)
	}
}

// unrollWithRest leaves the rounds that do not fill an unrolled one to a second loop.
func (u *unroller) unrollWithRest(loop *affine.ForOp, factor int64) {
	start, span, ok := extentOf(u.Rewriter, loop)
	if !ok {
		u.Decline("the number of its rounds cannot be computed")
		return
	}
	stride := loop.Step() * factor
	split := plus(start, times(combined(span, affine.Const(stride), affinemap.Expr.FloorDiv), stride))
	u.Point = mlir.After(loop)
	rest := (*affine.ForOp)(u.Clone(loop, nil))
	u.ReplaceUsesOfEach(loop.Results(), rest.Results())
	u.Modify(rest, func() { rest.Op().SetOperandGroup(2, loop.Results()...) })
	setRange(u.Rewriter, rest, split, rest.Upper(), rest.Step())
	setRange(u.Rewriter, loop, start, split, loop.Step())
	u.repeatBody(loop, factor)
	if u.cleanup {
		u.unrollFully(rest)
	} else {
		promote(u.Rewriter, rest)
	}
}

// repeatBody makes one round do the work of several. Their number must divide that of all.
func (u *unroller) repeatBody(loop *affine.ForOp, factor int64) {
	yield := bodyOf(loop).Last()
	ops, carried := opsOf(loop), slices.Clone(yield.Operands())
	u.StandAt(yield)
	for i := int64(1); i < factor; i++ {
		carried = u.copyRound(loop, ops, affine.Dims(loop.Counter()), i, carried)
	}
	u.Modify(yield, func() { yield.SetOperands(carried...) })
	setRange(u.Rewriter, loop, loop.Lower(), loop.Upper(), loop.Step()*factor)
	promote(u.Rewriter, loop)
}

func (u *unroller) unrollFully(loop *affine.ForOp) {
	n, known := tripCount(loop)
	if !known || stack.Allocates(loop.Body()) || !u.afford(loop, n) {
		return
	}
	ops, carried := opsOf(loop), slices.Clone(loop.Inits())
	u.StandAt(loop)
	for i := range n {
		carried = u.copyRound(loop, ops, loop.Lower(), i, carried)
	}
	u.Replace(loop, carried...)
}

// opsOf returns the ops of a loop's body, but for the terminator.
func opsOf(loop *affine.ForOp) []*mlir.Op {
	ops := slices.Collect(bodyOf(loop).Ops())
	return ops[:len(ops)-1]
}

// copyRound builds the round that comes a number of steps after the one at start, and returns what it yields.
func (u *unroller) copyRound(loop *affine.ForOp, ops []*mlir.Op, start affine.Applied, steps int64, carried []*mlir.Value) []*mlir.Value {
	var copies mlir.Mapping
	if !loop.Counter().Unused() {
		copies.Set(loop.Counter(), valueOf(u, plus(start, affine.Const(steps*loop.Step()))))
	}
	copies.SetAll(loop.Carried(), carried)
	for _, op := range ops {
		u.Clone(op, &copies)
	}
	return copies.Values(bodyOf(loop).Last().Operands())
}
