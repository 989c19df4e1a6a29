package autodiff

import (
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/internal/cancel"
	"github.com/gomlir/gomlir/mlir"
)

// A program is one request at work: private copies of the function and of all that
// it calls, which are analysed together and then turned into derivatives in place.
type program struct {
	Request
	poller cancel.Poller
	module *Module
	ctx    *mlir.Context
	// functions starts with the root, whose copy is not the one that a recursive call uses.
	functions []*function
	copies    map[*mlir.Op]*function
	nodes     map[*mlir.Op]*node
	faults    mlir.Diagnostics
	reported  map[[2]any]bool
	analysis
	threads
	taping
	watching
	perRun []runValue
	// overwrites is for [Derivative.Overwrites].
	overwrites []bool
}

// A function is the copy of one function.
type function struct {
	original, op *mlir.Op
	target       Target
	// caller is the first call that leads here, and callers has them all.
	caller  *node
	callers []*node
	nodes   []*node
	// args and results are the copy's, before it gets shadows.
	args, results []*mlir.Value
	controlFlow
	// split says that the sweeps become two functions.
	split  bool
	active bool
	// watches says that a run has something to test in the function, which so needs a derivative. See [Watcher].
	watches bool
	// writes has the last position at which the function may write each class of memory,
	// and laterWrites remembers whether a class may be written after it returns.
	writes      map[*object]int
	laterWrites map[*object]bool
	sweep       *Sweep
	// runValues has the values of the run that the derivative takes, in the order of runKeys.
	runValues map[runKey]*mlir.Value
	runKeys   []runKey
	// checkpoints has the headers of the loops that keep checkpoints, with the place of each request.
	checkpoints map[*mlir.Block]mlir.Location
}

// A node is an op of the original program, with its rule.
type node struct {
	op   *mlir.Op
	in   *function
	rule Rule
	// callee is set for a call whose callee's body is differentiated.
	callee *function
	// operands includes the values that regions use, if the op's regions are not understood.
	operands []*mlir.Value
	// flows is what passes between values at the op, and touchesMemory says whether more may.
	flows         []flow
	touchesMemory bool
	// transfer is set for a copy of untyped bytes, which may be a store of what was just loaded.
	transfer *transfer
	// layout is set for an untyped copy.
	layout Layout
	mix    Mix
	// through is what a copy, or an op that is not understood, passes on.
	through activity
	sight   Sight
}

// Differentiate is [Differentiate] in this module.
func (m *Module) Differentiate(fn mlir.OpLike, r Request) (_ *Derivative, err error) {
	defer cancel.Catch(&err)
	root := fn.Op()
	signature, ok := mlir.As[mlir.Function](root)
	if !ok || m.Target(root) == nil {
		return nil, mlir.Diagnostics{root.Errorf("is no function that can be differentiated: " +
			"it needs a target, which a deriv package or autodiff.DefineTarget gives")}
	}
	if root, err = m.enter(root, r.Mode); err != nil {
		return nil, mlir.DiagnosticsOf(err, fn.Op())
	}
	if root.Region(0).Empty() {
		return nil, mlir.Diagnostics{root.Errorf("cannot be differentiated, as it has no body")}
	}
	r, err = r.Complete(signature.Signature())
	if err != nil {
		return nil, mlir.Diagnostics{mlir.Errorf(root.Loc(), "%v", err)}
	}
	p := &program{
		Request: r, module: m, ctx: root.Context(), poller: cancel.Of(root), taping: newTaping(),
		copies: map[*mlir.Op]*function{}, nodes: map[*mlir.Op]*node{}, reported: map[[2]any]bool{},
	}
	defer p.discardCopies()
	p.copyOf(root, nil)
	for i := 0; i < len(p.functions); i++ {
		p.load(p.functions[i])
	}
	for _, step := range []func(){p.analyse, p.findOverwrites, p.sweepAll} {
		if p.faults == nil {
			step()
		}
	}
	if p.faults != nil {
		return nil, p.faults
	}
	return p.assemble()
}

func (p *program) root() *function { return p.functions[0] }

func (p *program) copyOf(original *mlir.Op, caller *node) *function {
	if f := p.copies[original]; f != nil {
		return f
	}
	f := p.newCopy(original, caller)
	if caller != nil {
		p.copies[original] = f
	}
	return f
}

// Bounds on the copies that are made for single calls: the ops that the program may have, and the depth of calls.
const (
	maxSeparateOps   = 100_000
	maxSeparateDepth = 40
)

// calleeOf returns the copy of a function that a call goes to.
func (p *program) calleeOf(original *mlir.Op, call *node) *function {
	view, _ := mlir.As[mlir.Call](call.op)
	linker, ok := p.module.Target(original).(Linker)
	separate, depth := ok && len(p.nodes) < maxSeparateOps && linker.Separate(view, original), 0
	for f := call.in; separate && f.caller != nil; f, depth = f.caller.in, depth+1 {
		separate = f.original != original && depth < maxSeparateDepth
	}
	if separate {
		return p.newCopy(original, call)
	}
	return p.copyOf(original, call)
}

