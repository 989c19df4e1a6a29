package dominance

import "github.com/gomlir/gomlir/mlir"

// A flatRegion has a region's edges by the positions of its blocks, which count from 1. Reading the blocks in their
// order waits far less for memory than a search through them would.
type flatRegion struct {
	blocks []*mlir.Block
	// onward leads to the blocks that a tree may have below one, and back is its reverse.
	onward, back edgeLists
	targets      []*mlir.Block
}

type edgeLists struct{ starts, to []int32 }

func (e *edgeLists) of(at int32) []int32 { return e.to[e.starts[at]:e.starts[at+1]] }

// read follows branches, or with post goes against them. It leaves the positions in an empty table.
func (f *flatRegion) read(r *mlir.Region, post bool, positions *mlir.Table[*mlir.Block, int32]) {
	f.blocks, f.onward.starts = zeros(f.blocks, 1), zeros(f.onward.starts, 2)
	for b := r.Entry(); b != nil; b = b.Next() {
		positions.Set(b, int32(len(f.blocks)))
		if post {
			f.targets = appendPredecessors(f.targets, b)
		} else {
			f.targets = append(f.targets, b.Successors()...)
		}
		f.blocks, f.onward.starts = append(f.blocks, b), append(f.onward.starts, int32(len(f.targets)))
	}
	// Only in invalid IR does an edge leave the region. It then leads to the entry, which changes no dominator.
	f.onward.to = f.onward.to[:0]
	for _, b := range f.targets {
		f.onward.to = append(f.onward.to, max(*positions.At(b), 1))
	}
	f.back.reverse(&f.onward)
}

func appendPredecessors(list []*mlir.Block, b *mlir.Block) []*mlir.Block {
	for e := range b.Edges() {
		// A branch that is detached, or is not last in its block, makes no edge.
		if from := e.From(); from != nil && from.Last() == e.Branch() && from.Region() == b.Region() {
			list = append(list, from)
		}
	}
	return list
}

func (e *edgeLists) reverse(other *edgeLists) {
	e.starts, e.to = zeros(e.starts, len(other.starts)), zeros(e.to, len(other.to))
	for _, to := range other.to {
		e.starts[to]++
	}
	for at := 1; at < len(e.starts); at++ {
		e.starts[at] += e.starts[at-1]
	}
	for from := range int32(len(other.starts) - 1) {
		for _, to := range other.of(from) {
			e.starts[to]--
			e.to[e.starts[to]] = from
		}
	}
}

// forget lets go of the IR.
func (f *flatRegion) forget() {
	clear(f.blocks)
	clear(f.targets)
	f.targets = f.targets[:0]
}
