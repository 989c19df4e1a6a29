package cost

import (
	"github.com/gomlir/gomlir/analysis/reduction"
	"github.com/gomlir/gomlir/mlir"
)

// An Entry is the cost of one op, without the ops in its regions.
type Entry struct {
	Op   *mlir.Op
	Cost Cost
}

// List returns the cost of each op nested in root, in order, short of those in other functions.
func (m Model) List(root mlir.OpLike) (entries []Entry) {
	var visit func(*mlir.Op)
	visit = func(parent *mlir.Op) {
		for _, r := range parent.Regions() {
			for op := range r.Ops() {
				if !mlir.Is[mlir.Function](op) {
					entries = append(entries, Entry{op, m.Op(op)})
					visit(op)
				}
			}
		}
	}
	visit(root.Op())
	return entries
}

// ChargeReductions changes a list so that the last op of each [reduction.Ladder] costs
// one reduction, and the ops that only the ladder needs cost nothing.
func (m Model) ChargeReductions(entries []Entry) {
	var absorbed mlir.Table[*mlir.Op, bool]
	for i, e := range entries {
		if l, ok := reduction.Match(e.Op); ok {
			entries[i].Cost = m.Of(Reduction{l.Code, TypeOf(l.Input.Type()), l.Flags})
			for _, op := range l.Unshared(e.Op) {
				absorbed.Set(op, true)
			}
		}
	}
	for i, e := range entries {
		if absorbed.Get(e.Op) {
			entries[i].Cost = 0
		}
	}
}
