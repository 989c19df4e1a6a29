package autodiff

import (
	"math"

	"github.com/gomlir/gomlir/analysis/loops"
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
)

// expressInductions computes each induction variable from its loop's counter too, so that it needs no tape.
func (p *plan) expressInductions() {
	for _, l := range p.f.forest.All() {
		count := p.counters[l]
		if count == nil || p.p.NoMinCut {
			continue
		}
		for _, iv := range l.Inductions() {
			if iv.Var != count && !p.Active(iv.Var) && iv.Start != nil && iv.Step != nil && mlir.BitWidth(iv.Var.Type()) <= 64 {
				p.Point, p.Loc = mlir.AtStart(l.Header), iv.Var.Loc()
				p.equivalent[iv.Var] = p.nthValue(iv, count)
			}
		}
	}
}

func (p *plan) nthValue(iv loops.Induction, count *mlir.Value) *mlir.Value {
	t := iv.Var.Type()
	n := p.Num(count).Convert(opcode.Trunc, t)
	return n.Apply(opcode.Mul, p.operand(iv.Step, t)).Apply(opcode.Add, p.operand(iv.Start, t)).Value
}

func (p *plan) operand(x mlir.FoldResult, t mlir.Type) Num {
	if v, ok := x.(*mlir.Value); ok {
		return p.Num(v)
	}
	n := x.(*mlir.IntegerAttr).Int64()
	constant := func(n int64) Num { return p.Num(p.f.target.Constant(p.Builder, t, float64(n))) }
	if low := n & math.MaxUint32; int64(float64(n)) != n { // a float holds only so many bits
		return constant(n-low).Apply(opcode.Or, constant(low))
	}
	return constant(n)
}

// tripBound builds a number that the iterations of l do not exceed, or returns nil.
func (p *plan) tripBound(l *loops.Loop) *mlir.Value {
	test, ok := l.Test()
	step, constant := mlir.ConstInt(test.Step)
	if !ok || !constant || test.Start == nil || test.Limit == nil || step.Width() > 64 || step.Int64() == 0 {
		return nil
	}
	t := test.Var.Type()
	low, high, stride := p.operand(test.Start, t), p.operand(test.Limit, t), step.Int64()
	predicate := test.Predicate &^ opcode.Equal
	if stride < 0 {
		low, high, stride, predicate = high, low, -stride, predicate.Swapped()
	}
	distance := high.Apply(opcode.Sub, low)
	switch predicate &^ opcode.Unsigned {
	case opcode.Less:
		distance = distance.If(low.Compare(predicate, high))
	case opcode.Less | opcode.Greater:
		if stride != 1 || test.OfNext && mlir.BitWidth(t) < 32 { // it might wrap around first
			return nil
		}
	default:
		return nil
	}
	distance = distance.Convert(opcode.ZExt, mlir.I64)
	return distance.Apply(opcode.UDiv, distance.Const(float64(stride))).Apply(opcode.Add, distance.Const(2)).Value
}
