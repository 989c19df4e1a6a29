package tensortollvm

import (
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite/convert"
)

func number(b mlir.Creator, n int64) *mlir.Value {
	return llvm.Constant(b, mlir.I64, b.Context().IntAttr(mlir.I64, n))
}

// stored returns an index as the integer that vectors hold it as, and any other value itself.
func stored(b mlir.Creator, v *mlir.Value) *mlir.Value {
	if !mlir.Index.Accepts(v.Type()) {
		return v
	}
	if n, ok := mlir.ConstantOf(v).(*mlir.IntegerAttr); ok {
		return number(b, n.Int64())
	}
	return arith.IndexCast(b, mlir.I64, v)
}

// position builds where the element of a tensor at the indices lies in its vector.
func position(b mlir.Creator, tensor *mlir.Value, indices []*mlir.Value) *mlir.Value {
	if len(indices) == 0 {
		return number(b, 0)
	}
	at := stored(b, indices[0])
	for i, size := range tensor.Type().(*mlir.TensorType).Shape()[1:] {
		at = llvm.Add(b, llvm.Mul(b, at, number(b, size)), stored(b, indices[i+1]))
	}
	return at
}

// An empty tensor is zeros, not poison: its elements may be read, though they are unspecified.
var lowerEmpty = convert.On("tensor-empty-to-llvm", func(r *convert.Rewriter, op, _ *tensor.EmptyOp) {
	r.Replace(op, llvm.Zero(r, r.Type(op.Result().Type())))
})

func vectorOf(r *convert.Rewriter, t mlir.Type, elems ...*mlir.Value) *mlir.Value {
	vector := llvm.Poison(r, r.Type(t))
	for i, elem := range elems {
		vector = llvm.InsertElement(r, vector, stored(r, elem), number(r, int64(i)))
	}
	return vector
}

var lowerFromElements = convert.On("tensor-from-elements-to-llvm", func(r *convert.Rewriter, op, _ *tensor.FromElementsOp) {
	r.Replace(op, vectorOf(r, op.Result().Type(), op.Elements()...))
})

var lowerSplat = convert.On("tensor-splat-to-llvm", func(r *convert.Rewriter, op, _ *tensor.SplatOp) {
	t := op.Result().Type().(*mlir.TensorType)
	first := vectorOf(r, t, op.Input())
	r.Replace(op, llvm.ShuffleVector(r, first, first, make([]int64, t.NumElements())...))
})

var lowerExtract = convert.On("tensor-extract-to-llvm", func(r *convert.Rewriter, op, in *tensor.ExtractOp) {
	elem := llvm.ExtractElement(r, in.Tensor(), position(r, op.Tensor(), op.Indices()))
	if t := op.Result().Type(); t != elem.Type() {
		elem = arith.IndexCast(r, t, elem)
	}
	r.Replace(op, elem)
})

var lowerInsert = convert.On("tensor-insert-to-llvm", func(r *convert.Rewriter, op, in *tensor.InsertOp) {
	r.Replace(op, llvm.InsertElement(r, in.Dest(), stored(r, op.Scalar()), position(r, op.Dest(), op.Indices())))
})

var lowerConstant = convert.On("tensor-constant-to-vector", func(r *convert.Rewriter, op, _ *arith.ConstantOp) {
	t := r.Type(op.Result().Type()).(*mlir.VectorType)
	r.Replace(op, arith.Constant(r, r.Context().DenseBytes(t, op.Value().(*mlir.DenseAttr).Bytes())))
})
