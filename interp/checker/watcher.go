package checker

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
	"github.com/gomlir/gomlir/verify"
)

// A Watcher runs a function after each rewrite in it, and stops the driver at the first that changes what
// it does. Where the code cannot be run in between, as in a conversion, it checks several rewrites at once.
type Watcher struct {
	Config

	functions map[*mlir.Op]*function
	// all has the functions of every driver so far, in order.
	all     []*function
	current *function
	free    latitude
	made    map[*mlir.Op]bool
	count   int
	checked int
	guilty  error
}

// A function is the state of one function under a driver.
type function struct {
	baseline *baseline
	loc      mlir.Location
	name     string
	params   []mlir.Type
	// pending has the rules that have applied since the baseline, and free their latitude.
	pending []string
	free    latitude
	// skipped counts the rewrites that will never be checked, and why says what last stood in the way.
	skipped int
	why     error
}

// inputsPerFunction is the number of calls that a rewrite is checked by.
const inputsPerFunction = 256

// Hear records a function before its first rewrite, and checks it after each.
func (w *Watcher) Hear(e rewrite.Event) {
	switch e.Kind {
	case rewrite.Started:
		for _, f := range w.functions {
			f.baseline = nil // Only its counts are still needed.
		}
		w.functions = nil
	case rewrite.Trying:
		w.current, w.free = w.functionAt(e.Op), latitude{}
		clear(w.made)
		w.addFlags(e.Op)
	case rewrite.Inserted:
		w.made[e.Op] = true
	case rewrite.Erasing:
		if !w.made[e.Op] {
			w.free.add(e.Op)
		}
	case rewrite.Applied:
		w.count++
		w.check(e)
	}
}

func (w *Watcher) addFlags(op *mlir.Op) {
	w.free.add(op)
	for _, v := range op.Operands() {
		if v.Op() != nil {
			w.free.add(v.Op())
		}
	}
}

// Allow returns an error with a counterexample if the last rewrite was wrong.
func (w *Watcher) Allow(rewrite.Event) error {
	err := w.guilty
	w.guilty = nil
	return err
}

func (w *Watcher) functionAt(op *mlir.Op) *function {
	owner := op
	for !mlir.Is[mlir.Function](owner) && owner.Parent() != nil {
		owner = owner.Parent()
	}
	if w.functions == nil {
		w.functions, w.made = map[*mlir.Op]*function{}, map[*mlir.Op]bool{}
	}
	f := w.functions[owner]
	if f == nil {
		f = &function{loc: owner.Loc(), name: "'" + owner.Name() + "'", why: errors.New("they are outside any function")}
		if fn, ok := mlir.As[mlir.Function](owner); ok {
			name, _ := mlir.SymbolNameOf(fn)
			f.name = op.Context().SymbolRefAttr(name).String()
			f.why = w.record(f, fn)
		}
		w.functions[owner], w.all = f, append(w.all, f)
	}
	return f
}

func (w *Watcher) record(f *function, fn mlir.Function) error {
	if fn.Op().Region(0).Empty() {
		return errors.New("it has no body")
	}
	if err := invalid(fn); err != nil {
		return err
	}
	b := &baseline{Config: w.Config, fn: fn}
	f.params, _ = fn.Signature()
	for i := range f.params {
		b.names = append(b.names, fmt.Sprintf("%%arg%d", i))
	}
	var constants []mlir.Attribute
	for op := range fn.Op().Walk() {
		if c := mlir.ConstantOf(mlir.First(op.Results())); c != nil && len(constants) < 64 && !slices.Contains(constants, c) {
			constants = append(constants, c)
		}
	}
	// Attributes may promise that memory is not shared.
	inputs, _, err := newSource(w.Seed, constants...).inputs(f.params, inputsPerFunction, fn.Op().Attr(mlir.ArgAttrsProp) != nil)
	if err == nil {
		err = b.record(inputs)
	}
	if err == nil {
		f.baseline = b
	}
	return err
}

func invalid(fn mlir.Function) error {
	if faults := mlir.DiagnosticsOf(verify.Op(fn), nil); len(faults) > 0 {
		return errors.New("it is invalid: " + faults[0].Message)
	}
	return nil
}

func (w *Watcher) check(e rewrite.Event) {
	f := w.current
	if f.baseline != nil {
		if fn := f.baseline.fn; fn.Op().Erased() || fn.Op().Region(0).Empty() || !mlir.HaveTypes(fn.Op().Region(0).Args(), f.params) {
			f.baseline, f.why = nil, errors.New("it was replaced, or its signature changed")
		}
	}
	if f.baseline == nil {
		f.skipped++
		return
	}
	f.pending = append(f.pending, e.Rule)
	f.free = latitude{f.free.zeroSign || w.free.zeroSign, f.free.rounding || w.free.rounding}
	var found *counterexample
	if f.why = invalid(f.baseline.fn); f.why == nil {
		found, f.why = f.baseline.compare(f.free)
	}
	switch {
	case f.why != nil:
		f.why = fmt.Errorf("after '%s', %w", f.pending[0], f.why)
		return
	case found == nil:
		w.checked += len(f.pending)
	case len(f.pending) == 1:
		w.guilty = mlir.Errorf(e.Op.Loc(), "rewrite #%d, '%s' on '%s', changes what %s does: %s", w.count, e.Rule, e.Op.Name(), f.name, found)
	default:
		slices.Sort(f.pending)
		w.guilty = mlir.Errorf(e.Op.Loc(), "one of the rewrites up to #%d (%s) changes what %s does: %s",
			w.count, strings.Join(slices.Compact(f.pending), ", "), f.name, found)
	}
	f.pending, f.free = nil, latitude{}
}

// Counts returns how many rewrites have passed, and how many there were.
func (w *Watcher) Counts() (passed, all int) { return w.checked, w.count }

// Unchecked returns a warning for each function with rewrites that could not be checked.
func (w *Watcher) Unchecked() (warnings mlir.Diagnostics) {
	for _, f := range w.all {
		if n := f.skipped + len(f.pending); n > 0 {
			message := fmt.Sprintf("cannot check %d of the rewrites in %s: %v", n, f.name, f.why)
			warnings = append(warnings, &mlir.Diagnostic{Severity: mlir.Warning, Loc: f.loc, Message: message})
		}
	}
	return warnings
}
