package deriv

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/affine"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/linalg"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/affinemap"
	"github.com/gomlir/gomlir/rewrite"
)

// cloneBody builds the body of op, whose arguments copies must know, for the counters that counter gives.
func cloneBody(b *mlir.Builder, op linalg.Structured, copies *mlir.Mapping, counter func(loop int64) *mlir.Value) {
	for inner := op.Body().First(); inner != op.Body().Last(); inner = inner.Next() {
		if index, ok := inner.View().(*linalg.IndexOp); ok {
			copies.Set(index.Result(), counter(index.Dim()))
		} else {
			b.Clone(inner, copies)
		}
	}
}

// place builds the subscripts of an operand at a point.
func (o operand) place(b *mlir.Builder, counters []*mlir.Value) (at []*mlir.Value) {
	for _, e := range o.subscripts.Results {
		if loop, ok := e.AsDim(); ok {
			at = append(at, counters[loop])
		} else {
			m := affinemap.Map{Dims: len(counters), Results: []affinemap.Expr{e}}
			at = append(at, affine.Apply(b, affine.Applied{Map: m, Operands: counters}))
		}
	}
	return at
}

// toLoops replaces an op on tensors with loops that get and set single elements. That serves for any body.
func toLoops(r *rewrite.Rewriter, op linalg.Structured) {
	var ends []*mlir.Value
	for _, size := range linalg.LoopSizes(r, op) {
		ends = append(ends, arith.IndexValue(r, size))
	}
	all := func(n int64) []*mlir.Value { return slices.Repeat([]*mlir.Value{arith.ConstantIndex(r, n)}, len(ends)) }
	point := func(b *mlir.Builder, counters, carried []*mlir.Value) (updated []*mlir.Value) {
		var copies mlir.Mapping
		operands, inputs := nestOf(op).operands, len(op.Inputs())
		places := make([][]*mlir.Value, len(operands))
		for i, arg := range op.Body().Args() {
			places[i] = operands[i].place(b, counters)
			v := operands[i].value
			if i >= inputs {
				v = carried[i-inputs]
			}
			if mlir.AnyTensor.Accepts(v.Type()) && !arg.Unused() {
				v = tensor.Extract(b, v, places[i]...)
			}
			copies.Set(arg, v)
		}
		cloneBody(b, op, &copies, func(loop int64) *mlir.Value { return counters[loop] })
		for i, v := range op.Body().Last().Operands() {
			updated = append(updated, tensor.Insert(b, copies.Value(v), carried[i], places[inputs+i]...))
		}
		return updated
	}
	r.Replace(op, scf.BuildNest(r.Builder, all(0), ends, all(1), op.Inits(), point)...)
}

// lookupOf returns the tensor.extract by which op takes each element of its result from a tensor outside, if it only does that.
func lookupOf(op linalg.Structured) *tensor.ExtractOp {
	lookup, ok := mlir.As[*tensor.ExtractOp](op.Body().Last().Operand(0))
	if !ok || len(op.Op().Operands()) != 1 || !op.Maps()[0].IsIdentity() || len(op.Maps()[0].Results) == 0 || len(lookup.Indices()) == 0 ||
		lookup.Op().Block() != op.Body() || lookup.Tensor().Block() == op.Body() || !mlir.IsEffectFree(op.Op()) ||
		slices.ContainsFunc(op.Body().Args(), func(arg *mlir.Value) bool { return !arg.Unused() }) {
		return nil
	}
	return lookup
}

// toGather replaces a lookup with a tensor of its subscripts, which has no derivative, and a tensor.gather.
func toGather(r *rewrite.Rewriter, op linalg.Structured, lookup *tensor.ExtractOp) {
	rank, dims := len(op.Maps()[0].Results), make([]int64, len(lookup.Indices()))
	for i := range dims {
		dims[i] = int64(i)
	}
	room := linalg.Empty(r, append(linalg.LoopSizes(r, op), shaped.Index{N: int64(len(dims))}), mlir.Index)
	coordinates := linalg.Map(r.Builder, nil, room, func(b *mlir.Builder, _ []*mlir.Value) []*mlir.Value {
		var copies mlir.Mapping
		cloneBody(b, op, &copies, func(loop int64) *mlir.Value { return linalg.Index(b, loop) })
		at, which := copies.Values(lookup.Indices()), linalg.Index(b, int64(rank))
		for _, dim := range dims[1:] {
			at[0] = arith.Select(b, arith.CmpI(b, which, arith.ConstantIndex(b, dim), arith.IntEQ), at[dim], at[0])
		}
		return at[:1]
	})
	r.Replace(op, tensor.Gather(r, op.Op().Result(0).Type(), lookup.Tensor(), coordinates, dims))
}
