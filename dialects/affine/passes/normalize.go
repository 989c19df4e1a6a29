package passes

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/affine"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/affinemap"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/rewrite"
)

var promoteSingle = pass.Bool("promote-single-iter", false, "replace an affine.for of one round with its body")

// Normalize is the pass that makes affine.for and affine.parallel count from 0 by 1.
var Normalize = &pass.Pass{
	Name:    "affine-loop-normalize",
	Doc:     "makes affine loops count from 0 in steps of 1.",
	Options: pass.Options{promoteSingle},
	Run: func(run *pass.Run) error {
		r := run.Rewriter()
		for _, op := range slices.Collect(run.Op.WalkPost()) {
			switch loop := op.View().(type) {
			case *affine.ForOp:
				r.Attempt("affine-normalize", op, func() {
					if promoteSingle.Get(run) {
						promote(r, loop)
					}
					if !op.Erased() {
						normalize(r, loop)
					}
				})
			case *affine.ParallelOp:
				r.Attempt("affine-normalize", op, func() { normalizeParallel(r, loop) })
			}
		}
		return nil
	},
}

func isNormal(each affine.Range) bool {
	start, ok := constantOf(each.Lower)
	return ok && start == 0 && each.Step == 1
}

// normalized returns the first value of a range and the number of its values, which is the least result of rounds.
// It builds what they need where r stands.
func normalized(r *rewrite.Rewriter, counter *mlir.Value, each affine.Range) (start, rounds affine.Applied, ok bool) {
	if isNormal(each) || each.Step <= 0 || each.Step > mostStep || !suitsIndex(counter, each.Lower, each.Upper, each.Step) {
		return start, rounds, false
	}
	start, span := each.Lower, minus(each.Upper, each.Lower)
	if !isSingle(start) || !fits(span) {
		if !areSymbols(each.Lower, each.Upper) {
			return start, rounds, false
		}
		start, span = clamped(r, each.Lower, each.Upper)
	}
	return start, combined(span, affine.Const(each.Step), affinemap.Expr.CeilDiv), true
}

func normalize(r *rewrite.Rewriter, loop *affine.ForOp) {
	r.StandAt(loop)
	if start, rounds, ok := normalized(r, loop.Counter(), affine.Range{Lower: loop.Lower(), Upper: loop.Upper(), Step: loop.Step()}); ok {
		rebase(r, bodyOf(loop), loop.Counter(), plus(start, times(affine.Dims(loop.Counter()), loop.Step())))
		setRange(r, loop, affine.Const(0), rounds, 1)
	}
}

func normalizeParallel(r *rewrite.Rewriter, loop *affine.ParallelOp) {
	ranges, body, changed := loop.Ranges(), loop.Body().Entry(), false
	for i, each := range ranges {
		r.StandAt(loop)
		if start, rounds, ok := normalized(r, body.Arg(i), each); ok {
			rebase(r, body, body.Arg(i), plus(start, times(affine.Dims(body.Arg(i)), each.Step)))
			ranges[i], changed = affine.Range{Lower: affine.Const(0), Upper: rounds, Step: 1}, true
		}
	}
	if changed {
		r.StandAt(loop)
		r.ReplaceWithOp(loop, parallelFrom(r, body, ranges, loop.Reductions(), mlir.TypesOf(loop.Results())))
	}
}
