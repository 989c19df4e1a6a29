package eval

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/internal/evalutil"
	"github.com/gomlir/gomlir/dialects/internal/numeric"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/internal/rowmajor"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apint"
)

func attachViews(r *mlir.Registry) {
	interp.Define(r, cast)
	interp.Define(r, memorySpaceCast)
	interp.Define(r, numeric.Same, memref.AssumeAlignmentDef)
	interp.Define(r, subView)
	interp.Define(r, reinterpretCast)
	interp.Define(r, reshape)
	interp.Define(r, collapseShape)
	interp.Define(r, expandShape)
	interp.Define(r, transpose)
	interp.Define(r, byteView)
	numeric.Table{
		memref.DistinctObjectsDef: func(c *interp.Compiler, op *mlir.Op) interp.Step {
			from, to := c.Slots(op.Operands()), c.Slots(op.Results())
			return func(f *interp.Frame) { f.Move(to, from) }
		},
		memref.DimDef:                          evalutil.Dim,
		memref.RankDef:                         evalutil.Rank,
		memref.ExtractAlignedPointerAsIndexDef: alignedPointer,
		memref.ExtractStridedMetadataDef:       stridedMetadata,
	}.Define(r)
}

// onSource returns the step of an op that uses the memref in its first operand. If that is poison, it calls
// check, which may be nil, and makes the results poison. An unranked memref must not be: it only points to its description.
func onSource(c *interp.Compiler, op *mlir.Op, use func(*interp.Frame, *interp.MemRef), check interp.Step) interp.Step {
	source, results, ranked := c.Slot(op.Operand(0)), c.Slots(op.Results()), typeOf(op.Operand(0)).Ranked()
	return func(f *interp.Frame) {
		if !f.Get(source).IsPoison() || !ranked {
			use(f, f.MemRef(source))
			return
		}
		if check != nil {
			check(f)
		}
		for _, result := range results {
			f.Set(result, interp.Poison)
		}
	}
}

func alignedPointer(c *interp.Compiler, op *mlir.Op) interp.Step {
	result, width := c.Slot(op.Result(0)), c.Width(mlir.Index)
	return onSource(c, op, func(f *interp.Frame, m *interp.MemRef) { f.Set(result, interp.Int(width, int64(m.Base.Bits()))) }, nil)
}

func stridedMetadata(c *interp.Compiler, op *mlir.Op) interp.Step {
	results, width := c.Slots(op.Results()), c.Width(mlir.Index)
	return onSource(c, op, func(f *interp.Frame, m *interp.MemRef) {
		f.Set(results[0], interp.Box(&interp.MemRef{Base: m.Base}))
		for i, n := range slices.Concat([]int64{m.Offset}, m.Sizes, m.Strides) {
			f.Set(results[1+i], interp.Int(width, n))
		}
	}, nil)
}

// view returns the step of an op whose result is a copy of its first operand that change has changed.
// The slices in the copy are still the operand's. For poison, change gets what the type says, to make its checks on.
func view(c *interp.Compiler, op mlir.OpLike, change func(f *interp.Frame, m *interp.MemRef)) interp.Step {
	source, result, t := op.Op().Operand(0), c.Slot(op.Op().Result(0)), typeOf(op.Op().Result(0))
	use := func(f *interp.Frame, from *interp.MemRef) {
		m := *from
		change(f, &m)
		evalutil.CheckShape(f, t, m.Sizes)
		f.Set(result, interp.Box(&m))
	}
	if mlir.IsSpeculatable(op.Op()) {
		return onSource(c, op.Op(), use, nil)
	}
	sizes := evalutil.Shape(c, source)
	if mlir.Is[*memref.ReinterpretCastOp](op.Op()) || mlir.Is[*memref.ViewOp](op.Op()) {
		sizes = func(*interp.Frame) []int64 { return nil } // These two replace the sizes unread.
	}
	return onSource(c, op.Op(), use, func(f *interp.Frame) {
		strides, offset, strided := typeOf(source).Strides()
		if !strided {
			f.Failf(interp.Unsupported, "has a layout that is not strided")
		}
		use(f, &interp.MemRef{Offset: offset, Sizes: sizes(f), Strides: strides})
	})
}

func memorySpaceCast(c *interp.Compiler, op *memref.MemorySpaceCastOp) interp.Step {
	return view(c, op, func(*interp.Frame, *interp.MemRef) {})
}

func cast(c *interp.Compiler, op *memref.CastOp) interp.Step {
	t := typeOf(op.Op().Result(0))
	if !t.Ranked() {
		return numeric.Same(c, op.Op())
	}
	strides, offset, strided := t.Strides()
	return view(c, op, func(f *interp.Frame, m *interp.MemRef) {
		evalutil.CheckShape(f, t, m.Sizes)
		fits := !strided || offset == m.Offset || offset == mlir.Dynamic
		for i, stride := range strides {
			fits = fits && (stride == m.Strides[i] || stride == mlir.Dynamic || m.Sizes[i] <= 1)
		}
		if !fits {
			f.Failf(interp.Undefined, "is given the offset %d and the strides %v, which do not fit %s", m.Offset, m.Strides, t)
		}
	})
}

