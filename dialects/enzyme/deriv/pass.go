package deriv

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/analysis/cost/targets"
	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/enzyme"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/rewrite"
)

// The options of both passes. None changes a derivative's value.
var (
	rematerialize = pass.Bool("rematerialize", true, "make the shadows of a loop's temporary memory afresh in the reverse sweep")
	skipInactive  = pass.Bool("inactive-dynamic", true, "neither count nor reverse a loop with nothing active in it")
	freeInternal  = pass.Bool("free-internal-allocations", true,
		"free the shadows of what the function allocates; off if the memory is used outside")
	minCut     = pass.Bool("mincut", true, "choose between caching and recomputing by a minimum cut; off caches all that is needed")
	explain    = pass.Bool("explain", false, "remark on what is inactive, cached or recomputed, and why")
	machine    = pass.String("target", "x86-64-v3", "the machine whose costs decide between caching and recomputing")
	KernelTape = pass.Int("kernel-tape", autodiff.DefaultKernelTape, "the most bytes of tape that a work-item of a kernel has")

	common = pass.Options{rematerialize, skipInactive, freeInternal, minCut, explain, machine, KernelTape}
)

// Pass is the pass that replaces each request with a call of a new function.
var Pass = PassWith(nil)

// PassWith returns [Pass] with rules for functions by name: an [autodiff.Custom] for
// the forward and the reverse call, an [autodiff.Allocate] for shadows, or any other.
func PassWith(calls map[string]autodiff.Rule) *pass.Pass { return newPass(calls, true) }

// Requests is [Pass] for a module that is to be differentiated further: it leaves
// enzyme.ignore_derivatives in LLVM functions too.
var Requests = newPass(nil, false)

func newPass(calls map[string]autodiff.Rule, last bool) *pass.Pass {
	return &pass.Pass{
		Name:    "enzyme",
		Doc:     "replaces each request for a derivative, an op or a C call, with a call of a new function.",
		Options: common,
		Run: func(r *pass.Run) error {
			options, err := optionsOf(r, calls)
			if err != nil {
				return err
			}
			return inEachTable(r, options, func(a *answerer) error { return a.answerAll(last) })
		},
	}
}

// Batch is the pass that replaces each enzyme.batch, and no other request.
var Batch = &pass.Pass{
	Name: "enzyme-batch",
	Doc:  "replaces each enzyme.batch with a call of a function on whole tensors, or with a loop.",
	Run: func(r *pass.Run) error {
		return inEachTable(r, autodiff.Options{}, func(a *answerer) error {
			a.patterns = []*rewrite.Pattern{a.batchPattern()}
			return a.applyPatterns()
		})
	},
}

func inEachTable(r *pass.Run, options autodiff.Options, answer func(*answerer) error) error {
	if !r.Op.Has(mlir.HasSymbolTable) {
		return r.Op.Errorf("has no symbol table to put new functions in: run the pass on a module")
	}
	var errs []error
	for _, op := range slices.Collect(r.Op.WalkPost()) {
		if op.Has(mlir.HasSymbolTable) {
			a, err := newAnswerer(r, op, options)
			if err == nil {
				err = answer(a)
			}
			errs = append(errs, err)
		}
	}
	return errors.Join(errs...)
}

func optionsOf(r *pass.Run, calls map[string]autodiff.Rule) (autodiff.Options, error) {
	machine, err := targets.Find(machine.Get(r))
	options := autodiff.Options{
		Calls: calls, Machine: machine, NoMinCut: !minCut.Get(r), NoRematerialize: !rematerialize.Get(r),
		CountInactive: !skipInactive.Get(r), KeepAllocations: !freeInternal.Get(r), KernelTape: KernelTape.Get(r),
	}
	if explain.Get(r) {
		options.Explain = r.Report
	}
	return options, err
}

// The options of [Wrap].
var (
	wrapIn      = pass.String("infn", "", "the function to differentiate")
	wrapOut     = pass.String("outfn", "", "the name of the derivative; without one, it takes the function's place")
	wrapArgs    = pass.Strings("argTys", "the activity of each argument")
	wrapResults = pass.Strings("retTys", "the activity of each result")
	wrapMode    = pass.Enum("mode", autodiff.Forward, "the mode", "ForwardMode", "ReverseModeCombined")
)

// Wrap is the pass that differentiates a named function, with no request in the IR.
var Wrap = &pass.Pass{
	Name:    "enzyme-wrap",
	Doc:     "adds the derivative of a named function.",
	Options: append(pass.Options{wrapIn, wrapOut, wrapArgs, wrapResults, wrapMode}, common...),
	On:      "builtin.module",
	Run:     wrap,
}

func wrap(r *pass.Run) error {
	options, err := optionsOf(r, nil)
	if err != nil {
		return err
	}
	a, err := newAnswerer(r, r.Op, options)
	if err != nil {
		return err
	}
	fn, name := a.Symbols.Lookup(wrapIn.Get(r)), wrapOut.Get(r)
	switch {
	case fn == nil:
		return fmt.Errorf("has no function @%s: name one with infn", wrapIn.Get(r))
	case a.Symbols.Lookup(name) != nil:
		return fmt.Errorf("already has a symbol @%s: choose another outfn", name)
	}
	request := autodiff.Request{Mode: wrapMode.Get(r), Name: name}
	if request.Args, err = activities(wrapArgs.Get(r)); err == nil {
		request.Results, err = activities(wrapResults.Get(r))
	}
	if err != nil {
		return err
	}
	d, err := a.derivative(fn, request)
	a.c.DropHints()
	if errors.Is(err, errReported) {
		return errors.Join(a.errs...)
	}
	if err != nil {
		return err
	}
	if name == "" {
		fn.Erase()
		d.Func.SetAttr(mlir.SymbolNameProp, r.Op.Context().StringAttr(wrapIn.Get(r)))
	}
	mlir.SetVisibility(d.Func, mlir.Public)
	if linkage, ok := mlir.As[*llvm.FuncOp](d.Func); ok {
		linkage.Op().SetProp("linkage", nil)
	}
	return nil
}

// activities returns nil, which stands for the usual ones, for an empty list.
func activities(names []string) (list []autodiff.Activity, err error) {
	for _, name := range names {
		value, ok := enzyme.ActivityDef.Lookup(name)
		if !ok {
			var known []string
			for _, c := range enzyme.ActivityDef.Cases {
				known = append(known, c.Name)
			}
			return nil, fmt.Errorf("cannot be differentiated with the activity '%s': choose among %s", name, strings.Join(known, ", "))
		}
		list = append(list, autodiff.Activity(value))
	}
	return list, nil
}
