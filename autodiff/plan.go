package autodiff

import (
	"cmp"
	"slices"

	"github.com/gomlir/gomlir/autodiff/internal/mincut"
	"github.com/gomlir/gomlir/mlir"
)

// A plan decides how the reverse sweep gets each value of the forward sweep that it needs.
type plan struct {
	*Sweep
	// order numbers the values of the forward sweep so that each comes after its operands.
	order map[*mlir.Value]int
	// needs lists the uses of those values in the reverse sweep.
	needs []*mlir.Use
	// equivalent has, for an induction variable, the same value computed from its loop's counter.
	equivalent map[*mlir.Value]*mlir.Value
	// transient holds the shadows, and views of them, that exist only in the reverse sweep.
	transient map[*mlir.Value]bool
	// undone holds the memory whose stores the reverse sweep undoes.
	undone map[*object]bool
	// stored has each object with the loops that have an undoable store to it.
	stored map[objectIn]bool
	ways   map[*mlir.Value]way
}

// A way is how the reverse sweep gets a value.
type way uint8

const (
	// direct values are simply still there, and saved ones wait in a cell.
	direct way = iota + 1
	saved
	taped
	recomputed
)

func (s *Sweep) makePlan() *plan {
	p := &plan{Sweep: s, equivalent: map[*mlir.Value]*mlir.Value{}, transient: map[*mlir.Value]bool{}, undone: map[*object]bool{}}
	p.expressInductions()
	p.findNeeds()
	p.findTransients()
	var cost int64
	if p.ways, cost = p.cut(); p.chooseUndone(cost) {
		p.findNeeds()
		p.ways, _ = p.cut()
	}
	return p
}

func (p *plan) reverseOps() (ops []*mlir.Op) {
	for b := p.turn.Next(); b != nil; b = b.Next() {
		ops = slices.AppendSeq(ops, b.Walk())
	}
	return append(slices.Collect(p.turn.Walk()), ops...)
}

func (p *plan) findNeeds() {
	p.order, p.needs = map[*mlir.Value]int{}, nil
	for _, b := range p.f.blocks {
		p.number(b)
	}
	p.eraseDeadReverseOps()
	for _, op := range p.reverseOps() {
		p.p.poller.Poll()
		for i, v := range op.Operands() {
			if p.order[v] > 0 && p.segmentOf[op] != nil {
				p.needs = append(p.needs, op.Use(i))
			}
		}
	}
}

func (p *plan) eraseDeadReverseOps() {
	bound := map[*mlir.Op]bool{}
	for _, v := range p.bound {
		bound[v.Op()] = true
	}
	for work := p.reverseOps(); len(work) > 0; {
		p.p.poller.Poll()
		op := work[len(work)-1]
		if work = work[:len(work)-1]; op.Erased() || len(op.Regions()) > 0 || !mlir.IsDead(op) || bound[op] {
			continue
		}
		for _, v := range op.Operands() {
			if p.segmentOf[v.Op()] != nil {
				work = append(work, v.Op())
			}
		}
		op.Erase()
	}
}

func (p *plan) number(b *mlir.Block) {
	for _, arg := range b.Args() {
		p.order[arg] = len(p.order) + 1
	}
	for op := range b.Ops() {
		p.p.poller.Poll()
		for _, r := range op.Regions() {
			for inner := range r.Blocks() {
				p.number(inner)
			}
		}
		for _, v := range op.Results() {
			p.order[v] = len(p.order) + 1
		}
	}
}

// canonical returns the value that the reverse sweep uses for v.
func (p *plan) canonical(v *mlir.Value) *mlir.Value { return cmp.Or(p.equivalent[v], v) }

// atHand returns how v is had at no cost, or 0.
func (p *plan) atHand(v *mlir.Value) way {
	p.p.poller.Poll()
	b := v.Block()
	switch {
	case p.bound[v] != nil:
		return direct
	case p.f.split || p.f.repeats(b) || p.transient[v]:
		return 0
	case b.Region() == p.f.body() && p.f.dominators.Dominates(b, p.f.exit):
		return direct
	}
	return saved
}

// recipe returns the ops that compute v again and the values that they need, or nil if there are none.
func (p *plan) recipe(v *mlir.Value) (ops []*mlir.Op, inputs []*mlir.Value) {
	p.p.poller.Poll()
	if ops = p.rebuilt[v]; !p.transient[v] || ops == nil {
		if ops = nil; v.Op() != nil && p.repeatable(v.Op()) {
			ops = []*mlir.Op{v.Op()}
		}
	}
	for _, op := range ops {
		for _, input := range op.Operands() {
			if !slices.Contains(ops, input.Op()) {
				inputs = append(inputs, p.canonical(input))
			}
		}
	}
	return ops, inputs
}

