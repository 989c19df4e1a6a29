package autodiff

import (
	"math"
	"slices"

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
		p.expressPointers(l, count)
		p.Point = mlir.Before(entering(l).Last())
		if last := p.lastCount(l); last != nil {
			p.finals[count] = p.Num(last).Apply(opcode.Add, p.Num(p.count(0))).Value.Op()
		}
	}
}

// A Strider is a [Target] whose loops may step through memory by a pointer.
type Strider interface {
	// Stride builds the pointer that count runs of an op make of start. It returns nil unless
	// the op only moves its first operand, by a distance that its other operands give.
	Stride(b *mlir.Builder, step *mlir.Op, start, count *mlir.Value) *mlir.Value
}

func (p *plan) expressPointers(l *loops.Loop, count *mlir.Value) {
	strider, ok := p.f.target.(Strider)
	if !ok {
		return
	}
	starts, _ := entering(l).Last().SuccessorArgs(0)
	nexts, _ := l.Latches[0].Last().SuccessorArgs(0)
	for i, arg := range l.Header.Args() {
		step := nexts[i].Op()
		if step == nil || KindOf(arg.Type()) != Pointer || mlir.First(step.Operands()) != arg {
			continue
		}
		if !slices.ContainsFunc(step.Operands()[1:], func(v *mlir.Value) bool { return !l.Invariant(v) }) {
			p.Point, p.Loc = mlir.AtStart(l.Header), arg.Loc()
			p.equivalent[arg] = strider.Stride(p.Builder, step, starts[i], count)
		}
	}
}

func (p *plan) nthValue(iv loops.Induction, count *mlir.Value) *mlir.Value {
	t := iv.Var.Type()
	n := p.Num(count).Convert(opcode.Trunc, t)
	return n.Apply(opcode.Mul, p.operand(iv.Step, t)).Apply(opcode.Add, p.operand(iv.Start, t)).Value
}

func (s *Sweep) operand(x mlir.FoldResult, t mlir.Type) Num {
	if v, ok := x.(*mlir.Value); ok {
		return s.Num(v)
	}
	n := x.(*mlir.IntegerAttr).Int64()
	constant := func(n int64) Num { return s.Num(s.f.target.Constant(s.Builder, t, float64(n))) }
	low := n & math.MaxUint32
	if int64(float64(n)) != n { // a float holds only so many bits
		return constant(n-low).Apply(opcode.Or, constant(low))
	}
	return constant(n)
}

// tripBound builds a number that the iterations of l do not exceed, or returns nil.
func (s *Sweep) tripBound(l *loops.Loop) *mlir.Value {
	test, ok := l.Test()
	step, constant := mlir.ConstInt(test.Step)
	if !ok || !constant || test.Start == nil || test.Limit == nil || step.Width() > 64 || step.Int64() == 0 {
		return nil
	}
	t := test.Var.Type()
	low, high, stride := s.operand(test.Start, t), s.operand(test.Limit, t), step.Int64()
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

// lastCount builds the number of times that l goes back to its header, or returns nil.
func (s *Sweep) lastCount(l *loops.Loop) *mlir.Value {
	test, ok := l.Test()
	step, constant := mlir.ConstInt(test.Step)
	if !ok || !constant || test.Start == nil || test.Limit == nil || step.Width() > 64 || step.Int64() == 0 {
		return nil
	}
	stride, predicate := step.Int64(), test.Predicate
	noWrap := opcode.NoSignedWrap
	if predicate&opcode.Unsigned != 0 {
		noWrap = opcode.NoUnsignedWrap
	}
	if stride < 0 {
		predicate = predicate.Swapped()
	}
	relation, next := predicate&^opcode.Unsigned, opcode.Of(test.Next)
	steps := relation == opcode.Less || relation == opcode.Less|opcode.Greater
	wraps := next.Flags&noWrap == 0 || noWrap == opcode.NoUnsignedWrap && (stride < 0 || next.Code != opcode.Add)
	bounded := relation&^opcode.Equal == opcode.Less && !wraps
	byOnes := steps && stride*stride == 1
	if stride != int64(int32(stride)) || !byOnes && !bounded {
		return nil
	}
	t := test.Var.Type()
	low, high := s.operand(test.Start, t), s.operand(test.Limit, t)
	if test.OfNext {
		low = low.Apply(opcode.Add, s.operand(test.Step, t))
	}
	if stride < 0 {
		low, high, stride = high, low, -stride
	}
	distance := high.Apply(opcode.Sub, low).Convert(opcode.ZExt, mlir.I64)
	if relation == opcode.Less|opcode.Greater {
		return distance.Value
	}
	if relation == opcode.Less {
		distance = distance.Apply(opcode.Sub, distance.Const(1))
	}
	rounds := distance.Apply(opcode.UDiv, distance.Const(float64(stride))).Apply(opcode.Add, distance.Const(1))
	return rounds.If(low.Compare(predicate, high)).Value
}
