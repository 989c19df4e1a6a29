package memslot

import (
	"slices"
	"sort"

	"github.com/gomlir/gomlir/analysis/dominance"
	"github.com/gomlir/gomlir/mlir"
)

// findMerges returns the blocks that need an argument, unless a branch could not pass it.
// It goes from each read straight to the nearest write or join above, and so never
// looks at the blocks in between, however long the slot is live.
func (p *promoter) findMerges() (merges []*mlir.Block, ok bool) {
	if p.tree == nil {
		return nil, true
	}
	var writers, readers []*mlir.Block
	for _, b := range p.sites {
		facts := p.about(b)
		if p.tree.Contains(b) {
			if facts.writes {
				writers = append(writers, b)
			}
			if facts.accesses[0].kind&mlir.Reads != 0 {
				readers = append(readers, b)
			}
		}
	}
	if readers == nil {
		return nil, true
	}
	var definers nearest
	if live, short := p.liveBlocks(readers); short && len(writers) <= maxShortLife {
		definers = newNearest(p.tree, p.withJoinsAmong(live, writers))
	} else {
		definers = newNearest(p.tree, p.withJoins(writers))
	}
	for needed := readers; len(needed) > 0; {
		if p.cancelled() {
			return nil, false
		}
		b := needed[len(needed)-1]
		needed = needed[:len(needed)-1]
		needAtEnd := func(b *mlir.Block) {
			if source := definers.above(b); source != nil && !p.about(source).writes {
				needed = append(needed, source)
			}
		}
		if facts := p.about(b); !facts.joins && !b.IsEntry() {
			needAtEnd(p.tree.Parent(b))
		} else if facts.joins && !facts.merges {
			p.visit(b).merges, merges = true, append(merges, b)
			for edge := range b.Edges() {
				if _, _, ok := edge.Branch().SuccessorArgRange(edge.Index()); !ok {
					return nil, false
				}
				p.visit(edge.From())
				needAtEnd(edge.From())
			}
		}
	}
	return merges, true
}

// maxShortLife bounds the edges along which a slot is live, if its joins are to be found by looking at each of them.
// That beats the frontiers, as in a ladder of branches those of each rung lead to all the others.
const maxShortLife = 16

// liveBlocks returns the blocks at whose start the slot is live, and reports whether they are few.
func (p *promoter) liveBlocks(readers []*mlir.Block) (live []*mlir.Block, short bool) {
	live, edges := slices.Clip(readers), 0
	for i := 0; i < len(live); i++ {
		for b := range live[i].Predecessors() {
			edges++
			if edges > maxShortLife {
				return nil, false
			}
			if p.tree.Contains(b) && !p.about(b).writes && !slices.Contains(live, b) {
				live = append(live, b)
			}
		}
	}
	return live, true
}

// withJoinsAmong is [promoter.withJoins] for only some blocks, which have all where the slot is live.
func (p *promoter) withJoinsAmong(live, blocks []*mlir.Block) []*mlir.Block {
	home := p.slot.Ref.Block()
	live = slices.DeleteFunc(slices.Clone(live), func(b *mlir.Block) bool {
		return b.OnlyEdge() != nil || b == home || !p.tree.Dominates(home, b)
	})
	for i := 0; i < len(blocks); i++ {
		for _, b := range live {
			if facts := p.about(b); !facts.joins && p.inFrontier(b, blocks[i]) {
				facts.joins = true
				if !facts.writes {
					blocks = append(blocks, b)
				}
			}
		}
	}
	return blocks
}

// inFrontier reports whether the dominance of a block ends at b.
func (p *promoter) inFrontier(b, of *mlir.Block) bool {
	for from := range b.Predecessors() {
		if p.tree.Contains(from) && p.tree.Dominates(of, from) {
			return of == b || !p.tree.Dominates(of, b)
		}
	}
	return false
}

// withJoins appends the iterated frontier of the writers, as far as the slot exists there.
func (p *promoter) withJoins(blocks []*mlir.Block) []*mlir.Block {
	home := p.slot.Ref.Block()
	p.mapFrontiers(home.Region())
	for i := 0; i < len(blocks); i++ {
		for _, b := range p.frontiers.Get(blocks[i]) {
			if facts := p.about(b); !facts.joins && b != home && p.tree.Dominates(home, b) {
				facts.joins = true
				if !facts.writes {
					blocks = append(blocks, b)
				}
			}
		}
	}
	return blocks
}

func (p *promoter) mapFrontiers(region *mlir.Region) {
	if p.mapped[region] {
		return
	}
	p.mapped[region] = true
	for join := range region.Blocks() {
		if p.cancelled() {
			return
		}
		for b := range join.Predecessors() {
			for ; p.tree.Contains(b) && b != p.tree.Parent(join); b = p.tree.Parent(b) {
				frontier := p.frontiers.At(b)
				if n := len(*frontier); n > 0 && (*frontier)[n-1] == join {
					break
				}
				*frontier = append(*frontier, join)
			}
		}
	}
}

// A nearest finds the closest of some blocks that dominates another. It cuts the
// preorder of the tree wherever the subtree of one of them starts or ends.
type nearest struct {
	tree *dominance.Tree
	cuts []cut
}

type cut struct {
	block *mlir.Block
	end   bool
	// answer holds from this cut to the next.
	answer *mlir.Block
}

func newNearest(tree *dominance.Tree, blocks []*mlir.Block) nearest {
	slices.SortFunc(blocks, tree.Compare)
	cuts, open := make([]cut, 0, 2*len(blocks)), []*mlir.Block{nil}
	for _, b := range append(blocks, nil) {
		for top := len(open) - 1; top > 0 && (b == nil || !tree.Dominates(open[top], b)); top-- {
			cuts, open = append(cuts, cut{open[top], true, open[top-1]}), open[:top]
		}
		if b != nil {
			cuts, open = append(cuts, cut{b, false, b}), append(open, b)
		}
	}
	return nearest{tree, cuts}
}

// above returns nil if none of the blocks is or dominates b, or b is unreachable.
func (n nearest) above(b *mlir.Block) *mlir.Block {
	i := sort.Search(len(n.cuts), func(i int) bool {
		c := n.cuts[i]
		return n.tree.Compare(b, c.block) < 0 || c.end && n.tree.Dominates(c.block, b)
	})
	if i == 0 {
		return nil
	}
	return n.cuts[i-1].answer
}
