package autodiff

import (
	"iter"
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
)

// analysis holds what is known about a whole program. It does not tell one call
// of a function from another, nor one point of the program from another.
type analysis struct {
	values  map[*mlir.Value]*facts
	objects []*object
	sites   map[site]*object
	// all lists the ops in their order, so that one pass carries a fact through straight code.
	all []*node
	// shared stands for all the memory that the caller can reach in more than one way.
	shared *object
	// typed is nil unless the target is [Typed]. Then sharedAs has the parts of shared that are written.
	typed    Typed
	sharedAs map[sharedPart]*object
	// escaped lists what the program allocates and ops that are not understood may reach.
	escaped []*object
	// named lists the globals that the caller's memory must not lie in.
	named []*object
	// toFloats has the pointers that lead to floats with shadows, once that is asked for.
	toFloats map[*facts]bool
	// textSources has, for each op that may read floats out of a string, the pointer that tells.
	textSources map[*node]*mlir.Value
	// changed is set by each step towards a fixed point.
	changed bool
	cargo   *cargo
	// queues has what the pointer analysis has still to do, by rank.
	queues [3][]*task
	// strays are the casts to pointers of integers whose source is not known.
	strays  []*node
	outside outside
	// puns has the pointers that may be floats.
	puns map[*facts]*activity
}

// facts is what is known about one value.
type facts struct {
	refs []ref
	// positions finds an object among many refs, and readers are the tasks that use them.
	positions map[*object]int
	readers   []*task
	uses      addressUse
	activity
	// shadowed says that some of the refs have a shadow.
	shadowed bool
	// carries is the type of the floats whose bits an integer holds.
	carries mlir.Type
}

// A flow says that one value gets all or part of its contents from another.
type flow struct {
	from, to *facts
	// moves is the kinds of contents that pass.
	moves  Kind
	offset Place
	// starts and ends may be pointers, from one to another of which the offset leads.
	starts, ends []*mlir.Value
	// exact says that the bits pass unchanged.
	exact bool
	// integers says that an address may pass from one integer to another, if they are found to have to do with any.
	integers bool
}

func (a *analysis) of(v *mlir.Value) *facts {
	f := a.values[v]
	if f == nil {
		f = new(facts)
		a.values[v] = f
	}
	return f
}

func (a *analysis) settle(step func()) {
	for a.changed = true; a.changed; {
		a.changed = false
		step()
	}
}

func (a *analysis) mark(flag *bool, value bool) {
	if value && !*flag {
		*flag, a.changed = true, true
	}
}

func (p *program) analyse() {
	p.values, p.sites, p.shared = map[*mlir.Value]*facts{}, map[site]*object{}, new(object)
	p.typed, _ = p.root().target.(Typed)
	p.sharedAs = map[sharedPart]*object{}
	for _, f := range p.functions {
		for _, n := range f.nodes {
			p.connect(n)
		}
	}
	p.list(p.root(), map[*function]bool{})
	p.findPointers()
	p.noteAddresses()
	p.findTypes()
	p.findActivity()
	p.findShadows()
	p.findThreads()
	p.findWrites()
	p.cargo.findLosses()
	p.check()
}

// bothWays returns the ops forwards and backwards, for a fact that travels either way.
func (p *program) bothWays() []iter.Seq2[int, *node] {
	return []iter.Seq2[int, *node]{slices.All(p.all), slices.Backward(p.all)}
}

// accesses yields the ops that may touch memory, function by function.
func (p *program) accesses() iter.Seq[*node] {
	return func(yield func(*node) bool) {
		for _, f := range p.functions {
			for _, n := range f.nodes {
				if n.touchesMemory && !yield(n) {
					return
				}
			}
		}
	}
}

// list adds a function's ops to all, with those of a callee between two entries for its first call.
func (p *program) list(f *function, listed map[*function]bool) {
	listed[f] = true
	for _, n := range f.nodes {
		if n.callee != nil && !listed[n.callee] {
			p.all = append(p.all, n)
			p.list(n.callee, listed)
		}
		p.all = append(p.all, n)
	}
}

