package saturate

import (
	"math"
	"slices"
	"sort"

	"github.com/gomlir/gomlir/analysis/loops"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite/egraph"
)

// A plan says where the selected nodes are computed.
//
// A node goes where an original of its class was, or else just before what needs it. Both are safe, even for an op that may be
// undefined, since the selected term refines one that was computed by then. Only what can never be undefined goes any earlier.
type plan struct {
	*scope
	selection *egraph.Selection
	tasks     map[egraph.ID]*task
	// order has each task after those of its operands.
	order []*task
	loops *loops.Forest
}

// A task is a selected node.
type task struct {
	node     egraph.ID
	operands []*task
	// homes are the points of the originals that it can stand for, and demands those at which it is needed.
	homes, demands []int
	// earliest is the first point to which it may move, or never.
	earliest int
	// copies has the places where it is computed, of which none dominates another, in their order.
	copies []*instance
}

const never = math.MaxInt

// An instance is one op that computes a task.
type instance struct {
	*task
	point int
	loc   mlir.Location
	value *mlir.Value
}

func newPlan(u *scope, selection *egraph.Selection) *plan {
	p := &plan{scope: u, selection: selection, tasks: map[egraph.ID]*task{}}
	for _, o := range u.rootOps() {
		t := p.taskFor(o.node)
		t.demands = append(t.demands, o.point)
	}
	for _, o := range u.originals {
		if t := p.tasks[selection.Node(o.node)]; t != nil {
			t.homes = append(t.homes, o.point)
		}
	}
	for _, t := range slices.Backward(p.order) {
		u.poller.Poll()
		p.place(t)
	}
	return p
}

func (p *plan) taskFor(class egraph.ID) *task {
	node := p.selection.Node(class)
	if t := p.tasks[node]; t != nil {
		return t
	}
	t := &task{node: node}
	for _, arg := range p.graph.Args(node) {
		operand := p.taskFor(arg)
		t.operands, t.earliest = append(t.operands, operand), max(t.earliest, operand.earliest)
	}
	switch h := p.headOf(node); {
	case h.leaf != nil:
		t.earliest, t.copies = p.pointAfter(h.leaf), []*instance{{task: t, point: nowhere, value: h.leaf}}
	case h.constant == nil && (!isArithmetic(h.model) || !mlir.IsSpeculatable(p.sampleOf(node))):
		t.earliest = never
	}
	p.tasks[node], p.order = t, append(p.order, t)
	return t
}

// pointAfter returns the first point at which a value is defined.
func (p *plan) pointAfter(v *mlir.Value) int {
	next := mlir.AfterValue(v).Before
	if next == nil {
		return never
	}
	return p.points.Get(next) - 1
}

func (p *plan) place(t *task) {
	h := p.headOf(t.node)
	if h.leaf != nil {
		return
	}
	moves, homes := h.constant == nil && t.earliest != never, p.outermost(t.homes)
	var points []int
	for _, point := range t.demands {
		if i := p.dominator(len(homes), func(i int) int { return homes[i] }, point); i >= 0 {
			point = homes[i]
		} else if moves {
			point = p.outsideLoops(point, t.earliest)
		}
		points = append(points, point)
	}
	points = p.outermost(points)
	if common := p.commonPoint(points); moves && common != nowhere && common >= t.earliest {
		points = []int{common}
	}
	for _, point := range points {
		// The location is that of what the op stands for, or else of what first needs it.
		source := slices.Concat(homes[:min(len(homes), 1)], t.demands[:1])[0]
		if _, isHome := slices.BinarySearch(homes, point); isHome || len(points) > 1 {
			source = point
		}
		t.copies = append(t.copies, &instance{task: t, point: point, loc: p.places[source].op.Loc()})
		for _, operand := range t.operands {
			operand.demands = append(operand.demands, point)
		}
	}
}

// outermost sorts points, and keeps those that no other dominates.
func (p *plan) outermost(points []int) []int {
	slices.Sort(points)
	kept := points[:0]
	for _, point := range points {
		if len(kept) == 0 || !p.dominates(kept[len(kept)-1], point) {
			kept = append(kept, point)
		}
	}
	return kept
}

// dominator returns which of n outermost points dominates the given one, or -1.
func (p *plan) dominator(n int, at func(int) int, point int) int {
	i := sort.Search(n, func(i int) bool { return at(i) > point }) - 1
	if i >= 0 && !p.dominates(at(i), point) {
		return -1
	}
	return i
}

// commonPoint returns the last point that dominates all of some that are sorted, or nowhere.
func (p *plan) commonPoint(points []int) int {
	common := points[0]
	for common != nowhere && !p.dominates(common, points[len(points)-1]) {
		common = p.places[common].above
	}
	return common
}

// outsideLoops returns the last point that dominates the given one, is not before the earliest, and is in the fewest loops.
func (p *plan) outsideLoops(point, earliest int) int {
	if p.loops == nil {
		p.loops = loops.Find(p.root)
	}
	depth := func(point int) int {
		if loop := p.loops.Of(p.places[point].op.Block()); loop != nil {
			return loop.Depth()
		}
		return 0
	}
	const mostBlocks = 200
	best := point
	for range mostBlocks {
		point = p.places[point].above
		if point == nowhere || point < earliest || depth(best) == 0 {
			break
		}
		if depth(point) < depth(best) {
			best = point
		}
	}
	return best
}

// instanceAt returns the instance of a task that can be used at a point, or nil.
func (p *plan) instanceAt(t *task, point int) *instance {
	if p.headOf(t.node).leaf != nil {
		return t.copies[0]
	}
	if i := p.dominator(len(t.copies), func(i int) int { return t.copies[i].point }, point); i >= 0 {
		return t.copies[i]
	}
	return nil
}

// costs returns what the originals cost, and what the plan does. A node may count more than once in it, unlike in the selection.
func (p *plan) costs() (before, after float64) {
	for _, o := range p.originals {
		before += p.cost(o.node)
	}
	for _, t := range p.order {
		after += p.cost(t.node) * float64(len(t.copies))
	}
	return before, after
}
