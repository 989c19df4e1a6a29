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
	transient      map[*mlir.Value]bool
	makesTransient map[*mlir.Op]bool
	// undone holds the memory whose stores the reverse sweep undoes.
	undone map[*object]bool
	// stored has each object with the loops that have an undoable store to it.
	stored map[objectIn]bool
	ways   map[*mlir.Value]way
	// finals has, for a loop's counter, an op that gives its last value.
	finals map[*mlir.Value]*mlir.Op
	// inCells holds the values from blocks that may not run, which wait in cells all the same.
	inCells map[*mlir.Value]bool
	// timid says that a value is cached unless it is computed from nothing.
	timid bool
	// handedOn has the cells of the values that are carried.
	handedOn map[*mlir.Value]*mlir.Value
	// tolerance remembers the answers of [plan.tolerant].
	tolerance map[*mlir.Value]bool

	// needsIn, cachedIn and calling have the needs, the taped values and the calls of derivatives by block.
	needsIn  map[*mlir.Block][]*mlir.Use
	cachedIn map[*mlir.Block][]*mlir.Value
	calling  map[*mlir.Block]bool
	passing

	replays  []*replay
	replayIn map[*mlir.Block]*replay
	// standIns holds the ops that stand for their operands.
	standIns map[*mlir.Op]bool
	// heapTwins has what a replay uses in place of stack memory, and replayStacks its tape.
	heapTwins    map[*mlir.Op]*mlir.Value
	replayStacks []*mlir.Value
}

// A way is how the reverse sweep gets a value.
type way uint8

const (
	// direct values are simply still there, and saved ones wait in a cell.
	direct way = iota + 1
	saved
	taped
	recomputed
	// carried values are what the next iteration of their loop starts with, whose reverse hands them on.
	carried
)