func (p *program) pass(n *node, from, to []*mlir.Value) {
	for i := range min(len(from), len(to)) {
		f := flow{from: p.of(from[i]), to: p.of(to[i]), moves: Real | Pointer, exact: true, integers: isIntegral(to[i].Type())}
		n.flows = append(n.flows, f)
	}
}

// connect records how values flow through an op.
func (p *program) connect(n *node) {
	p.poller.Poll()
	op := n.op
	switch rule := n.rule.(type) {
	case Scalar:
		for i, partial := range rule {
			if partial != nil {
				n.flows = append(n.flows, flow{from: p.of(op.Operand(i)), to: p.of(op.Result(0)), moves: Real})
			}
		}
	case Linear:
		p.connectLinear(n, rule)
	case nil, Control:
		p.connectPlain(n)
	default:
		n.touchesMemory, n.sight = true, SeesOperands
	}
}

func (p *program) connectLinear(n *node, rule Linear) {
	op, f := n.op, flow{moves: Real | Pointer}
	if code := opcode.Of(op).Code; code == opcode.Select || code == opcode.Bitcast {
		f.exact = true
	}
	if rule.Offset != nil {
		f.offset = rule.Offset(op)
	}
	if rule.Between != nil {
		f.starts, f.ends = rule.Between(op)
	}
	for _, i := range rule.data(op) {
		for _, result := range op.Results() {
			if rule.Operands != nil || KindOf(result.Type()) != 0 {
				f.from, f.to = p.of(op.Operand(i)), p.of(result)
				f.moves = kindOrBits(op.Operand(i).Type()) & kindOrBits(result.Type())
				f.integers = isIntegral(op.Operand(i).Type()) && isIntegral(result.Type())
				n.flows = append(n.flows, f)
			}
		}
	}
}

// kindOrBits is [KindOf], but lets an integer hold the bits of anything that fits.
func kindOrBits(t mlir.Type) Kind {
	switch {
	case holdsWords(t):
		return Real | Pointer
	case KindOf(t) == 0:
		return Real
	}
	return KindOf(t)
}

// connectPlain handles control flow, and the ops that have no rule.
func (p *program) connectPlain(n *node) {
	op := n.op
	switch {
	case n.callee != nil:
		call, _ := mlir.As[mlir.Call](op)
		p.pass(n, call.CallArgs(), n.callee.body().Args())
		if n.callee.exit != nil {
			p.pass(n, n.callee.exit.Last().Operands(), op.Results())
		}
		return
	case hasPlainRegions(op) || op.Has(mlir.Terminator) && op.Parent() != n.in.op:
		for _, e := range regionEdges(op) {
			p.pass(n, op.Operands()[e.Start:e.End], e.Inputs)
		}
		return
	}
	for i, next := range op.Successors() {
		args, _ := op.SuccessorArgs(i)
		p.pass(n, args, next.Args())
	}
	if onlyBranches(op) {
		return
	}
	if !mlir.IsEffectFree(op) || len(op.Successors()) > 0 && len(op.Results()) == 0 {
		n.touchesMemory, n.sight = true, p.sightOf(n)
		return
	}
	for i, from := range n.operands {
		for _, to := range op.Results() {
			f := flow{from: p.of(from), to: p.of(to), moves: guessMoves(op, from, to), offset: anywhere}
			if isIntegral(from.Type()) && isIntegral(to.Type()) && len(op.Regions()) == 0 && mayBeAddress(op, i) {
				f.integers, f.offset = true, addressOffset(op, i)
			}
			if f.moves != 0 {
				n.flows = append(n.flows, f)
			}
		}
	}
}

// guessMoves says what may pass through a pure op without a rule. No derivative goes between a float and an integer.
func guessMoves(op *mlir.Op, from, to *mlir.Value) Kind {
	a, b := KindOf(from.Type()), KindOf(to.Type())
	switch {
	case a != 0 || b != 0:
		return a & b
	case opcode.Of(op).Code == opcode.ICmp:
		return 0
	}
	return Real
}

// regionEdges returns where control goes from an op with regions, or from a terminator in one.
func regionEdges(op *mlir.Op) []mlir.RegionEdge {
	holder := op
	if op.Has(mlir.Terminator) {
		holder = op.Parent()
	}
	branch, _ := mlir.As[mlir.RegionBranch](holder)
	return branch.RegionEdges(op, nil)
}
