package ranges

import (
	"github.com/gomlir/gomlir/analysis/dominance"
	"github.com/gomlir/gomlir/mlir"
)

// A guardIndex has, for each value and each block that uses it, the guards that hold there, the nearest first.
type guardIndex map[valueIn]*guardList

type valueIn struct {
	value *mlir.Value
	block *mlir.Block
}

type guardList struct {
	guard
	next *guardList
}

func indexGuards(root *mlir.Op, dominators *dominance.Info) guardIndex {
	x := guardIndex{}
	// active has the guards of the blocks that dominate the one being visited, and holding has them by subject.
	var active []guard
	var holding mlir.Table[*mlir.Value, *guardList]
	leave := func(kept int) {
		for _, g := range active[kept:] {
			holding.Set(g.subject, holding.Get(g.subject).next)
		}
		active = active[:kept]
	}
	var visitRegions func(op *mlir.Op)
	visit := func(b *mlir.Block) {
		outer := len(active)
		active = entering(b).guards(active, 0)
		for _, g := range active[outer:] {
			holding.Set(g.subject, &guardList{g, holding.Get(g.subject)})
		}
		for op := b.First(); op != nil; op = op.Next() {
			for i := 0; len(active) > 0 && i < len(op.Operands()); i++ {
				if list := holding.Get(op.Operand(i)); list != nil {
					x[valueIn{op.Operand(i), b}] = list
				}
			}
			visitRegions(op)
		}
	}
	visitRegions = func(op *mlir.Op) {
		for _, r := range op.Regions() {
			// marks has the length of active at each depth of the dominator tree.
			marks := []int{len(active)}
			if r.HasOneBlock() {
				visit(r.Entry())
			} else if !r.Empty() {
				tree := dominators.Tree(r)
				for _, b := range tree.Preorder() {
					marks = marks[:tree.Depth(b)+1]
					leave(marks[tree.Depth(b)])
					visit(b)
					marks = append(marks, len(active))
				}
			}
			leave(marks[0])
		}
	}
	visitRegions(root)
	return x
}

// in returns the fact about v in a block that uses it. Of gives the fact that holds of a value everywhere.
func (x guardIndex) in(v *mlir.Value, b *mlir.Block, of func(*mlir.Value) Fact) Fact {
	plain := func(v *mlir.Value, _ *mlir.Block) Fact { return of(v) }
	return x.narrow(v, b, of(v), func(other *mlir.Value, at *mlir.Block) Fact { return x.narrow(other, at, of(other), plain) })
}

func (x guardIndex) narrow(v *mlir.Value, b *mlir.Block, f Fact, of func(*mlir.Value, *mlir.Block) Fact) Fact {
	if !f.tracked() || f.isConstant() {
		return f
	}
	list := x[valueIn{v, b}]
	for i := 0; list != nil && i < maxGuards; i++ {
		f, list = list.apply(f, of), list.next
	}
	return f
}
