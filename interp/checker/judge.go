package checker

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/prove"
	"github.com/gomlir/gomlir/verify"
)

// A status says how well new code is known to refine the old. A greater one is better.
type status uint8

const (
	refuted status = iota
	unchecked
	tested
	proved
)

// A finding is the result of comparing code.
type finding struct {
	status status
	// why says what left the code unchecked, or describes the counterexample.
	why error
	// numbers are those of the counterexample, and subtle says that runs had missed it.
	numbers []mlir.Attribute
	subtle  bool
	// guessed says that the old code leaves values open.
	guessed bool
}

func cannot(why error) finding { return finding{status: unchecked, why: why} }

// and returns the worse of two findings.
func (f finding) and(other finding) finding {
	if other.status < f.status {
		return other
	}
	return f
}

// A trial asks whether one function refines another.
type trial struct {
	before, after mlir.Function
	free          latitude
	// sites must be reached for runs to count, and hints are numbers that are worth trying.
	sites *sites
	hints []mlir.Attribute
	// closed says that the arguments alone decide what the functions do.
	closed bool
	// noProof leaves the prover out.
	noProof bool
	runs    int
}

// A judge holds trials, and remembers those of windows by their shape.
type judge struct {
	Config
	ir    *mlir.Context
	ctx   context.Context
	known map[string]finding
	// timeouts counts those of the prover, by the kinds of ops in the question.
	timeouts map[string]int
}

const (
	// trialRuns is the number of inputs that code is tested on, and probeRuns that for the traits of one op.
	trialRuns = 256
	probeRuns = 48
)

// An unreachedError says that runs agreed, but none got to an op.
type unreachedError struct{ op string }

func (e unreachedError) Error() string { return "no input that was tried reaches " + e.op }

func unreached(op *mlir.Op) error {
	if at, ok := op.Loc().Position(); ok {
		return unreachedError{fmt.Sprintf("the '%s' in line %d", op.Name(), at.Line)}
	}
	return unreachedError{"a '" + op.Name() + "'"}
}

// window compares the sides of a window. A probe only runs them, and on few inputs.
func (j *judge) window(w *window, probe bool) finding {
	if w.size > mostWindowOps {
		return cannot(errWide)
	}
	before, after := w.shape(&w.before), w.shape(&w.after)
	if bytes.Equal(before, after) && !w.hasSymbols {
		return finding{status: proved}
	}
	key := fmt.Appendf(appendTypes(slices.Concat(before, after), w.params), "%t%v", probe, w.free)
	for table := range w.layouts() {
		key = appendAttr(key, mlir.OrNil(table.Attrs()))
	}
	if f, ok := j.known[string(key)]; ok {
		return f
	}
	f := j.newWindow(w, probe)
	if !w.hasSymbols && len(w.sites) == 0 || f.status == proved && !w.hasSymbols {
		j.known[string(key)] = f
	}
	return f
}

func (j *judge) newWindow(w *window, probe bool) finding {
	if w.root.Context().Dialect(Dialect.Name) == nil {
		return cannot(errors.New("the context lacks checker.Dialect"))
	}
	t := trial{free: w.free, sites: new(sites), closed: !w.hasSymbols, noProof: probe, runs: trialRuns}
	if probe {
		t.runs = probeRuns
	}
	var oldErr, newErr error
	t.before, oldErr = w.function(&w.before, nil)
	t.after, newErr = w.function(&w.after, t.sites)
	if err := cmp.Or(oldErr, newErr); err != nil {
		return cannot(err)
	}
	return j.try(t)
}

// try runs both functions, and then asks the prover unless that has settled it. Running comes first because it is
// quick, and because it shows what an op really does where that is not what its opcode says.
func (j *judge) try(t trial) finding {
	if err := cmp.Or(invalid(t.before), invalid(t.after)); err != nil {
		return cannot(err)
	}
	params, results := t.before.Signature()
	newParams, newResults := t.after.Signature()
	holdsTheSame := func(a, b mlir.Type) bool { return withoutIndex(t.before, a) == withoutIndex(t.after, b) }
	if !slices.EqualFunc(params, newParams, holdsTheSame) || !slices.EqualFunc(results, newResults, holdsTheSame) {
		return cannot(errors.New("its signature has changed"))
	}
	exact := t
	exact.free = latitude{}
	f := j.run(exact)
	if f.status == refuted && t.free != (latitude{}) {
		t.sites.forget()
		f = j.run(t)
	}
	if t.noProof || !slices.Equal(params, newParams) || !slices.Equal(results, newResults) {
		return f
	}
	return j.prove(t, f)
}

