package eval

import (
	"cmp"
	"slices"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/gpu"
	"github.com/gomlir/gomlir/dialects/internal/numeric"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
)

func attachCollectives(r *mlir.Registry) {
	interp.Define(r, func(*interp.Compiler, *gpu.BarrierOp) interp.Step {
		return func(f *interp.Frame) { Current(f).MeetBlock(f, interp.Value{}) }
	})
	interp.Define(r, allReduce)
	interp.Define(r, subgroupReduce)
	interp.Define(r, shuffle)
	interp.Define(r, rotate)
	interp.Define(r, broadcast)
}

// At returns the value from a position, which is poison if none came from there.
func (m *Meeting) At(position int64) interp.Value {
	if position < 0 || position >= int64(len(m.Values)) || !m.Active[position] {
		return interp.Poison
	}
	return m.Values[position]
}

// reduce combines the values from count positions, in order.
func (m *Meeting) reduce(first, stride, count int, combine numeric.Combine) (total interp.Value) {
	started := false
	for i := first; i < min(first+count*stride, len(m.Values)); i += stride {
		if m.Active[i] && started {
			total = combine(total, m.Values[i])
		} else if m.Active[i] {
			total, started = m.Values[i], true
		}
	}
	return total
}

var kinds = [...]arith.RMWKind{
	gpu.ReductionAdd: arith.RMWAddI, gpu.ReductionMul: arith.RMWMulI,
	gpu.ReductionAnd: arith.RMWAndI, gpu.ReductionOr: arith.RMWOrI, gpu.ReductionXor: arith.RMWXOrI,
	gpu.ReductionMinui: arith.RMWMinU, gpu.ReductionMaxui: arith.RMWMaxU, gpu.ReductionMinsi: arith.RMWMinS, gpu.ReductionMaxsi: arith.RMWMaxS,
	gpu.ReductionMinnumf: arith.RMWMinNumF, gpu.ReductionMaxnumf: arith.RMWMaxNumF,
	gpu.ReductionMinimumf: arith.RMWMinimumF, gpu.ReductionMaximumf: arith.RMWMaximumF,
}

// named returns the reduction that an op names, on scalars or on each lane of a vector.
func named(c *interp.Compiler, op *mlir.Op) numeric.Combine {
	kind, v := kinds[mlir.EnumValue(op.Prop("op"))], op.Result(0)
	if onFloats := mlir.AnyFloat.Accepts(mlir.ElemType(v.Type())); onFloats && kind == arith.RMWAddI {
		kind = arith.RMWAddF
	} else if onFloats && kind == arith.RMWMulI {
		kind = arith.RMWMulF
	}
	combine := numeric.Combiner(c, kind, v)
	row, ok := v.Type().(*mlir.VectorType)
	if !ok {
		return combine
	}
	return func(x, y interp.Value) interp.Value {
		elems := x.Elems(int(row.NumElements()))
		for i := range elems {
			elems[i] = combine(elems[i], y.Elem(i))
		}
		return interp.Aggregate(elems...)
	}
}

func allReduce(c *interp.Compiler, op *gpu.AllReduceOp) interp.Step {
	value, result, body := c.Slot(op.Value()), c.Slot(op.Result()), c.Region(op.Body())
	var byName numeric.Combine
	if body == nil {
		byName = named(c, op.Op())
	}
	return func(f *interp.Frame) {
		m := Current(f).MeetBlock(f, f.Get(value))
		if m.reduced == nil {
			m.reduced = new(m.reduce(0, 1, len(m.Values), func(x, y interp.Value) interp.Value {
				if body == nil {
					return byName(x, y)
				}
				f.Scatter(body.Args, []interp.Value{x, y})
				return f.Get(body.Run(f)[0])
			}))
		}
		f.Set(result, *m.reduced)
	}
}

func subgroupReduce(c *interp.Compiler, op *gpu.SubgroupReduceOp) interp.Step {
	size, _ := op.ClusterSize()
	count, stride := int(cmp.Or(size, SubgroupSize)), int(op.ClusterStride())
	if count < 0 || stride < 0 || count*stride > SubgroupSize {
		c.Failf(interp.Undefined, "has clusters that do not fit %d lanes", SubgroupSize)
	}
	value, result, combine := c.Slot(op.Value()), c.Slot(op.Result()), named(c, op.Op())
	return func(f *interp.Frame) {
		w := Current(f)
		first := w.Lane() - w.Lane()%(count*stride) + w.Lane()%stride
		f.Set(result, w.MeetSubgroup(f, f.Get(value)).reduce(first, stride, count, combine))
	}
}

// shuffle lets lanes beyond the first width form further groups of that size, as the lowering does.
func shuffle(c *interp.Compiler, op *gpu.ShuffleOp) interp.Step {
	operands, results, mode := c.Slots(op.Op().Operands()), c.Slots(op.Op().Results()), op.Mode()
	return func(f *interp.Frame) {
		w := Current(f)
		lane, source, width := int64(w.Lane()), f.Decide(operands[1]).Int(32), f.Decide(operands[2]).Int(32)
		if width < 1 {
			f.Failf(interp.Undefined, "has a width of %d", width)
		}
		switch mode {
		case gpu.ShuffleModeXor:
			source ^= lane
		case gpu.ShuffleModeDown:
			source += lane
		case gpu.ShuffleModeUp:
			source = lane - source
		case gpu.ShuffleModeIdx:
		}
		valid := source >= 0 && source < lane-lane%width+width
		if !valid {
			source = lane
		}
		f.Scatter(results, []interp.Value{w.MeetSubgroup(f, f.Get(operands[0])).At(source), interp.Bool(valid)})
	}
}

func rotate(c *interp.Compiler, op *gpu.RotateOp) interp.Step {
	value, results, offset, width := c.Slot(op.Value()), c.Slots(op.Op().Results()), op.Offset(), op.Width()
	return func(f *interp.Frame) {
		w := Current(f)
		lane := int64(w.Lane())
		f.Scatter(results, []interp.Value{w.MeetSubgroup(f, f.Get(value)).At((lane + offset) % width), interp.Bool(lane < width)})
	}
}

func broadcast(c *interp.Compiler, op *gpu.SubgroupBroadcastOp) interp.Step {
	operands, result := c.Slots(op.Op().Operands()), c.Slot(op.Result())
	return func(f *interp.Frame) {
		m := Current(f).MeetSubgroup(f, f.Get(operands[0]))
		lane := int64(slices.Index(m.Active, true))
		if len(operands) > 1 {
			lane = f.Decide(operands[1]).Int(32)
		}
		f.Set(result, m.At(lane))
	}
}
