package optimize

import (
	"github.com/gomlir/gomlir/analysis/cost"
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/dialects/linalg"
	"github.com/gomlir/gomlir/internal/lists"
	"github.com/gomlir/gomlir/mlir"
)

// An estimator prices the plans for one op.
type estimator struct {
	cost.Model
	// latency is the time from one value of an init to its next.
	latency cost.Cost
	bodies  map[int64]cost.Cost
}

func newEstimator(m cost.Model, op linalg.Structured) *estimator {
	e := &estimator{Model: m, bodies: map[int64]cost.Cost{}}
	m.Kind = cost.Latency
	for _, next := range op.Body().Last().Operands() {
		if !next.IsArg() && next.Block() == op.Body() {
			e.latency = max(e.latency, known(m.Op(next.Op())))
		}
	}
	return e
}

func known(c cost.Cost) cost.Cost {
	if c.Known() {
		return c
	}
	return unknownCost
}

// bodyCost returns the cost of op's body on vectors of a width.
func bodyCost(m cost.Model, op linalg.Structured, width int64) (total cost.Cost) {
	for inner := range op.Body().Walk() {
		c := known(m.Op(inner))
		if width > 1 && len(inner.Operands()) > 0 && len(inner.Results()) > 0 {
			t := cost.TypeOf(inner.Operand(len(inner.Operands()) - 1).Type()).WithLanes(int(width))
			c *= m.Parts(t)
			if o := opcode.Of(inner); o.Code != "" && inner.Operand(0).Type() == inner.Result(0).Type() {
				c = known(m.Combine(o.Code, t, o.Flags))
			}
		}
		total += c
	}
	return total
}

// total returns the cost of all tiles, with the smaller ones at the edges.
func (e *estimator) total(p plan) (total cost.Cost) {
	columns, rows := p.size(p.across), p.size(p.down)
	steps := product(lists.Pick(p.sizes, p.reductions))
	for _, w := range [][2]int64{{p.width, columns / p.width}, {columns % p.width, 1}} {
		for _, h := range [][2]int64{{p.rows, rows / p.rows}, {rows % p.rows, 1}} {
			if w[0] > 0 && h[0] > 0 {
				total += cost.Cost(w[1]*h[1]) * (steps*e.step(p, w[0], h[0]) + e.ends(p, w[0], h[0]))
			}
		}
	}
	for i := range p.op.Inputs() {
		if p.packs(i) {
			vectors := cost.Cost(columns) / cost.Cost(p.width) * product(lists.Pick(p.sizes, p.panelLoops(i)))
			total += vectors * (e.move(p, i, p.width, p.access(i, p.across)) + e.move(p, i, p.width, contiguous))
		}
	}
	return total * product(lists.Pick(p.sizes, p.independent)) / cost.Cost(columns*rows)
}

// step returns the cost of one step of the reduction loops on a tile. Counting it costs 1.
func (e *estimator) step(p plan, width, rows int64) cost.Cost {
	if _, ok := e.bodies[width]; !ok {
		e.bodies[width] = bodyCost(e.Model, p.op, width)
	}
	total := 1 + cost.Cost(rows)*e.bodies[width]
	for i := range p.op.Inputs() {
		switch {
		case !p.isRead(i):
		case p.packs(i):
			total += e.move(p, i, width, contiguous)
		case p.uses(i, p.down):
			total += cost.Cost(rows) * e.move(p, i, width, p.access(i, p.across))
		default:
			total += e.move(p, i, width, p.access(i, p.across))
		}
	}
	if len(p.reductions) > 0 {
		return max(total, e.latency)
	}
	return total
}

// ends returns the cost of loading and storing a tile.
func (e *estimator) ends(p plan, width, rows int64) (total cost.Cost) {
	for i := len(p.op.Inputs()); i < len(p.maps); i++ {
		total += 2 * cost.Cost(rows) * e.move(p, i, width, p.access(i, p.across))
	}
	return total
}

// move returns the cost of loading a row of operand i, which is about that of storing it.
func (e *estimator) move(p plan, i int, width int64, how access) cost.Cost {
	scalar, row := known(e.Of(cost.Memory{Type: p.elem(i)})), p.elem(i).WithLanes(int(width))
	switch {
	case how == same || width == 1:
		return scalar
	case how == contiguous:
		return known(e.Of(cost.Memory{Type: row}))
	}
	return known(e.LaneByLane(row, 0, scalar))
}

// registers returns how many a tile needs: for its rows, for the vectors that they share, and two for the work on a row.
func (e *estimator) registers(p plan) int {
	needed := cost.Cost(2)
	for i := range p.maps {
		parts := cost.Cost(1)
		if p.width > 1 && mlir.AnyMemRef.Accepts(p.operand(i).Type()) {
			parts = e.Parts(p.elem(i).WithLanes(int(p.width)))
		}
		if i >= len(p.op.Inputs()) {
			needed += cost.Cost(p.rows) * parts
		} else if p.rows > 1 && p.isRead(i) && !p.uses(i, p.down) {
			needed += parts
		}
	}
	return int(needed)
}
