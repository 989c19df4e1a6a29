package optimize

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/cost"
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/dialects/linalg"
	"github.com/gomlir/gomlir/dialects/linalg/vectorize"
	"github.com/gomlir/gomlir/internal/lists"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/affinemap"
)

const (
	// none stands for no loop.
	none = -1
	// assumedSize is what a dynamic size counts as.
	assumedSize = 512
	// maxRows and maxUnrolled bound the copies of a body, and the ops in them.
	maxRows, maxUnrolled = 8, 256
	// cacheBytes is what stays in the nearest cache of most machines.
	cacheBytes = 32 << 10
	// maxStreams is the number of rows that a machine can fetch ahead at once.
	maxStreams = 16
	// unknownCost is charged for an op that the target has no figure for.
	unknownCost = 10
)

// A plan cuts the inits of an op into tiles that stay in registers while the reduction loops run. A tile has some rows,
// which are steps of the loop down, and each row is a vector of steps of the loop across.
type plan struct {
	*nest
	across, down int
	width, rows  int64
}

// A nest is what planning knows of an op.
type nest struct {
	op    linalg.Structured
	maps  []affinemap.Map
	sizes []int64
	// independent lists its loops as the first init is laid out, and reductions the others in their order.
	independent, reductions []int
}

// nestOf reports false unless each loop is one subscript of every init, or none of any.
func nestOf(op linalg.Structured) (*nest, bool) {
	n := &nest{op: op, maps: op.Maps(), sizes: linalg.StaticLoopSizes(op)}
	inits, independent := n.maps[len(op.Inputs()):], linalg.Independent(op)
	if len(inits) == 0 || slices.Contains(n.sizes, 0) {
		return nil, false
	}
	for loop, size := range n.sizes {
		if size == mlir.Dynamic {
			n.sizes[loop] = assumedSize
		}
		if !independent[loop] {
			n.reductions = append(n.reductions, loop)
		}
	}
	for _, m := range inits {
		if !m.IsProjectedPermutation() || slices.ContainsFunc(n.reductions, m.UsesDim) {
			return nil, false
		}
	}
	for _, e := range inits[0].Results {
		loop, _ := e.AsDim()
		n.independent = append(n.independent, loop)
	}
	for inner := range op.Body().Walk() {
		if !mlir.IsEffectFree(inner) || mlir.Is[linalg.Structured](inner) {
			return nil, false
		}
	}
	return n, true
}

func vectorizes(op linalg.Structured) bool { return vectorize.CheckBody(op) == nil }

// cheapestPlan tries each pair of loops, and each shape of a tile that fits in the registers.
func cheapestPlan(m cost.Model, op linalg.Structured) (best plan, ok bool) {
	n, ok := nestOf(op)
	if !ok {
		return best, false
	}
	best = plan{n, none, none, 1, 1}
	lanes := int64(m.Target.VectorRegisters.Bits / n.widest().Bits)
	e := newEstimator(m, op)
	least := e.total(best)
	if n.reassociates() {
		least /= cost.Cost(max(lanes, 1))
	}
	rowPlans := []plan{best}
	if lanes > 1 && vectorizes(op) {
		for _, across := range slices.Backward(n.independent) {
			for _, width := range []int64{lanes, 2 * lanes, 4 * lanes} {
				rowPlans = append(rowPlans, plan{n, across, none, min(width, n.sizes[across]), 1})
			}
		}
	}
	for _, row := range rowPlans {
		for _, p := range row.withRows() {
			if c := e.total(p); c < least && e.registers(p) <= m.Target.VectorRegisters.Count {
				best, least = p, c
			}
		}
	}
	return best, true
}

// withRows returns p, and the plans that have several of its rows. Only a reduction gains by that.
func (p plan) withRows() []plan {
	plans := []plan{p}
	if len(p.reductions) == 0 {
		return plans
	}
	ops := int64(lists.Count(p.op.Body().Walk()))
	for _, down := range slices.Backward(p.independent) {
		for rows := int64(2); down != p.across && rows <= min(maxRows, p.sizes[down], maxUnrolled/ops); rows++ {
			plans = append(plans, plan{p.nest, p.across, down, p.width, rows})
		}
	}
	return plans
}

// reassociates reports whether LLVM may vectorize the innermost reduction loop, and finds its elements side by side.
func (n *nest) reassociates() bool {
	combiners, ok := linalg.Combiners(n.op)
	if !ok || len(n.reductions) == 0 {
		return false
	}
	for i := range n.op.Inputs() {
		if n.access(i, n.reductions[len(n.reductions)-1]) == scattered {
			return false
		}
	}
	return !slices.ContainsFunc(combiners, func(c linalg.Combiner) bool {
		return mlir.AnyFloat.Accepts(c.Element.Type()) && opcode.FlagsOf(c.Op)&opcode.Reassociate == 0
	})
}

