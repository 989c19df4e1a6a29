package deriv

import (
	"errors"
	"slices"

	"github.com/gomlir/gomlir/dialects/enzyme"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// answerSplit replaces the request for a forward sweep, and the one for the reverse sweep that takes its tape.
func (a *answerer) answerSplit(r *rewrite.Rewriter, op *mlir.Op) error {
	fn, request, last := a.callee(op), enzyme.RequestOf(op), len(op.Results())-1
	use := op.Result(last).OnlyUse()
	if use == nil || use.User().Def() != enzyme.SplitReverseDef || use.User().Block() != op.Block() {
		return errors.New("must give its tape to exactly one enzyme.autodiff_split_mode.reverse, in the same block")
	}
	reverse := use.User()
	other := enzyme.RequestOf(reverse)
	if a.callee(reverse) != fn || !slices.Equal(request.Args, other.Args) || !slices.Equal(request.Results, other.Results) {
		return errors.New("gives its tape to the reverse sweep of another function, or with other activities")
	}
	holder, ok := mlir.Enclosing[mlir.Function](op)
	if !ok || a.Target(holder) != a.Target(fn) {
		return errors.New("must be in the same kind of function as the one that it differentiates")
	}
	d, err := a.derivativeFor(op, fn, request)
	if err != nil {
		return err
	}
	target, lanes := a.Target(fn), laneSet{Builder: r.Builder, width: request.Width}
	var stacks []*mlir.Value
	for _, t := range d.Tape {
		stacks = append(stacks, target.Stack(r.At(mlir.AtStart(op.ParentRegion().Entry())), t))
	}
	results, derivatives := outputsOf(fn, request)
	args := lanes.splitInputs(request, op.Operands())
	values := target.Call(r.Builder, d.Func, append(args, stacks...), results.types(request.Width))
	values = lanes.joinOutputs(results, values, op.Results())

	// A wide shadow is copied for each lane, so the seeds that are put in it between the sweeps must follow.
	r.Point, r.Loc = mlir.Before(reverse), reverse.Loc()
	lanes.copyAgain()
	var seeds []*mlir.Value
	for _, seed := range reverse.Operands()[:use.Index()] {
		seeds = append(seeds, lanes.split(seed)...)
	}
	adjoints := target.Call(r.Builder, d.Backward, append(seeds, stacks...), derivatives.types(request.Width))
	lanes.copyBack()
	r.Replace(reverse, lanes.joinOutputs(derivatives, adjoints, reverse.Results())...)
	r.ReplaceUsesOfEach(op.Results()[:last], values)
	r.Erase(op)
	return nil
}

// refuseReverse meets only the reverse sweeps that answerSplit has not replaced.
func refuseReverse(_ *rewrite.Rewriter, op *mlir.Op) error {
	if mlir.Is[*enzyme.SplitPrimalOp](op.Operand(len(op.Operands()) - 1)) {
		return errReported
	}
	return errors.New("must take its tape straight from an enzyme.autodiff_split_mode.primal")
}
