package deriv

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/enzyme"
	"github.com/gomlir/gomlir/dialects/enzyme/deriv/internal/convention"
	"github.com/gomlir/gomlir/dialects/internal/derivbuild"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/rewrite"
)

// An answerer replaces the requests in one module. It does those of a function before
// it differentiates that function, so that derivatives nest.
type answerer struct {
	*autodiff.Module
	run      *pass.Run
	options  autodiff.Options
	patterns []*rewrite.Pattern
	c        *convention.Calls
	// answered holds the symbols whose requests are replaced, or are being replaced.
	answered map[*mlir.Op]bool
	made     map[derivativeKey]*autodiff.Derivative
	// elementwise and batches remember which functions can work on whole tensors, and the copies that do.
	elementwise map[*mlir.Op]bool
	batches     map[derivativeKey]string
	errs        []error
}

type derivativeKey struct {
	fn      *mlir.Op
	request string
}

func newAnswerer(r *pass.Run, table *mlir.Op, options autodiff.Options) (*answerer, error) {
	a := &answerer{
		run: r, options: options, answered: map[*mlir.Op]bool{}, made: map[derivativeKey]*autodiff.Derivative{},
		elementwise: map[*mlir.Op]bool{}, batches: map[derivativeKey]string{},
	}
	var err error
	if a.Module, err = autodiff.NewModule(table); err != nil {
		return nil, err
	}
	a.c = convention.New(a.Module, a.derivativeFor)
	a.patterns = []*rewrite.Pattern{
		a.pattern("enzyme-autodiff", a.answerCall, enzyme.AutoDiffDef, enzyme.FwdDiffDef),
		a.pattern("enzyme-autodiff-region", a.answerRegion, enzyme.AutoDiffRegionDef, enzyme.FwdDiffRegionDef),
		a.pattern("enzyme-jacobian", a.answerJacobian, enzyme.JacobianDef),
		a.pattern("enzyme-split", a.answerSplit, enzyme.SplitPrimalDef),
		a.pattern("enzyme-split-reverse", refuseReverse, enzyme.SplitReverseDef),
		a.batchPattern(),
		a.pattern("enzyme-access", lowerAccess, accesses...),
		a.pattern("enzyme-lanes", lowerLanes, enzyme.BroadcastDef, enzyme.ConcatDef, enzyme.ExtractDef),
		a.pattern("enzyme-c-call", a.c.Answer, llvm.CallDef, llvm.InvokeDef),
	}
	return a, nil
}

func (a *answerer) batchPattern() *rewrite.Pattern {
	return a.pattern("enzyme-batch", a.answerBatch, enzyme.BatchDef)
}

// errReported stands for a failure whose diagnostics have been recorded already.
var errReported = errors.New("reported")

func (a *answerer) pattern(name string, answer func(*rewrite.Rewriter, *mlir.Op) error, defs ...*mlir.OpDef) *rewrite.Pattern {
	return rewrite.On(name, func(r *rewrite.Rewriter, op *mlir.Op) {
		err := a.checkCallee(op)
		if err == nil {
			err = answer(r, op)
		}
		if err != nil {
			r.Decline("it cannot be differentiated")
			if !errors.Is(err, errReported) {
				a.errs = append(a.errs, mlir.DiagnosticsOf(err, op))
			}
		}
	}).For(defs...)
}

func (a *answerer) answerAll(last bool) error {
	if err := a.c.Check(); err != nil {
		return err
	}
	if err := a.applyPatterns(); err != nil {
		return err
	}
	if last {
		a.dropGuides()
	}
	return a.c.Finish(last)
}

func (a *answerer) applyPatterns() error {
	for _, op := range slices.Collect(a.Symbols.Op().Region(0).Ops()) {
		a.answerIn(op)
	}
	return errors.Join(a.errs...)
}

// dropGuides removes what only guides differentiation, and no later pass expects.
func (a *answerer) dropGuides() {
	for op := range a.Symbols.Op().Region(0).Ops() {
		switch {
		case mlir.Is[*enzyme.RuleOp](op):
			op.Erase()
		case mlir.Is[*llvm.FuncOp](op):
			derivbuild.KeepDerivatives(op)
		case op.Attr(enzyme.CustomRule) != nil:
			op.SetAttr(enzyme.CustomRule, nil)
		}
	}
}

