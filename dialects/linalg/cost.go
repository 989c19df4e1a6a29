package linalg

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/cost"
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
)

func attachCosts(r *mlir.Registry) {
	cost.Define(r, cost.Free, YieldDef, IndexDef)
	cost.Define(r, func(m cost.Model, op *mlir.Op) cost.Cost {
		return repeated(m, Shape(op.Result(0)), moves(m, op.Result(0), 1, 1))
	}, PackDef, UnpackDef)
	cost.Define(r, func(m cost.Model, op *SoftmaxOp) cost.Cost {
		work := m.Sequence(cost.TypeOf(ElemType(op.Input())), opcode.MaxNum, opcode.FSub, opcode.Exp, opcode.FAdd, opcode.FDiv)
		return repeated(m, Shape(op.Input()), work+moves(m, op.Input(), 4, 2))
	})
}

// moves returns the cost of some loads and stores of elements of v.
func moves(m cost.Model, v *mlir.Value, loads, stores cost.Cost) cost.Cost {
	t := cost.TypeOf(ElemType(v))
	return loads*m.Of(cost.Memory{Type: t}) + stores*m.Of(cost.Memory{Store: true, Type: t})
}

// repeated returns the cost of a step at each point of some loops. The code for it is there only once.
func repeated(m cost.Model, sizes []int64, step cost.Cost) cost.Cost {
	if m.Kind == cost.Size {
		return step
	}
	if slices.Contains(sizes, mlir.Dynamic) {
		return cost.Unknown()
	}
	for _, n := range sizes {
		step *= cost.Cost(n)
	}
	return step
}

// Cost is that of scalar code for all steps, less the one run of the body that the ops in it are charged.
func (s *structured) Cost(m cost.Model) cost.Cost {
	var body, memory cost.Cost
	for op := range s.Body().Ops() {
		body += m.Total(op)
	}
	for i, v := range s.Op().Operands() {
		if anyArray.Accepts(v.Type()) && !s.Body().Arg(i).Unused() {
			memory += moves(m, v, 1, 0)
		}
	}
	for _, init := range s.Inits() {
		memory += moves(m, init, 0, 1)
	}
	return max(repeated(m, StaticLoopSizes(s), body+memory)-body, 0)
}
