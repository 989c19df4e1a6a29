package eval

import (
	"iter"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/dialects/internal/numeric"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
)

func defineVectorIntrinsics(r *mlir.Registry) {
	for _, each := range llvm.Reducers {
		interp.Define(r, reduce(each.Code), each.Def)
	}
	interp.Define(r, maskedLoad, llvm.MaskedLoadDef, llvm.MaskedGatherDef, llvm.MaskedExpandLoadDef)
	interp.Define(r, maskedStore, llvm.MaskedStoreDef, llvm.MaskedScatterDef, llvm.MaskedCompressStoreDef)
	interp.Define(r, func(c *interp.Compiler, op *mlir.Op) interp.Step { return c.Fix(op.Result(0), interp.Bits(1)) }, llvm.VScaleDef)
}

// reduce combines in order the elements of the last operand, after the start value if there is one.
func reduce(code opcode.Code) numeric.Semantics {
	return func(c *interp.Compiler, op *mlir.Op) interp.Step {
		last := len(op.Operands()) - 1
		start, vector, result := c.Slot(op.Operand(0)), c.Slot(op.Operand(last)), c.Slot(op.Result(0))
		n, combine := lanes(c, op.Operand(last)), c.Combine(code, op.Operand(last).Type())
		return func(f *interp.Frame) {
			f.Spend(int64(n))
			total := f.Get(start).Elem(0)
			for i := 1 - last; i < n; i++ {
				total = combine(total, f.Get(vector).Elem(i))
			}
			f.Set(result, total)
		}
	}
}

// activeLanes returns the function that yields each lane that a mask selects, with the pointer to its memory.
func activeLanes(c *interp.Compiler, op *mlir.Op, data, address, mask *mlir.Value) func(*interp.Frame) iter.Seq2[int, interp.Value] {
	n, stride := lanes(c, data), c.Codec(mlir.ElemType(data.Type())).Stride
	if mlir.AnyVector.Accepts(address.Type()) {
		stride = 0
	}
	if n != lanes(c, mask) || stride == 0 && n != lanes(c, address) {
		c.Failf(interp.Undefined, "has vectors of different lengths")
	}
	pointers, active := c.Slot(address), c.Slot(mask)
	packed := op.Def() == llvm.MaskedExpandLoadDef || op.Def() == llvm.MaskedCompressStoreDef
	return func(f *interp.Frame) iter.Seq2[int, interp.Value] {
		return func(yield func(int, interp.Value) bool) {
			f.Spend(int64(n))
			offset := int64(0)
			for i := range n {
				on := f.Get(active).Elem(i)
				if on.IsPoison() {
					f.Failf(interp.Undefined, "has a mask that is poison")
				}
				if on.Bits() != 0 && !yield(i, f.Get(pointers).Elem(i).Offset(offset)) {
					return
				}
				if on.Bits() != 0 || !packed {
					offset += stride
				}
			}
		}
	}
}

func maskedLoad(c *interp.Compiler, op *mlir.Op) interp.Step {
	v := op.Result(0)
	each, elem, n := activeLanes(c, op, v, op.Operand(0), op.Operand(1)), c.Codec(mlir.ElemType(v.Type())), lanes(c, v)
	passThrough, result := c.Slots(op.Operands()[2:]), c.Slot(v)
	return func(f *interp.Frame) {
		others := interp.Poison
		if len(passThrough) > 0 {
			others = f.Get(passThrough[0])
		}
		elems := others.Elems(len(f.NewElems(int64(n))))
		for i, pointer := range each(f) {
			elems[i] = elem.Load(f, pointer)
		}
		f.Set(result, interp.Aggregate(elems...))
	}
}

func maskedStore(c *interp.Compiler, op *mlir.Op) interp.Step {
	v := op.Operand(0)
	each, elem, value := activeLanes(c, op, v, op.Operand(1), op.Operand(2)), c.Codec(mlir.ElemType(v.Type())), c.Slot(v)
	return func(f *interp.Frame) {
		for i, pointer := range each(f) {
			elem.Store(f, pointer, f.Get(value).Elem(i))
		}
	}
}
