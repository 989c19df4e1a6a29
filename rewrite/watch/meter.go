package watch

import (
	"github.com/gomlir/gomlir/analysis/cost"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// A meter measures what each rewrite saves, from the costs of the ops that it edits.
type meter struct {
	// costs has each op's cost before the running attempt.
	costs  mlir.Table[*mlir.Op, cost.Cost]
	edited []*mlir.Op
}

// hear returns, for an Applied event, what the attempt saved.
func (m *meter) hear(model *cost.Model, e rewrite.Event) (saved cost.Cost) {
	if model == nil {
		return 0
	}
	switch e.Kind {
	case rewrite.Started:
		*m = meter{}
		for op := range e.Op.Walk() {
			m.costs.Set(op, model.Op(op))
		}
	case rewrite.Inserted, rewrite.Modified, rewrite.Erasing:
		m.edited = append(m.edited, e.Op)
	case rewrite.Applied:
		for _, op := range m.edited {
			var now cost.Cost
			if !op.Erased() {
				now = model.Op(op)
			}
			// An op whose cost stays unknown says nothing against the rewrite.
			if before := m.costs.Get(op); before.Known() || now.Known() {
				saved += before - now
			}
			m.costs.Set(op, now)
		}
		m.edited = m.edited[:0]
	}
	return saved
}
