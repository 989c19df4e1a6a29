package deriv

import (
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/gpu"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/mlir"
)

func attachCollectives(r *mlir.Registry) {
	autodiff.Define(r, autodiff.Sync{Reverse: func(s *autodiff.Sweep, _ *mlir.Op) func() {
		return func() { gpu.Barrier(s) }
	}}, gpu.BarrierDef)
	autodiff.DefineFunc(r, reductionRule, gpu.AllReduceDef, gpu.SubgroupReduceDef)
	autodiff.DefineFunc(r, func(_ *autodiff.Module, op *mlir.Op) autodiff.Rule {
		if autodiff.KindOf(op.Operand(0).Type()) != autodiff.Real {
			return nil
		}
		return autodiff.Linear{Transpose: transposeMove}
	}, gpu.ShuffleDef, gpu.RotateDef, gpu.SubgroupBroadcastDef)
}

func reductionRule(_ *autodiff.Module, op *mlir.Op) autodiff.Rule {
	if op.Prop("op") == nil || autodiff.KindOf(op.Operand(0).Type()) != autodiff.Real {
		return nil
	}
	switch gpu.Reduction(mlir.EnumValue(op.Prop("op"))) {
	case gpu.ReductionAdd:
		return autodiff.Linear{
			Transpose: func(s *autodiff.Sweep, op *mlir.Op, d *mlir.Value) { s.Accumulate(op.Operand(0), sum(s, op, d).Value) },
		}
	case gpu.ReductionMinnumf, gpu.ReductionMaxnumf, gpu.ReductionMinimumf, gpu.ReductionMaximumf:
		return autodiff.Custom{Forward: extremeTangent, Reverse: extremeAdjoint}
	}
	return nil
}

// sum adds up a value over the work-items that a reduction combines.
func sum(s *autodiff.Sweep, reduction *mlir.Op, v *mlir.Value) autodiff.Num {
	same := s.Clone(reduction, nil)
	same.SetOperand(0, v)
	same.SetProp("op", gpu.ReductionAdd.Attr(s.Context()))
	return s.Num(same.Result(0))
}

// share returns the part of d that falls to a work-item. Those that hold the extreme get equal parts, and the others none.
func share(s *autodiff.Sweep, op *mlir.Op, d autodiff.Num) autodiff.Num {
	holds := s.Num(op.Operand(0)).Compare(opcode.Equal, s.Num(op.Result(0)))
	return d.Div(sum(s, op, d.Const(1).If(holds).Value)).If(holds)
}

func extremeTangent(s *autodiff.Sweep, op *mlir.Op) {
	s.SetShadow(op.Result(0), sum(s, op, share(s, op, s.Num(s.Shadow(op.Operand(0)))).Value).Value)
}

func extremeAdjoint(s *autodiff.Sweep, op *mlir.Op) func() {
	return func() { s.Accumulate(op.Operand(0), share(s, op, sum(s, op, s.Adjoint(op.Result(0)))).Value) }
}