func (p *program) newCopy(original *mlir.Op, caller *node) *function {
	f := &function{original: original, target: p.module.Target(original), caller: caller, split: caller != nil || p.Mode == Split}
	f.op = mlir.NewBuilder(p.ctx).Clone(original, nil)
	original.Block().Insert(f.op, original) // data layouts and symbols are found through the parent
	p.functions = append(p.functions, f)
	return f
}

func (p *program) discardCopies() {
	for _, f := range p.functions {
		f.op.DropReferences()
	}
	for _, f := range p.functions {
		f.op.Erase()
	}
}

// load prepares a copy, finds its ops' rules, and copies the functions that it calls.
func (p *program) load(f *function) {
	p.inlineWrappers(f)
	if err := p.prepare(f); err != nil {
		p.faults = append(p.faults, mlir.DiagnosticsOf(err, f.original)...)
		return
	}
	err := f.normalize()
	if err == nil {
		err = p.segmentLoops(f)
	}
	if err != nil {
		p.fail(f, f.original.Loc(), "%v", err)
		return
	}
	for _, b := range f.blocks {
		if f.returns[b] { // what leads to no return has no part in the derivative
			p.loadBlock(f, b)
		}
	}
	f.number()
	if f.args = slices.Clone(f.body().Args()); f.exit != nil {
		f.results = slices.Clone(f.exit.Last().Operands())
	}
}

func (p *program) loadBlock(f *function, b *mlir.Block) {
	for op := range b.Ops() {
		p.poller.Poll()
		n := &node{op: op, in: f, operands: slices.Clone(op.Operands())}
		p.nodes[op], f.nodes = n, append(f.nodes, n)
		p.findRule(n)
		p.loadThreads(n)
		for _, r := range op.Regions() {
			if !hasPlainRegions(op) {
				for inner := range r.Walk() {
					n.operands = append(n.operands, inner.Operands()...)
				}
			} else if !r.Empty() {
				p.loadBlock(f, r.Entry())
			}
		}
	}
}

// hasPlainRegions reports whether the engine can follow values through op's regions.
func hasPlainRegions(op *mlir.Op) bool {
	return mlir.Is[mlir.RegionBranch](op) && !slices.ContainsFunc(op.Regions(), func(r *mlir.Region) bool {
		return !r.Empty() && !r.HasOneBlock()
	})
}

func (p *program) findRule(n *node) {
	op := n.op
	if call, ok := mlir.As[mlir.Call](op); ok {
		if ref, ok := call.CallTarget().(*mlir.SymbolRefAttr); ok {
			p.findCallRule(n, call, ref.Root())
			return
		}
	}
	if choose, ok := mlir.Attached[chooser](op.Info()); ok {
		n.rule = choose(p.module, op)
	}
	if n.rule == nil {
		n.rule = ruleByCode(op)
	}
}

func (p *program) findCallRule(n *node, call mlir.Call, name string) {
	if len(n.op.Successors()) > 0 {
		return
	}
	if n.rule = p.Calls[name]; n.rule == nil {
		n.rule = n.in.target.Callee(call, name)
	}
	callee := p.module.Symbols.Lookup(name)
	switch {
	case n.rule != nil || callee == nil || len(callee.Regions()) == 0:
	case callee.Region(0).Empty():
		if rule, ok := MathRule(name); ok && rule.Fits(n.op) {
			n.rule = rule
		}
	case p.module.Target(callee) != nil && len(callee.Region(0).Args()) == len(call.CallArgs()):
		n.callee = p.calleeOf(callee, n)
		n.callee.callers = append(n.callee.callers, n)
	}
}

// fail reports a fault in f, with the calls that lead there.
func (p *program) fail(f *function, loc mlir.Location, format string, args ...any) {
	message := fmt.Sprintf(format, args...)
	// An op without a line stands for its function, and a function that a target has made for the call of it.
	for !hasLine(loc) && !hasLine(f.original.Loc()) && f.caller != nil {
		f, loc = f.caller.in, f.caller.op.Loc()
	}
	if !hasLine(loc) {
		loc = f.original.Loc()
	}
	if key := [2]any{loc, message}; !p.reported[key] {
		p.reported[key] = true
		d := mlir.Errorf(loc, "%s", message)
		for ; f.caller != nil; f = f.caller.in {
			_ = d.Notef(f.caller.op.Loc(), "in @%s, called from here", f.name())
		}
		p.faults = append(p.faults, d.Notef(f.original.Loc(), "in @%s, which is being differentiated", f.name()))
	}
}

func hasLine(loc mlir.Location) bool {
	at, ok := loc.Position()
	return ok && at.Line > 0
}

func (p *program) failAt(n *node, format string, args ...any) {
	p.fail(n.in, n.op.Loc(), format, args...)
}

func (p *program) explain(loc mlir.Location, format string, args ...any) {
	if p.Explain != nil {
		p.Explain(&mlir.Diagnostic{Severity: mlir.Remark, Loc: loc, Message: fmt.Sprintf(format, args...)})
	}
}

func (f *function) name() string {
	name, _ := mlir.SymbolNameOf(f.original)
	return name
}

// describe names an op for a message: a call by its callee.
func describe(op *mlir.Op) string {
	if call, ok := mlir.As[mlir.Call](op); ok {
		if ref, ok := call.CallTarget().(*mlir.SymbolRefAttr); ok {
			return "the call of " + ref.String()
		}
	}
	return "'" + op.Name() + "'"
}
