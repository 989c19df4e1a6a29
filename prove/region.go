package prove

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/graph"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/prove/smt"
)

// A plan is the order in which to follow the blocks of a region.
type plan struct {
	stages []stage
	// carried has the values that a loop defines anew on each turn and that other blocks use. Paths carry them as if they were arguments.
	carried []*mlir.Value
}

// A stage is a block, or a loop that starts with it.
type stage struct {
	head *mlir.Block
	// blocks has all of a loop's, and body their order without the head.
	blocks []*mlir.Block
	body   []stage
}

func (e *Encoder) planOf(region *mlir.Region) *plan {
	if e.plans[region] == nil {
		p := &plan{stages: e.stagesOf(graph.Blocks().ReversePostorder(region.Entry()))}
		for _, s := range p.stages {
			for _, b := range s.blocks {
				p.carried = appendUsedElsewhere(p.carried, b, b.Args())
				for op := range b.Ops() {
					p.carried = appendUsedElsewhere(p.carried, b, op.Results())
				}
			}
		}
		e.plans[region] = p
	}
	return e.plans[region]
}

func appendUsedElsewhere(list []*mlir.Value, b *mlir.Block, values []*mlir.Value) []*mlir.Value {
	for _, v := range values {
		for user := range v.Users() {
			if b.Ancestor(user) == nil {
				list = append(list, v)
				break
			}
		}
	}
	return list
}

// stagesOf orders blocks, which come in reverse postorder, so that edges between them go forward or to the head of a loop.
func (e *Encoder) stagesOf(blocks []*mlir.Block) (stages []stage) {
	position := map[*mlir.Block]int{}
	for i, b := range blocks {
		e.step()
		position[b] = i + 1
	}
	search := graph.Search[*mlir.Block]{Successors: func(b *mlir.Block) []*mlir.Block {
		return slices.DeleteFunc(slices.Clone(b.Successors()), func(next *mlir.Block) bool { return position[next] == 0 })
	}}
	for _, component := range slices.Backward(search.Components(blocks...)) {
		slices.SortFunc(component, func(a, b *mlir.Block) int { return position[a] - position[b] })
		s := stage{head: component[0]}
		if len(component) > 1 || slices.Contains(s.head.Successors(), s.head) {
			s.blocks, s.body = component, e.stagesOf(component[1:])
		}
		stages = append(stages, s)
	}
	return stages
}

// A visit is one run of a region.
type visit struct {
	*Encoder
	carried []*mlir.Value
	waiting map[*mlir.Block]*path
	exit    *path
}

// Run follows a region from the current op, and returns the operands of the terminator that leaves it.
// If none can, it returns nil, and [Encoder.SetAll] then does nothing.
func (e *Encoder) Run(region *mlir.Region, args ...Value) []Value {
	if region.Empty() || e.reached.IsFalse() {
		return nil
	}
	defer func(op *mlir.Op, jump func(int, *smt.Term)) { e.op, e.jump = op, jump }(e.op, e.jump)
	p := e.planOf(region)
	v := &visit{Encoder: e, carried: p.carried}
	v.waiting = map[*mlir.Block]*path{region.Entry(): e.here(append(make([]Value, len(p.carried)), args...))}
	e.jump = v.jumpTo
	stack := len(e.stack)
	v.runStages(p.stages)
	results := e.follow(v.exit)
	if region.Parent().Has(mlir.AllocationScope) {
		e.releaseStack(stack)
	}
	return results
}

func (v *visit) runStages(stages []stage) {
	for _, s := range stages {
		v.runBlock(s.head)
		v.runStages(s.body)
		for turns := (counter{loop: s.head.Last()}); v.waiting[s.head] != nil; {
			v.follow(v.waiting[s.head])
			if !v.mayTurn(&turns) {
				delete(v.waiting, s.head)
				break
			}
			v.runBlock(s.head)
			v.runStages(s.body)
		}
	}
}

func (v *visit) runBlock(b *mlir.Block) {
	v.step()
	values := v.follow(v.waiting[b])
	delete(v.waiting, b)
	if v.reached.IsFalse() {
		return
	}
	for i, carried := range v.carried {
		v.frame.values[carried] = values[i]
	}
	v.SetAll(b.Args(), values[len(v.carried):])
	for op := range b.Ops() {
		v.encode(op)
		if v.reached.IsFalse() {
			return
		}
	}
	if len(b.Successors()) == 0 {
		var operands []*mlir.Value
		if last := b.Terminator(); last != nil {
			operands = last.Operands()
		}
		v.exit = v.join(v.exit, v.here(v.GetAll(operands)))
	}
}

func (v *visit) jumpTo(successor int, when *smt.Term) {
	args, _ := v.op.SuccessorArgs(successor)
	values := make([]Value, len(v.carried))
	for i, carried := range v.carried {
		values[i] = v.frame.values[carried]
	}
	to := v.op.Successor(successor)
	v.waiting[to] = v.join(v.waiting[to], v.when(when, append(values, v.GetAll(args)...)))
}
