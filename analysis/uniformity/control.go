package uniformity

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/dataflow"
	"github.com/gomlir/gomlir/analysis/loops"
	"github.com/gomlir/gomlir/mlir"
)

// split follows lanes that part at the end of a block, up to where all meet again.
func (p *propagator) split(from *mlir.Block) {
	region := from.Region()
	meet := p.dominance.PostTree(region).Parent(from)
	var apart mlir.Table[*mlir.Block, bool]
	apart.Set(from, true)
	blocks := []*mlir.Block{from}
	for i := 0; i < len(blocks); i++ {
		for _, to := range blocks[i].Successors() {
			if to != meet && !apart.Get(to) {
				apart.Set(to, true)
				blocks = append(blocks, to)
			}
		}
	}
	if meet != nil {
		blocks = append(blocks, meet)
	} else if !mlir.Is[mlir.Function](region.Parent()) {
		p.mark(region.Parent().Results()...)
	}
	if !slices.ContainsFunc(slices.Collect(from.Predecessors()), apart.Get) {
		blocks = blocks[1:]
	}
	irreducible := p.loops.Irreducible(region)
	for _, b := range blocks {
		if irreducible {
			p.mark(b.Args()...)
			p.markOutsideUses(b, func(user *mlir.Block) bool { return user != b })
		} else if p.mayJoin(from, b) {
			// Lanes that come round to a header before they meet the others wait there for every latch.
			p.join(b, from, func(pred *mlir.Block) bool {
				return apart.Get(pred) || b != meet && p.dominance.BlockDominates(b, from)
			})
		}
	}
	for l := p.loops.Of(from); l != nil && l.Op == nil && l.Header.Region() == region; l = l.Parent {
		if meet != nil && l.Contains(meet) {
			break
		}
		p.leave(l)
	}
}

// mayJoin is false of a block that all ways from the branch reach through one other block.
func (p *propagator) mayJoin(from, b *mlir.Block) bool {
	tree := p.dominance.Tree(b.Region())
	if tree.Dominates(b, from) {
		l := p.loops.Of(b)
		return l != nil && l.Header == b
	}
	above := tree.Parent(b)
	return above != nil && tree.Dominates(above, from)
}

// join marks the arguments of b that merge different values, if lanes that are apart enter it by several edges.
func (p *propagator) join(b, from *mlir.Block, apart func(*mlir.Block) bool) {
	tree, edges := p.dominance.Tree(b.Region()), 0
	for pred := range b.Predecessors() {
		// Lanes come back to a loop around the branch by its latches, and to any other from outside.
		if apart(pred) && tree.Dominates(b, pred) == tree.Dominates(b, from) {
			edges++
		}
	}
	if edges < 2 {
		return
	}
	for _, arg := range b.Args() {
		sources, known := dataflow.Sources(arg)
		if !known || slices.ContainsFunc(sources, func(use *mlir.Use) bool { return use.Value() != sources[0].Value() }) {
			p.mark(arg)
		}
	}
}

// leave treats each use after a loop of a value from inside it as divergent.
func (p *propagator) leave(l *loops.Loop) {
	if p.left[l] {
		return
	}
	p.left[l] = true
	for b := range l.Blocks() {
		p.markOutsideUses(b, func(user *mlir.Block) bool { return !l.Contains(user) })
	}
	for _, exit := range l.Exits() {
		passed, _ := exit.Branch.SuccessorArgs(exit.Successor)
		for i, v := range passed {
			if !l.Invariant(v) {
				p.mark(exit.Branch.Successor(exit.Successor).Arg(i))
			}
		}
	}
}

func (p *propagator) markOutsideUses(b *mlir.Block, outside func(*mlir.Block) bool) {
	values := b.Args()
	for op := range b.Ops() {
		if !op.Has(mlir.ConstantLike) {
			values = append(values, op.Results()...)
		}
	}
	for _, v := range values {
		for use := range v.Uses() {
			if outside(use.User().Block()) {
				p.divergentUse(use)
			}
		}
	}
}