// transposeMove has each lane collect the adjoints of those that took its value.
func transposeMove(s *autodiff.Sweep, op *mlir.Op, d *mlir.Value) {
	if op.Def() == gpu.SubgroupBroadcastDef {
		s.Errorf("'%s' does not say which lanes take part, which reverse mode must know: use gpu.shuffle", op.Name())
		return
	}
	b := s.Builder
	lane, size := toI32(b, gpu.LaneID(b)), toI32(b, gpu.SubgroupSize(b))
	source, width := sourceLane(b, op, lane)
	first := arith.SubI(b, lane, arith.RemUI(b, lane, width))
	end := arith.MinUI(b, arith.AddI(b, first, width), arith.MinUI(b, size, lanesLeft(b, lane)))
	takenBy := func(b *mlir.Builder, other *mlir.Value) *mlir.Value {
		defer s.MoveTo(b.Point)()
		within := arith.CmpI(b, arith.SubI(b, other, first), arith.SubI(b, end, first), arith.IntULT)
		other = arith.Select(b, within, other, lane)
		read := func(v *mlir.Value) *mlir.Value {
			return gpu.Shuffle(b, v, other, size, gpu.ShuffleModeIdx).ShuffleResult()
		}
		took := arith.AndI(b, within, arith.CmpI(b, read(source), lane, arith.IntEQ))
		return s.Num(read(d)).If(s.Num(took)).Value
	}
	if other := onlyTaker(b, op, lane); other != nil {
		keepsOwn := arith.CmpI(b, source, lane, arith.IntEQ)
		s.Accumulate(op.Operand(0), s.Num(takenBy(b, other)).Add(s.Num(d).If(s.Num(keepsOwn))).Value)
		return
	}
	zero, one := arith.ConstantInt(b, mlir.I32, 0), arith.ConstantInt(b, mlir.I32, 1)
	s.Accumulate(op.Operand(0), scf.BuildFor(b, zero, width, one, []*mlir.Value{s.Zero(d.Type())},
		func(b *mlir.Builder, i *mlir.Value, sums []*mlir.Value) []*mlir.Value {
			defer s.MoveTo(b.Point)()
			return []*mlir.Value{s.Sum(sums[0], takenBy(s.Builder, arith.AddI(s, first, i)))}
		}).Outputs()[0])
}

// sourceLane builds the lane whose value a shuffle or a rotation gives this one, and returns the op's width.
func sourceLane(b *mlir.Builder, op *mlir.Op, lane *mlir.Value) (source, width *mlir.Value) {
	if rotate, ok := mlir.As[*gpu.RotateOp](op); ok {
		width = arith.ConstantInt(b, mlir.I32, rotate.Width())
		return arith.RemUI(b, arith.AddI(b, lane, arith.ConstantInt(b, mlir.I32, rotate.Offset())), width), width
	}
	shuffle := (*gpu.ShuffleOp)(op)
	source = shuffle.Offset()
	switch shuffle.Mode() {
	case gpu.ShuffleModeXor:
		source = arith.XOrI(b, lane, source)
	case gpu.ShuffleModeDown:
		source = arith.AddI(b, lane, source)
	case gpu.ShuffleModeUp:
		source = arith.SubI(b, lane, source)
	case gpu.ShuffleModeIdx:
	}
	return arith.Select(b, shuffle.Valid(), source, lane), shuffle.Width()
}

// onlyTaker returns the one other lane that may take a lane's value in a shuffle by a constant, or nil.
func onlyTaker(b *mlir.Builder, op *mlir.Op, lane *mlir.Value) *mlir.Value {
	shuffle, ok := mlir.As[*gpu.ShuffleOp](op)
	if !ok || mlir.ConstantOf(shuffle.Offset()) == nil || mlir.IsInt(shuffle.Offset(), 0) {
		return nil
	}
	switch shuffle.Mode() {
	case gpu.ShuffleModeXor:
		return arith.XOrI(b, lane, shuffle.Offset())
	case gpu.ShuffleModeDown:
		return arith.SubI(b, lane, shuffle.Offset())
	case gpu.ShuffleModeUp:
		return arith.AddI(b, lane, shuffle.Offset())
	}
	return nil
}

// lanesLeft builds the number of the block's work-items from the first of this subgroup on.
func lanesLeft(b *mlir.Builder, lane *mlir.Value) *mlir.Value {
	position, count := flatPosition(b)
	return arith.AddI(b, toI32(b, arith.SubI(b, count, position)), lane)
}

// flatPosition builds the position of the work-item in its block, and the size of that.
func flatPosition(b *mlir.Builder) (position, count *mlir.Value) {
	position, count = arith.ConstantIndex(b, 0), arith.ConstantIndex(b, 1)
	for _, axis := range []gpu.Dimension{gpu.DimensionX, gpu.DimensionY, gpu.DimensionZ} {
		position = arith.AddI(b, position, arith.MulI(b, gpu.ThreadID(b, axis), count))
		count = arith.MulI(b, count, gpu.BlockDim(b, axis))
	}
	return position, count
}

func toI32(b *mlir.Builder, index *mlir.Value) *mlir.Value {
	return arith.IndexCast(b, mlir.I32, index)
}
