// Package liveness tells where values may still be used.
package liveness

import (
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

// An Info knows the live values at the borders of one region's blocks. A use in a
// nested region counts as a use by the op that holds it. A value from outside the
// region is live only as far as its uses inside need it.
type Info struct {
	region *mlir.Region
	blocks mlir.Table[*mlir.Block, borders]
	// rank numbers values in the order of their first use, which sorts every list.
	rank mlir.Table[*mlir.Value, int]
	// lastUse has the last op of a block that uses a value.
	lastUse map[place]*mlir.Op
}

type borders struct{ in, out []*mlir.Value }

type place struct {
	value *mlir.Value
	block *mlir.Block
}

// Analyze analyses a region, in time proportional to its size and that of the answer.
func Analyze(r *mlir.Region) *Info {
	l := &Info{region: r, lastUse: map[place]*mlir.Op{}}
	values, usedIn := l.findUses()
	for i, v := range values {
		l.spread(v, usedIn[i])
	}
	return l
}

func (l *Info) findUses() (values []*mlir.Value, usedIn [][]*mlir.Block) {
	var inside mlir.Table[*mlir.Op, bool]
	for user := range l.region.Ops() {
		for op := range user.Walk() {
			inside.Set(op, true)
			for _, v := range op.Operands() {
				if owner := v.Block().Parent(); owner != nil && inside.Get(owner) {
					continue
				}
				if l.rank.Get(v) == 0 {
					values, usedIn = append(values, v), append(usedIn, nil)
					l.rank.Set(v, len(values))
				}
				at, i := place{v, user.Block()}, l.rank.Get(v)-1
				if l.lastUse[at] == nil {
					usedIn[i] = append(usedIn[i], at.block)
				}
				l.lastUse[at] = user
			}
		}
	}
	return values, usedIn
}

// spread walks back from the blocks that use v to its definition.
func (l *Info) spread(v *mlir.Value, todo []*mlir.Block) {
	for len(todo) > 0 {
		b := todo[len(todo)-1]
		todo = todo[:len(todo)-1]
		if b == v.Block() || !add(&l.blocks.At(b).in, v) {
			continue
		}
		for pred := range b.Predecessors() {
			if add(&l.blocks.At(pred).out, v) {
				todo = append(todo, pred)
			}
		}
	}
}

func add(list *[]*mlir.Value, v *mlir.Value) bool {
	if n := len(*list); n > 0 && (*list)[n-1] == v {
		return false
	}
	*list = append(*list, v)
	return true
}

// In returns the values that are live when b starts, without its own arguments.
// The slice belongs to the Info.
func (l *Info) In(b *mlir.Block) []*mlir.Value { return slices.Clip(l.blocks.Get(b).in) }

// Out returns the values that are live when b has ended. The slice belongs to the Info.
func (l *Info) Out(b *mlir.Block) []*mlir.Value { return slices.Clip(l.blocks.Get(b).out) }

// LiveAfter reports whether v is defined, and may still be used, once op has run.
// The op stands directly in the region.
func (l *Info) LiveAfter(v *mlir.Value, op *mlir.Op) bool {
	if def := v.Op(); def != nil && def.Block() == op.Block() && op.IsBefore(def) {
		return false
	}
	if last := l.lastUse[place{v, op.Block()}]; last != nil && op.IsBefore(last) {
		return true
	}
	_, out := slices.BinarySearchFunc(l.Out(op.Block()), l.rank.Get(v), func(each *mlir.Value, rank int) int {
		return l.rank.Get(each) - rank
	})
	return out
}