func (n *nest) operand(i int) *mlir.Value { return n.op.Op().Operand(i) }

func (n *nest) elem(i int) cost.Type { return cost.TypeOf(linalg.ElemType(n.operand(i))) }

func (n *nest) widest() cost.Type {
	widest := cost.TypeOf(mlir.I8)
	for i := range n.maps {
		if n.elem(i).Bits > widest.Bits {
			widest = n.elem(i)
		}
	}
	return widest
}

// isRead reports whether the body needs elements of input i from memory.
func (n *nest) isRead(i int) bool {
	return mlir.AnyMemRef.Accepts(n.operand(i).Type()) && !n.op.Body().Arg(i).Unused()
}

func (n *nest) uses(i, loop int) bool { return loop != none && n.maps[i].UsesDim(loop) }

// An access says where the elements lie that the steps of a loop get.
type access uint8

const (
	same access = iota
	contiguous
	scattered
)

func (n *nest) access(i, loop int) access {
	if !n.uses(i, loop) {
		return same
	}
	subscripts := n.maps[i].Results
	last := len(subscripts) - 1
	strides, _, ok := n.operand(i).Type().(*mlir.MemRefType).Strides()
	usesLoop := func(e affinemap.Expr) bool { return e.UsesDim(loop) }
	if ok && strides[last] == 1 && !slices.ContainsFunc(subscripts[:last], usesLoop) && vectorize.AdvancesWith(subscripts[last], loop) {
		return contiguous
	}
	return scattered
}

func (n *nest) size(loop int) int64 {
	if loop == none {
		return 1
	}
	return n.sizes[loop]
}

// panelLoops returns the reduction loops that input i uses.
func (n *nest) panelLoops(i int) []int {
	return slices.DeleteFunc(slices.Clone(n.reductions), func(loop int) bool { return !n.uses(i, loop) })
}

// panelBytes returns how much of input i one row reads while the reduction loops run.
func (p plan) panelBytes(i int) cost.Cost {
	return product(lists.Pick(p.sizes, p.panelLoops(i))) * cost.Cost(p.width*int64(p.elem(i).Bits)/8)
}

// isStrewn reports whether the vectors of input i lie far apart, in more memory than the cache holds.
func (p plan) isStrewn(i int) bool {
	tiles := cost.Cost(p.size(p.across)) / cost.Cost(p.width)
	return p.isRead(i) && p.access(i, p.across) == contiguous && tiles > 1 && tiles*p.panelBytes(i) > 4*cacheBytes
}

// packs reports whether what a row reads of input i is first copied to a panel, which the tiles below it share.
func (p plan) packs(i int) bool {
	isShared := p.down != none && !p.uses(i, p.down) && p.size(p.down) >= 4*p.rows && len(p.panelLoops(i)) > 0
	// If a loop turns out to have no steps, then a window need not lie within the input.
	isSafe := p.maps[i].IsProjectedPermutation() || !slices.Contains(linalg.StaticLoopSizes(p.op), mlir.Dynamic)
	return isShared && isSafe && p.isRead(i) && (p.access(i, p.across) == scattered || p.isStrewn(i))
}

// depth returns how many steps of the first reduction loop all tiles take before any goes on, or 0 for all.
func (p plan) depth() (steps int64) {
	if len(p.reductions) == 0 {
		return 0
	}
	first := p.reductions[0]
	size, limit := p.sizes[first], p.sizes[first]
	for i := range p.op.Inputs() {
		switch {
		case !p.uses(i, first):
		case p.packs(i):
			limit = min(limit, max(int64(cost.Cost(size)*cacheBytes/p.panelBytes(i)), 1))
		case p.isStrewn(i) && len(p.reductions) == 1:
			limit = min(limit, maxStreams)
		default:
			continue
		}
		if linalg.StaticLoopSizes(p.op)[first] == mlir.Dynamic && p.uses(i, first) {
			steps = limit
		}
	}
	if limit < size && steps == 0 {
		blocks := (size + limit - 1) / limit
		steps = (size + blocks - 1) / blocks
	}
	return steps
}

func product(sizes []int64) cost.Cost {
	total := cost.Cost(1)
	for _, n := range sizes {
		total *= cost.Cost(n)
	}
	return total
}
