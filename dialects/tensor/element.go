package tensor

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/internal/shapeop"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// Extract builds the op tensor.extract and returns its result. See [ExtractOp].
func Extract(b mlir.Creator, tensor *mlir.Value, indices ...*mlir.Value) *mlir.Value {
	return b.Create(ExtractDef, mlir.Parts{Operands: append([]*mlir.Value{tensor}, indices...)}).Result(0)
}

// Insert builds the op tensor.insert and returns its result. See [InsertOp].
func Insert(b mlir.Creator, scalar, dest *mlir.Value, indices ...*mlir.Value) *mlir.Value {
	return b.Create(InsertDef, mlir.Parts{Operands: append([]*mlir.Value{scalar, dest}, indices...)}).Result(0)
}

// Verify checks the number of indices.
func (op *ExtractOp) Verify() error { return shapeop.CheckIndices(op.Tensor(), op.Indices()) }

// Verify checks the number of indices.
func (op *InsertOp) Verify() error { return shapeop.CheckIndices(op.Dest(), op.Indices()) }

// splatOf returns the element of a constant whose elements are all the same, and otherwise nil.
func splatOf(ctx *mlir.Context, constant mlir.Attribute) mlir.Attribute {
	if elems, ok := constant.(*mlir.DenseAttr); ok && elems.IsSplat() {
		return elems.At(ctx, 0)
	}
	return nil
}

// Fold finds the element in a constant, or in the op that put it there.
func (op *ExtractOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	ctx, t := op.Op().Context(), typeOf(op.Tensor())
	if elem := splatOf(ctx, consts[0]); elem != nil {
		return elem
	}
	if slices.Contains(consts[1:], nil) {
		return nil
	}
	if insert, ok := mlir.As[*InsertOp](op.Tensor()); ok && shaped.Values(insert.Indices()...).Equal(shaped.Values(op.Indices()...)) {
		return insert.Scalar()
	}
	at, ok := shapeop.Position(t, consts[1:])
	if !ok {
		return nil
	}
	switch elems := consts[0].(type) {
	case *mlir.DenseAttr:
		return elems.At(ctx, at)
	case *mlir.SparseAttr:
		return sparseElement(ctx, elems, consts[1:])
	}
	if list, ok := mlir.As[*FromElementsOp](op.Tensor()); ok {
		return list.Elements()[at]
	}
	return nil
}

func sparseElement(ctx *mlir.Context, elems *mlir.SparseAttr, indices []mlir.Attribute) mlir.FoldResult {
	values, ok := elems.Values().(*mlir.DenseAttr)
	if !ok {
		return nil
	}
	places := elems.Indices().Ints()
	for i := range min(values.Len(), len(places)/max(1, len(indices))) {
		if slices.EqualFunc(places[i*len(indices):][:len(indices)], indices, func(n int64, a mlir.Attribute) bool {
			return n == mlir.IntValue(a)
		}) {
			return values.At(ctx, i)
		}
	}
	switch t := elems.Shaped().Elem().(type) {
	case *mlir.FloatType:
		return ctx.FloatAttr(t, 0)
	case *mlir.IntegerType, *mlir.IndexType:
		return ctx.IntAttr(t, 0)
	}
	return nil
}

// Fold gives a constant whose every element is the inserted one.
func (op *InsertOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	if consts[0] != nil && consts[0] == splatOf(op.Op().Context(), consts[1]) {
		return consts[1]
	}
	return nil
}

// extractOfOp computes one element in place of a whole tensor.
var extractOfOp = rewrite.On("tensor-extract-of-op", func(r *rewrite.Rewriter, op *ExtractOp) {
	if op.Tensor().IsArg() {
		return
	}
	switch maker := op.Tensor().Op().View().(type) {
	case *CastOp:
		if typeOf(maker.Source()).Ranked() {
			r.SetOperand(op, 0, maker.Source())
		}
	case *arith.IndexCastOp:
		r.Replace(op, arith.IndexCast(r, op.Result().Type(), Extract(r, maker.Op().Operand(0), op.Indices()...)))
	case *GenerateOp:
		if !mlir.IsEffectFree(maker.Op()) || maker.Op().Contains(op.Op()) {
			return
		}
		var copies mlir.Mapping
		block := maker.Body().Entry()
		copies.SetAll(block.Args(), op.Indices())
		for inner := block.First(); inner != block.Last(); inner = inner.Next() {
			r.Clone(inner, &copies)
		}
		r.Replace(op, copies.Value(block.Last().Operand(0)))
	}
})

var insertOfCast = rewrite.On("tensor-insert-of-cast", func(r *rewrite.Rewriter, op *InsertOp) {
	if dest := BeforeCast(op.Dest()); dest != nil {
		replaceCasting(r, op, Insert(r, op.Scalar(), dest, op.Indices()...))
	}
})
