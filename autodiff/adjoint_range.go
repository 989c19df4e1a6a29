package autodiff

import (
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

// The cell of an adjoint is cleared when it is taken, so most of the time it holds a zero. Turned into values, that zero would be
// passed round every loop and through every merge. Clearing the cell again just before its first addition ends that.

// maxAdjointRange bounds the blocks that are searched for each cell. One that is in use for longer is passed along.
const maxAdjointRange = 64

// An adjointCell holds what other blocks have added to the adjoint of a value.
type adjointCell struct {
	cell *mlir.Value
	elem mlir.Type
}

// clearCell builds a store of zero, and remembers it as such.
func (s *Sweep) clearCell(b *mlir.Builder, c adjointCell) {
	s.f.target.Set(b, c.cell, s.f.target.Constant(b, c.elem, 0))
	if before := b.Point.Before; before != nil {
		s.clears[before.Prev()] = true
	} else {
		s.clears[b.Point.Block.Last()] = true
	}
}

// narrowAdjoints clears each cell on the ways into the blocks where it may not be zero.
func (s *Sweep) narrowAdjoints() {
	for _, c := range s.adjointCells {
		s.p.poller.Poll()
		blocks, filled := s.rangeOf(c.cell)
		for _, point := range waysInto(blocks, filled) {
			if point.Block != s.turn { // which clears them all
				s.clearCell(s.f.builderAt(point, s.f.original.Loc()), c)
			}
		}
	}
}

// rangeOf returns the blocks that depend on what a cell holds when they start, and the set of those that may end with more than zero in it.
// It returns no blocks if there are too many.
func (s *Sweep) rangeOf(cell *mlir.Value) (blocks []*mlir.Block, filled map[*mlir.Block]bool) {
	first, last := map[*mlir.Block]*mlir.Op{}, map[*mlir.Block]*mlir.Op{}
	for user := range cell.Users() {
		op := s.f.body().Ancestor(user)
		b := op.Block()
		if first[b] == nil {
			blocks = append(blocks, b)
			first[b], last[b] = op, op
		} else if op.IsBefore(first[b]) {
			first[b] = op
		} else if last[b].IsBefore(op) {
			last[b] = op
		}
	}
	filled = map[*mlir.Block]bool{}
	for i := 0; i < len(blocks); i++ {
		b := blocks[i]
		if len(blocks)+len(b.Successors()) > maxAdjointRange {
			return nil, nil
		}
		if s.clears[last[b]] {
			continue
		}
		filled[b] = true
		for _, next := range b.Successors() {
			if !slices.Contains(blocks, next) {
				blocks = append(blocks, next)
			}
		}
	}
	return slices.DeleteFunc(blocks, func(b *mlir.Block) bool { return s.clears[first[b]] }), filled
}

// waysInto returns places on the ways into some blocks from those that are not filled. It returns none if there are too many.
func waysInto(blocks []*mlir.Block, filled map[*mlir.Block]bool) (points []mlir.Point) {
	for _, b := range blocks {
		for from := range b.Predecessors() {
			if len(points) > maxAdjointRange {
				return nil
			}
			if !filled[from] {
				points = append(points, mlir.Before(from.Last()))
			}
		}
	}
	return points
}