func (s *Sweep) makePlan() *plan {
	p := &plan{
		Sweep: s, equivalent: map[*mlir.Value]*mlir.Value{}, transient: map[*mlir.Value]bool{}, undone: map[*object]bool{},
		finals: map[*mlir.Value]*mlir.Op{}, inCells: map[*mlir.Value]bool{}, timid: s.p.NoMinCut, calling: map[*mlir.Block]bool{},
		replayIn: map[*mlir.Block]*replay{}, standIns: map[*mlir.Op]bool{}, heapTwins: map[*mlir.Op]*mlir.Value{},
		makesTransient: map[*mlir.Op]bool{}, tolerance: map[*mlir.Value]bool{}, handedOn: map[*mlir.Value]*mlir.Value{},
	}
	for _, call := range p.calls {
		p.calling[call.placeholder.Block()] = !call.backward
	}
	p.expressInductions()
	p.shareResults()
	p.findNeeds()
	p.findTransients()
	cost := p.cut()
	if p.chooseReplays() {
		p.findNeeds()
		cost = p.cut()
	}
	if p.chooseCarried() {
		p.findNeeds()
		cost = p.cut()
	}
	if p.chooseUndone(cost) {
		p.findNeeds()
		p.cut()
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
	p.order, p.needs, p.needsIn = map[*mlir.Value]int{}, nil, map[*mlir.Block][]*mlir.Use{}
	for _, b := range p.f.blocks {
		p.number(b)
	}
	p.eraseDeadReverseOps()
	for _, op := range p.reverseOps() {
		p.p.poller.Poll()
		for i, v := range op.Operands() {
			if seg := p.segmentOf[op]; p.order[v] > 0 && seg != nil {
				p.needs, p.needsIn[seg.forward] = append(p.needs, op.Use(i)), append(p.needsIn[seg.forward], op.Use(i))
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
		work = work[:len(work)-1]
		if op.Erased() || len(op.Regions()) > 0 || !mlir.IsDead(op) || bound[op] {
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
	case p.handedOn[v] != nil:
		return carried
	case p.transient[v] || !p.runsOnce(v, b):
		return 0
	case p.replayOf(v) == nil && p.alwaysRuns(v, b):
		return direct
	case mlir.ConstantOf(v) == nil && p.mayWait(v, b):
		return saved
	}
	return 0
}

// replayOf returns the replay that gives v, or nil.
func (p *plan) replayOf(v *mlir.Value) *replay {
	if r := p.replayIn[v.Block()]; r != nil && r.isInner(v) {
		return r
	}
	return nil
}

// runsOnce reports whether a block that has v runs at most once before the reverse sweep uses that, and in the same call.
func (p *plan) runsOnce(v *mlir.Value, b *mlir.Block) bool {
	if r := p.replayOf(v); r != nil {
		return p.f.depth(b) <= p.f.depth(r.loop.Header)
	}
	return !p.f.split && !p.f.repeats(b)
}

// alwaysRuns reports whether a block that [plan.runsOnce] does so on every way to the reverse sweep.
func (p *plan) alwaysRuns(v *mlir.Value, b *mlir.Block) bool {
	last := p.f.exit
	if r := p.replayOf(v); r != nil {
		last = r.ends[0]
	}
	return b == last || b.Region() == p.f.body() && last.Region() == p.f.body() && p.f.dominators.Dominates(b, last)
}

// maxInCells bounds the values that wait in cells though their blocks may not run. Each is passed along by all branches that follow.
// So maxCellPassings bounds their number times that of the blocks.
const (
	maxInCells      = 64
	maxCellPassings = 1 << 15
)

// mayWait reports whether v may go into a cell in a block that [plan.runsOnce].
func (p *plan) mayWait(v *mlir.Value, b *mlir.Block) bool {
	if p.alwaysRuns(v, b) {
		return true
	}
	if len(p.inCells) < min(maxInCells, maxCellPassings/len(p.f.blocks)) {
		p.inCells[v] = true
	}
	return p.inCells[v]
}

// recipe returns the ops that compute v again and the values that they need, or nil if there are none.
func (p *plan) recipe(v *mlir.Value) (ops []*mlir.Op, inputs []*mlir.Value) {
	p.p.poller.Poll()
	if final := p.finals[v]; final != nil {
		return []*mlir.Op{final}, []*mlir.Value{p.canonical(final.Operand(0)), final.Operand(1)}
	}
	if ops = p.rebuilt[v]; !p.transient[v] || ops == nil {
		ops = nil
		if v.Op() != nil && p.repeatable(v.Op()) {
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
	if p.onlyComputes(op) {
		return true
	}
	n := cmp.Or(p.p.nodes[op], p.twins[op])
	if n == nil || !n.isPlainLoad() {
		return false
	}
	rule, r := n.rule.(Load), p.replayIn[op.Block()]
	return p.p.unchanged(n, n.op.Operand(rule.Ref)) || p.restoredIn(op) != nil || r != nil && r.rereads(n, rule)
}

// cut chooses the cheapest set of values to tape, from which all that are needed can be computed, and returns its cost.
func (p *plan) cut() int64 {
	ways := map[*mlir.Value]way{}
	values, usedIn := p.candidates(ways)
	pinned := p.pinned(values, usedIn)
	g := mincut.Graph{Poll: p.p.poller.Poll}
	made, had := map[*mlir.Value]int{}, map[*mlir.Value]int{}
	for _, v := range values {
		made[v], had[v] = g.Node(), g.Node()
		ops, inputs := p.recipe(v)
		compute, keep := int64(mincut.Infinite), p.frequency(v)*p.keepCost(v)
		if p.transient[v] {
			keep = mincut.Infinite
		}
		if ops != nil && !pinned[v] && (!p.timid || p.transient[v] || len(inputs) == 0) {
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
	p.ways, p.cachedIn = ways, map[*mlir.Block][]*mlir.Value{}
	for _, v := range values {
		ways[v] = taped
		if reverse[made[v]] {
			ways[v] = recomputed
		} else if reverse[had[v]] {
			p.cachedIn[v.Block()] = append(p.cachedIn[v.Block()], v)
		}
	}
	return cost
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
		for _, op := range made {
			p.makesTransient[op] = pure
		}
	}
}