// repeatable reports whether an op gives the same results when it runs again in the reverse sweep.
func (p *plan) repeatable(op *mlir.Op) bool {
	if len(op.Regions()) > 0 || op.Has(mlir.Terminator) {
		return false
	}
	if mlir.IsEffectFree(op) {
		return true
	}
	n := cmp.Or(p.p.nodes[op], p.twins[op])
	if n == nil {
		return false
	}
	switch rule := n.rule.(type) {
	case Scalar:
		return !slices.ContainsFunc(op.Operands(), func(v *mlir.Value) bool { return KindOf(v.Type())&Pointer != 0 })
	case Load:
		return !rule.Volatile && !rule.Consumes && (p.p.unchanged(n, n.op.Operand(rule.Ref)) || p.restoredIn(op) != nil)
	}
	return false
}

// cut chooses the cheapest set of values to tape, from which all that are needed can be computed.
func (p *plan) cut() (ways map[*mlir.Value]way, cost int64) {
	ways = map[*mlir.Value]way{}
	values, usedIn := p.candidates(ways)
	pinned := p.pinned(values, usedIn)
	var g mincut.Graph
	made, had := map[*mlir.Value]int{}, map[*mlir.Value]int{}
	for _, v := range values {
		made[v], had[v] = g.Node(), g.Node()
		ops, inputs := p.recipe(v)
		compute, keep := int64(mincut.Infinite), p.frequency(v)*tapeCost(v.Type())
		if p.transient[v] {
			keep = mincut.Infinite
		}
		if ops != nil && !pinned[v] && (!p.p.NoMinCut || p.transient[v] || len(inputs) == 0) {
			compute = p.frequency(v) * p.computeCost(ops[0])
			for _, input := range inputs {
				if ways[input] == 0 {
					g.Edge(had[input], made[v], mincut.Infinite)
				}
			}
		}
		g.Edge(mincut.Source, made[v], compute)
		g.Edge(made[v], had[v], keep)
	}
	for _, use := range p.needs {
		if v := p.canonical(use.Value()); ways[v] == 0 {
			g.Edge(had[v], mincut.Sink, mincut.Infinite)
		}
	}
	cost, reverse := g.Cut()
	for _, v := range values {
		if ways[v] = taped; reverse[made[v]] {
			ways[v] = recomputed
		}
	}
	return ways, cost
}

// candidates returns, in order, the values that are needed or that those could be computed from,
// with the blocks that would use each. It enters those that are at hand in ways instead.
func (p *plan) candidates(ways map[*mlir.Value]way) (values []*mlir.Value, usedIn map[*mlir.Value][]*mlir.Block) {
	usedIn = map[*mlir.Value][]*mlir.Block{}
	add := func(v *mlir.Value, user *mlir.Block) {
		if way := p.atHand(v); way != 0 {
			ways[v] = way
			return
		}
		if usedIn[v] == nil {
			values = append(values, v)
		}
		usedIn[v] = append(usedIn[v], user)
	}
	for _, use := range p.needs {
		add(p.canonical(use.Value()), p.segmentOf[use.User()].forward)
	}
	for i := 0; i < len(values); i++ {
		_, inputs := p.recipe(values[i])
		for _, input := range inputs {
			add(input, values[i].Block())
		}
	}
	slices.SortFunc(values, func(a, b *mlir.Value) int { return p.order[a] - p.order[b] })
	return values, usedIn
}

func (p *plan) frequency(v *mlir.Value) int64 {
	if l := p.f.forest.Of(v.Block()); l != nil && p.counters[l] == v {
		return frequencyAt(l.Depth() - 1) // taped only on the way out
	}
	return frequencyAt(p.f.depth(v.Block()))
}

// findTransients finds the shadow allocations that the forward sweep only takes views of.
func (p *plan) findTransients() {
	for shadow, made := range p.rebuilt {
		views, pure := []*mlir.Value{shadow}, true
		for i := 0; i < len(views) && pure; i++ {
			for user := range views[i].Users() {
				if p.segmentOf[user] == nil && !slices.Contains(made, user) {
					pure = pure && mlir.IsEffectFree(user) && !user.Has(mlir.Terminator) && len(user.Regions()) == 0
					views = append(views, user.Results()...)
				}
			}
		}
		for _, v := range views {
			p.transient[v] = p.transient[v] || pure
		}
	}
}
