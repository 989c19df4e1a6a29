package eval

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/dialects/internal/numeric"
	"github.com/gomlir/gomlir/dialects/vector"
	"github.com/gomlir/gomlir/internal/rowmajor"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apfloat"
)

func attachReductions(r *mlir.Registry) {
	interp.Define(r, reduction)
	interp.Define(r, multiReduction)
	interp.Define(r, outerProduct)
	interp.Define(r, contract)
	interp.Define(r, scan)
}

// combiner returns the function that combines two elements of v.
func combiner(c *interp.Compiler, kind vector.Kind, v *mlir.Value) numeric.Combine {
	code := kind.Code(v.Type())
	if code == "" {
		c.Failf(interp.Unsupported, "cannot combine its elements by '%s'", kind)
	}
	return c.Combine(code, v.Type())
}

func reduction(c *interp.Compiler, op *vector.ReductionOp) interp.Step {
	slots, n, combine := c.Slots(op.Op().Operands()), int(product(shapeOf(c, op.Vector()))), combiner(c, op.Kind(), op.Dest())
	mask, t := masksOf(c, op, nil), op.Dest().Type()
	var neutral interp.Value
	if len(mask) > 0 {
		neutral = c.Constant(op.Kind().Neutral(op.Op().Context(), t, c.Width(mlir.Index)), t)
	}
	return define(c, op.Dest(), func(f *interp.Frame, result []interp.Value) {
		total, started := neutral, len(slots) > 1
		if started {
			total = f.Get(slots[1])
		}
		for lane := range n {
			switch v := f.Get(slots[0]).Elem(lane); {
			case !mask.enable(f, lane):
			case started:
				total = combine(total, v)
			default:
				total, started = v, true
			}
		}
		result[0] = total
	})
}

// A projection gives the element that a vector has at each position of a nest of loops.
type projection []int64

// project takes the loop of each dimension of a vector.
func project(loops, dims []int64) projection {
	strides, stride := make(projection, len(loops)), int64(1)
	for _, loop := range slices.Backward(dims) {
		strides[loop], stride = stride, stride*loops[loop]
	}
	return strides
}

func (p projection) at(position []int64) (n int) {
	for i, index := range position {
		n += int(index * p[i])
	}
	return n
}

// accumulate returns the step that combines a term for each position of the loops with an element of the accumulator.
func accumulate(c *interp.Compiler, result, acc *mlir.Value, kind vector.Kind, loops, dims []int64,
	term func(*interp.Frame, []int64) interp.Value,
) interp.Step {
	start, into, combine := c.Slot(acc), project(loops, dims), combiner(c, kind, result)
	mask, all := masksOf(c, result.Op(), nil), projection(rowmajor.Strides(loops))
	return define(c, result, func(f *interp.Frame, elems []interp.Value) {
		f.Spend(f.Product(loops...))
		copy(elems, f.Get(start).Elems(len(elems)))
		for position := range rowmajor.Positions(loops) {
			if i := into.at(position); mask.enable(f, all.at(position)) {
				elems[i] = combine(elems[i], term(f, position))
			}
		}
	})
}

func multiReduction(c *interp.Compiler, op *vector.MultiReductionOp) interp.Step {
	source, loops := c.Slot(op.Source()), shapeOf(c, op.Source())
	all := projection(rowmajor.Strides(loops))
	return accumulate(c, op.Dest(), op.Acc(), op.Kind(), loops, op.KeptDims(), func(f *interp.Frame, position []int64) interp.Value {
		return f.Get(source).Elem(all.at(position))
	})
}

