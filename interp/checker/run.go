package checker

import (
	"errors"
	"fmt"
	"strings"

	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
)

// An outcome is all that can be seen of one run.
type outcome struct {
	// stop is nil if the function returned.
	stop *interp.Error
	// seen has the arguments of external calls in their order and the results, and memrefs what is in those passed.
	seen, memrefs []observation
	output        string
	// buffers has the memory of pointer arguments and of globals, which lies in machine.
	buffers []buffer
	machine *interp.Machine
	// lone and its cell are room for the one number that most functions give, as there are millions of runs.
	lone [1]observation
	cell [1]interp.Typed
}

type observation struct {
	what  string
	shape []int64
	cells []interp.Typed
	// solid, unless it is nil, has the cells that are poison here only to show that they may be any value.
	solid []bool
}

type buffer struct {
	what   string
	symbol *mlir.Op
	memory *interp.Allocation
}

// defined reports whether the run says anything about what the code must do.
func (o *outcome) defined() bool {
	return o.stop == nil || o.stop.Fault == interp.Aborted || o.stop.Fault == interp.Exited
}

func (o *outcome) observe(what string, v interp.Typed) {
	if o.seen == nil && widthOf(v.Type) > 0 {
		o.cell[0] = v
		o.seen = append(o.lone[:0], observation{what: what, cells: o.cell[:]})
		return
	}
	o.seen = append(o.seen, look(what, v))
}

func look(what string, v interp.Typed) observation {
	return observation{what: what, shape: v.Shape(), cells: appendCells(nil, v)}
}

func appendCells(cells []interp.Typed, v interp.Typed) []interp.Typed {
	if widthOf(v.Type) > 0 {
		return append(cells, v)
	}
	elems, ok := v.Elems()
	if !ok {
		return append(cells, v)
	}
	for _, elem := range elems {
		cells = appendCells(cells, elem)
	}
	return cells
}

// A runner calls a function as it is now.
type runner struct {
	Config
	fn    mlir.Function
	names []string
	steps int64
	// machine is kept for as long as runs leave nothing behind in it.
	machine *interp.Machine
	// padding moves all addresses.
	padding int64
	// garbage is what the code finds where it is promised nothing, unless that is poison.
	garbage         byte
	garbageIsPoison bool
	// strict is for the old code, which promises nothing where that is in dispute.
	strict bool
	// sites, if set, hears which ops run.
	sites   *sites
	current *outcome
	// The rest is kept from run to run.
	output          *strings.Builder
	params, results []mlir.Type
	args, bases     []interp.Value
}

func (r *runner) start() *interp.Machine {
	root := r.fn.Op()
	for root.Parent() != nil {
		root = root.Parent()
	}
	recorded := interp.Library{}
	if table := mlir.NearestSymbolTable(r.fn); table != nil {
		for op := range table.Region(0).Ops() {
			if name, ok := mlir.SymbolNameOf(op); ok && mlir.Is[mlir.Function](op) && op.Region(0).Empty() {
				recorded[name] = r.external
			}
		}
	}
	m := interp.New(root, append([]interp.Library{recorded}, r.Libraries...)...)
	m.Limits = interp.Limits{Steps: r.steps, Depth: 1000, Memory: 1 << 26}
	m.Garbage, m.GarbageIsPoison, m.Strict = r.garbage, r.garbageIsPoison, r.strict
	if r.sites != nil {
		m.Probe = r.sites.probe
	}
	r.output = new(strings.Builder)
	m.Stdout, m.Stderr = r.output, r.output
	r.params, r.results = r.fn.Signature()
	r.args, r.bases = make([]interp.Value, len(r.params)), make([]interp.Value, len(r.params))
	return m
}

// external records a call, unless that may be dropped, and returns values that depend only on what came before.
func (r *runner) external(f *interp.Frame, declared mlir.Function, args []interp.Value) []interp.Value {
	name, _ := mlir.SymbolNameOf(declared)
	params, results := declared.Signature()
	o, seed := r.current, r.Seed+uint64(len(name))
	if f.Op() == nil || !mlir.IsRemovable(f.Op()) {
		o.seen = append(o.seen, observation{what: "a call of @" + name})
		for i, t := range params {
			o.observe(fmt.Sprintf("argument #%d of @%s", i, name), f.Machine().Typed(t, args[i]))
		}
		seed += uint64(len(o.seen))
	}
	s, values := newSource(seed), make([]interp.Value, len(results))
	for i, t := range results {
		a, err := s.argument(t, s.tame)
		if err != nil {
			f.Failf(interp.Unsupported, "calls @%s: %v", name, err)
		}
		values[i] = a.value
		if a.sizes != nil {
			values[i], _ = a.place(f, t)
		}
	}
	return values
}

// run calls the function. If there is an earlier outcome, it sets up the globals that this had too.
func (r *runner) run(in input, earlier *outcome) (o *outcome) {
	if r.machine == nil {
		r.machine = r.start()
	}
	m := r.machine
	o = &outcome{machine: m}
	r.current = o
	r.output.Reset()
	r.sites.begin()
	defer func() {
		// Semantics may assume valid IR, which a callee is not in the middle of a conversion.
		if p := recover(); p != nil {
			r.machine = nil
			o.stop = &interp.Error{Fault: interp.Unsupported, Diagnostic: mlir.Errorf(r.fn.Op().Loc(), "the interpreter failed: %v", p)}
		}
	}()
	err := m.Do(func(f *interp.Frame) {
		if r.padding > 0 {
			f.Free(f.Allocate(interp.Request{Size: r.padding}))
		}
		if earlier != nil {
			for _, b := range earlier.buffers {
				if b.symbol != nil && !b.symbol.Erased() {
					f.Address(b.symbol)
				}
			}
		}
		r.call(f, in)
	})
	o.stop, _ = errors.AsType[*interp.Error](err)
	o.output = r.output.String()
	for _, a := range m.Allocations() {
		r.machine = nil
		if a.Storage() == interp.Static && a.Op != nil && mlir.IsSymbol(a.Op) {
			name, _ := mlir.SymbolNameOf(a.Op)
			o.buffers = append(o.buffers, buffer{"@" + name, a.Op, a})
		}
	}
	return o
}

func (r *runner) call(f *interp.Frame, in input) {
	o, m := r.current, f.Machine()
	params, results, args, bases := r.params, r.results, r.args, r.bases
	clear(bases)
	for i, a := range in.args {
		args[i] = a.value
		if a.sharing > 0 {
			args[i] = args[a.sharing-1]
		} else if a.sizes != nil {
			args[i], bases[i] = a.place(f, params[i])
		}
	}
	for i, v := range f.Call(f.Callee(f.Address(r.fn.Op())), args...) {
		what := "the result"
		if len(results) > 1 {
			what = fmt.Sprintf("result #%d", i)
		}
		o.observe(what, m.Typed(results[i], v))
	}
	for i, base := range bases {
		switch memory := base.Allocation(); {
		case memory == nil || memory.Freed():
		case isPointer(params[i]):
			o.buffers = append(o.buffers, buffer{"the memory at " + r.names[i], nil, memory})
		default:
			o.memrefs = append(o.memrefs, look("the memory of "+r.names[i], m.Typed(params[i], args[i])))
			f.Free(base)
		}
	}
}