// withoutIndex returns t with the integer that an index is in fn. The interpreter's values of one serve for the other.
func withoutIndex(fn mlir.Function, t mlir.Type) mlir.Type {
	if mlir.ElemType(t) != mlir.Type(mlir.Index) {
		return t
	}
	ctx := fn.Op().Context()
	return ctx.WithElem(t, ctx.IntType(min(mlir.IndexWidthAt(fn), mlir.IndexWidth)))
}

func invalid(fn mlir.Function) error {
	if fn.Op().Region(0).Empty() {
		return errors.New("it has no body")
	}
	if faults := mlir.DiagnosticsOf(verify.Op(fn), nil); len(faults) > 0 {
		return errors.New("it is invalid: " + faults[0].Message)
	}
	return nil
}

func (j *judge) baselineOf(fn mlir.Function) *baseline {
	b := &baseline{Config: j.Config, fn: fn}
	params, _ := fn.Signature()
	for i := range params {
		b.names = append(b.names, fmt.Sprintf("%%arg%d", i))
	}
	return b
}

func (j *judge) run(t trial) finding {
	b := j.baselineOf(t.before)
	declared, _ := t.before.Signature()
	var params []mlir.Type
	for _, param := range declared {
		params = append(params, withoutIndex(t.before, param))
	}
	hints := appendConstants(appendConstants(slices.Clone(t.hints), t.before), t.after)
	// Attributes may promise that memory is not shared.
	inputs, all, err := newSource(j.Seed, hints...).inputs(params, t.runs, t.before.Op().Attr(mlir.ArgAttrsProp) != nil)
	if err != nil {
		return cannot(err)
	}
	err = b.record(slices.DeleteFunc(inputs, func(in input) bool { return in.mayBreakPromise(t.before) }))
	if err == nil {
		b.fn, b.sites = t.after, t.sites
		var found *counterexample
		if found, err = b.compare(t.free); found != nil {
			return finding{status: refuted, why: errors.New(found.String()), numbers: found.input.numbers(t.before), guessed: b.guessed}
		}
	}
	exhausted := all && t.closed && t.before.Op().Attr(mlir.ArgAttrsProp) == nil && !b.skipped && !b.guessed && t.free == latitude{}
	// No run has an undef argument.
	exhausted = exhausted && len(prove.Query{Before: t.before}.UndefArgs()) == 0
	switch missed := t.sites.missed(); {
	case exhausted && err == nil:
		return finding{status: proved}
	case err != nil:
		return finding{status: unchecked, why: err, guessed: b.guessed}
	case missed != nil:
		return cannot(unreached(missed))
	case !slices.ContainsFunc(b.inputs, t.free.compares):
		return cannot(errors.New("no input that was tried is tame enough to compare its fast-math results"))
	}
	return finding{status: tested, guessed: b.guessed}
}

func appendConstants(constants []mlir.Attribute, fn mlir.Function) []mlir.Attribute {
	const most = 64
	for op := range fn.Op().Walk() {
		if c := mlir.ConstantOf(mlir.First(op.Results())); c != nil && len(constants) < most && !slices.Contains(constants, c) {
			constants = append(constants, c)
		}
	}
	return constants
}

// mayBreakPromise reports whether an argument with attributes, which may rule that out, is poison.
func (in input) mayBreakPromise(fn mlir.Function) bool {
	for i, a := range in.args {
		if a.value.IsPoison() && mlir.ArgAttrs(fn, i).Len() > 0 {
			return true
		}
	}
	return false
}

// numbers returns those of the arguments that are numbers.
func (in input) numbers(fn mlir.Function) (list []mlir.Attribute) {
	ctx := fn.Op().Context()
	params, _ := fn.Signature()
	for i, t := range params {
		v := in.args[i].value
		if widthOf(t) == 0 || v.IsPoison() {
			continue
		}
		if float, ok := t.(*mlir.FloatType); ok {
			list = append(list, ctx.ExactFloatAttr(v.Float(float.Format())))
		} else {
			list = append(list, ctx.WideIntAttr(t, v.WideInt(widthOf(t))))
		}
	}
	return list
}