func outerProduct(c *interp.Compiler, op *vector.OuterProductOp) interp.Step {
	slots, columns := c.Slots(op.Op().Operands()), int(product(shapeOf(c, op.RHS())))
	multiply, combine := combiner(c, vector.KindMul, op.Result()), combiner(c, op.Kind(), op.Result())
	mask, fma := masksOf(c, op, nil), opcode.Function{}
	if op.Fused() {
		elem := mlir.ElemType(op.Result().Type())
		fma, _ = opcode.Operation{Code: opcode.FMA}.On(elem, elem, elem, elem)
	}
	fused, width := op.Fused(), c.Width(op.Result().Type())
	return define(c, op.Result(), func(f *interp.Frame, elems []interp.Value) {
		for i := range elems {
			x, y := f.Get(slots[0]).Elem(i/columns), f.Get(slots[1]).Elem(i%columns)
			if len(slots) == 2 {
				elems[i] = multiply(x, y)
				continue
			}
			elems[i] = f.Get(slots[2]).Elem(i)
			switch {
			case !mask.enable(f, i):
			case fused && !x.IsPoison() && !y.IsPoison() && !elems[i].IsPoison():
				sum, _ := fma.At(x.WideInt(width), y.WideInt(width), elems[i].WideInt(width))
				elems[i] = interp.WideInt(sum)
			default:
				elems[i] = combine(elems[i], multiply(x, y))
			}
		}
	})
}

func contract(c *interp.Compiler, op *vector.ContractOp) interp.Step {
	shapeOf(c, op.LHS())
	shapeOf(c, op.RHS())
	loops, lhs, rhs := op.MaskType().Shape(), c.Slot(op.LHS()), c.Slot(op.RHS())
	left, right := project(loops, op.LoopsOf(0)), project(loops, op.LoopsOf(1))
	widen, multiply := widener(c, op.LHS(), op.Result()), combiner(c, vector.KindMul, op.Result())
	return accumulate(c, op.Result(), op.Acc(), op.Kind(), loops, op.LoopsOf(2), func(f *interp.Frame, position []int64) interp.Value {
		return multiply(widen(f.Get(lhs).Elem(left.at(position))), widen(f.Get(rhs).Elem(right.at(position))))
	})
}

// widener returns the function that converts an element of one vector to the element type of another.
func widener(c *interp.Compiler, from, to *mlir.Value) func(interp.Value) interp.Value {
	source, target := mlir.Cast[*mlir.FloatType](mlir.ElemType(from.Type())), mlir.Cast[*mlir.FloatType](mlir.ElemType(to.Type()))
	if (source == nil) != (target == nil) {
		c.Failf(interp.Unsupported, "mixes integers and floats")
	}
	narrow, wide := c.Width(from.Type()), c.Width(to.Type())
	return func(v interp.Value) interp.Value {
		switch {
		case v.IsPoison():
			return v
		case isUnsigned(mlir.ElemType(from.Type())):
			return interp.WideInt(v.WideInt(narrow).ZExt(wide))
		case source == nil:
			return interp.WideInt(v.WideInt(narrow).SExt(wide))
		}
		return interp.Float(numeric.Rounded(v.Float(source.Format()).Convert(target.Format(), apfloat.NearestEven)))
	}
}

// scan starts from the initial value only if it is exclusive, and gives the last of the running results as the total.
func scan(c *interp.Compiler, op *vector.ScanOp) interp.Step {
	shape, along, inclusive := shapeOf(c, op.Source()), op.ReductionDim(), op.Inclusive()
	length, stride := int(shape[along]), int(rowmajor.Strides(shape)[along])
	source, initial, dest, combine := c.Slot(op.Source()), c.Slot(op.InitialValue()), c.Slot(op.Dest()), combiner(c, op.Kind(), op.Dest())
	running := define(c, op.Dest(), func(f *interp.Frame, elems []interp.Value) {
		for i := range elems {
			switch first := i/stride%length == 0; {
			case first && inclusive:
				elems[i] = f.Get(source).Elem(i)
			case first:
				elems[i] = f.Get(initial).Elem(i/(stride*length)*stride + i%stride)
			case inclusive:
				elems[i] = combine(elems[i-stride], f.Get(source).Elem(i))
			default:
				elems[i] = combine(elems[i-stride], f.Get(source).Elem(i-stride))
			}
		}
	})
	total := define(c, op.AccumulatedValue(), func(f *interp.Frame, elems []interp.Value) {
		for i := range elems {
			elems[i] = f.Get(dest).Elem((i/stride*length+length-1)*stride + i%stride)
		}
	})
	return func(f *interp.Frame) {
		running(f)
		total(f)
	}
}