func subView(c *interp.Compiler, op *memref.SubViewOp) interp.Step {
	slice, dropped := evalutil.SliceOf(c, op.Slice()), op.Dropped()
	return view(c, op, func(f *interp.Frame, m *interp.MemRef) {
		s := slice(f, m.Sizes)
		for i, stride := range m.Strides {
			if f.Machine().Strict && (overflows(s.Offsets[i], stride, m.Offset) || overflows(s.Strides[i], stride, 0)) {
				f.Failf(interp.Undefined, "has an offset or strides that overflow")
			}
			m.Offset += s.Offsets[i] * stride
			s.Strides[i] *= stride
		}
		m.Sizes, m.Strides = shaped.Kept(s.Sizes, dropped), shaped.Kept(s.Strides, dropped)
	})
}

// overflows reports whether a step of x*y + z does.
func overflows(x, y, z int64) bool {
	product, tooLarge := apint.New(64, x).SMulOverflow(apint.New(64, y))
	_, sumTooLarge := product.SAddOverflow(apint.New(64, z))
	return tooLarge || sumTooLarge
}

func reinterpretCast(c *interp.Compiler, op *memref.ReinterpretCastOp) interp.Step {
	s := op.Slice()
	offset, sizes, strides := evalutil.Indices(c, s.Offsets), evalutil.Indices(c, s.Sizes), evalutil.Indices(c, s.Strides)
	return view(c, op, func(f *interp.Frame, m *interp.MemRef) {
		m.Offset, m.Sizes, m.Strides = offset(f)[0], sizes(f), strides(f)
		f.Product(m.Sizes...)
	})
}

func reshape(c *interp.Compiler, op *memref.ReshapeOp) interp.Step {
	shape, elem, width := c.Slot(op.Shape()), elemOf(c, op.Shape()), c.Width(op.Shape().Type())
	return view(c, op, func(f *interp.Frame, m *interp.MemRef) {
		var sizes []int64
		for _, size := range f.MemRef(shape).Load(f, elem) {
			sizes = append(sizes, size.Int(width))
		}
		evalutil.CheckSameCount(f, m.Sizes, sizes)
		m.Sizes, m.Strides = sizes, rowmajor.Strides(sizes)
	})
}

func collapseShape(c *interp.Compiler, op *memref.CollapseShapeOp) interp.Step {
	groups := op.Groups()
	return view(c, op, func(_ *interp.Frame, m *interp.MemRef) {
		strides := make([]int64, len(groups))
		for i, group := range groups {
			strides[i] = m.Strides[group[len(group)-1]]
			for _, dim := range group {
				if m.Sizes[dim] != 1 {
					strides[i] = m.Strides[dim]
				}
			}
		}
		m.Sizes, m.Strides = groups.Collapse(m.Sizes), strides
	})
}

func expandShape(c *interp.Compiler, op *memref.ExpandShapeOp) interp.Step {
	groups, outputSizes := op.Groups(), evalutil.Indices(c, op.Sizes())
	return view(c, op, func(f *interp.Frame, m *interp.MemRef) {
		sizes := outputSizes(f)
		evalutil.CheckExpansion(f, groups, m.Sizes, sizes)
		strides := slices.Repeat([]int64{1}, len(sizes))
		for i, group := range groups {
			stride := m.Strides[i]
			for _, dim := range slices.Backward(group) {
				strides[dim] = stride
				stride *= sizes[dim]
			}
		}
		m.Sizes, m.Strides = sizes, strides
	})
}

func transpose(c *interp.Compiler, op *memref.TransposeOp) interp.Step {
	order := op.Order()
	return view(c, op, func(_ *interp.Frame, m *interp.MemRef) {
		sizes, strides := make([]int64, len(order)), make([]int64, len(order))
		for i, dim := range order {
			sizes[i], strides[i] = m.Sizes[dim], m.Strides[dim]
		}
		m.Sizes, m.Strides = sizes, strides
	})
}

func byteView(c *interp.Compiler, op *memref.ViewOp) interp.Step {
	shift, width, sizes := c.Slot(op.ByteShift()), c.Width(mlir.Index), evalutil.Sizes(c, op.Op().Result(0).Type(), op.Sizes())
	return view(c, op, func(f *interp.Frame, m *interp.MemRef) {
		*m = *plain(m.Base.Offset(m.Offset+f.Decide(shift).Int(width)), sizes(f))
	})
}