// answerIn replaces the requests in a symbol, innermost first.
func (a *answerer) answerIn(symbol *mlir.Op) {
	if a.answered[symbol] || symbol.Has(mlir.HasSymbolTable) {
		return
	}
	a.answered[symbol] = true
	r := rewrite.NewRewriter(symbol.Context())
	r.Watch(a.run.Watcher())
	for _, op := range slices.Collect(symbol.WalkPost()) {
		a.run.Poll()
		for _, p := range a.patterns {
			if !op.Erased() && p.AppliesTo(op.Info()) && (!mlir.Is[mlir.Call](op) || convention.Knows(op)) {
				r.Try(p, op)
			}
		}
	}
}

// answerReachable replaces the requests in all that fn refers to. It returns one that cannot be, as it is being answered.
func (a *answerer) answerReachable(fn *mlir.Op) (pending *mlir.Op) {
	seen := map[*mlir.Op]bool{fn: true}
	for queue := []*mlir.Op{fn}; len(queue) > 0; queue = queue[1:] {
		if queue[0].Def() == nil { // a function that is kept as text refers to every symbol, and has no derivative
			continue
		}
		a.answerIn(queue[0])
		for op := range queue[0].Walk() {
			if isRequest(op) {
				return op
			}
			for ref := range mlir.SymbolRefs(op) {
				if next := a.Symbols.Lookup(ref.Root()); next != nil && !seen[next] {
					seen[next], queue = true, append(queue, next)
				}
			}
		}
	}
	return nil
}

func isRequest(op *mlir.Op) bool {
	return convention.IsRequest(op) || slices.Contains([]*mlir.OpDef{
		enzyme.AutoDiffDef, enzyme.FwdDiffDef, enzyme.JacobianDef, enzyme.AutoDiffRegionDef, enzyme.FwdDiffRegionDef,
		enzyme.SplitPrimalDef, enzyme.SplitReverseDef,
	}, op.Def())
}

// derivative makes a function's derivative, once for each request.
func (a *answerer) derivative(fn *mlir.Op, r autodiff.Request) (*autodiff.Derivative, error) {
	switches := []bool{r.StrongZero, r.AtomicAdd, r.RuntimeActivity, r.Kernel, r.NoMinCut, r.NoRematerialize}
	key := derivativeKey{fn, fmt.Sprintf("%d %d %d %d %t", r.Mode, r.Args, r.Results, r.Width, switches)}
	if r.Mode != autodiff.Split { // two sweeps share a derivative, though only one of them may see the types
		key.request += fmt.Sprint(r.Pointees, r.Extents)
	}
	if d, ok := a.made[key]; ok && d == nil {
		return nil, errReported
	} else if ok {
		return d, nil
	}

	if pending := a.answerReachable(fn); pending != nil && len(a.errs) > 0 {
		return nil, errors.Join(errReported, errors.Join(a.errs...))
	} else if pending != nil {
		return nil, mlir.Errorf(pending.Loc(),
			"this request is inside the function that it differentiates, so its derivative would never end")
	}
	own := r.Options
	r.Options = a.options
	r.NoMinCut, r.NoRematerialize = r.NoMinCut || own.NoMinCut, r.NoRematerialize || own.NoRematerialize
	d, err := a.Differentiate(fn, r)
	a.made[key] = d
	return d, err
}

// derivativeFor is derivative for the request at an op.
func (a *answerer) derivativeFor(at, fn *mlir.Op, r autodiff.Request) (*autodiff.Derivative, error) {
	r.Kernel, r.AtomicAdd = a.InKernel(at), r.AtomicAdd || a.InTeam(at)
	d, err := a.derivative(fn, r)
	if err != nil {
		return nil, noteRequest(err, at)
	}
	return d, nil
}

// noteRequest adds to each diagnostic where the derivative was asked for.
func noteRequest(err error, op *mlir.Op) error {
	if errors.Is(err, errReported) {
		return err
	}
	all := mlir.DiagnosticsOf(err, op)
	for _, d := range all {
		if d.Loc != op.Loc() {
			_ = d.Notef(op.Loc(), "the derivative is asked for here")
		}
	}
	return all
}
