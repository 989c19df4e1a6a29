package coretosmt

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/internal/rowmajor"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/prove"
	"github.com/gomlir/gomlir/prove/smt"
)

// Tensor gives the tensor dialect its meaning.
var Tensor mlir.Plugin = &mlir.Extension{Dialect: tensor.Dialect, Attach: func(r *mlir.Registry) {
	prove.Define(r, func(e *prove.Encoder, op *mlir.Op) { e.Set(op.Result(0), e.Poison(op.Result(0).Type())) }, tensor.EmptyDef)
	prove.Define(r, fromElements, tensor.FromElementsDef)
	prove.Define(r, prove.Same, tensor.CastDef, tensor.BitcastDef, tensor.CollapseShapeDef)
	prove.Define(r, expandTensor)
	prove.Define(r, prove.Nothing, tensor.YieldDef)
	prove.Define(r, splat)
	prove.Define(r, generate)
	prove.Define(r, tensorDim, tensor.DimDef)
	prove.Define(r, extract)
	prove.Define(r, insert)
	prove.Define(r, extractSlice)
	prove.Define(r, insertSlice)
}}

// tensorShape fails unless the shape is static.
func tensorShape(e *prove.Encoder, v *mlir.Value) []int64 {
	e.Lanes(v.Type())
	return v.Type().(mlir.ShapedType).Shape()
}

func tensorSizes(e *prove.Encoder, v *mlir.Value) []*smt.Term {
	return indexTerms(e, shaped.Consts(tensorShape(e, v)...))
}

func expandTensor(e *prove.Encoder, op *tensor.ExpandShapeOp) {
	static := tensorSizes(e, op.Op().Result(0))
	for i, size := range indexTerms(e, op.Sizes()) {
		e.UndefinedIf(size.Ne(static[i]))
	}
	prove.Same(e, op.Op())
}

func tabulate(e *prove.Encoder, op *mlir.Op, element func(at []int64) prove.Value) {
	var v prove.Value
	for at := range rowmajor.Positions(tensorShape(e, op.Result(0))) {
		v = append(v, element(at)...)
	}
	e.SetAll(op.Results(), []prove.Value{v})
}

func fromElements(e *prove.Encoder, op *mlir.Op) {
	e.Set(op.Result(0), slices.Concat(e.GetAll(op.Operands())...))
}

func splat(e *prove.Encoder, op *tensor.SplatOp) {
	v := e.Get(op.Input())
	tabulate(e, op.Op(), func([]int64) prove.Value { return v })
}

func generate(e *prove.Encoder, op *tensor.GenerateOp) {
	tabulate(e, op.Op(), func(at []int64) prove.Value {
		args := make([]prove.Value, len(at))
		for i, index := range at {
			args[i] = prove.Value{prove.Plain(e.Index(index))}
		}
		return slices.Concat(e.Run(op.Body(), args...)...)
	})
}

func tensorDim(e *prove.Encoder, op *mlir.Op) { pickSize(e, op, tensorSizes(e, op.Operand(0))) }

func position(e *prove.Encoder, whole *mlir.Value, indices []*mlir.Value) *smt.Term {
	if e.Lanes(whole.Type()) == 0 {
		e.Failf("works on an empty tensor")
	}
	at, within := rowMajor(e, tensorShape(e, whole), indexTerms(e, shaped.Values(indices...)))
	e.UndefinedIf(within.Not())
	return at
}

func extract(e *prove.Encoder, op *tensor.ExtractOp) {
	result, at := op.Op().Result(0), position(e, op.Tensor(), op.Indices())
	e.Set(result, prove.Element(e.Get(op.Tensor()), e.Lanes(result.Type()), at))
}

func insert(e *prove.Encoder, op *tensor.InsertOp) {
	e.Set(op.Op().Result(0), prove.WithElement(e.Get(op.Dest()), e.Get(op.Scalar()), position(e, op.Dest(), op.Indices())))
}

// positions returns where each element of a slice lies in the whole.
func positions(e *prove.Encoder, whole *mlir.Value, s shaped.Slice) (list []*smt.Term) {
	offsets, _, strides := sliceTerms(e, s, tensorSizes(e, whole))
	sizes := make([]int64, len(offsets))
	for i, size := range s.Sizes {
		if size.Value != nil {
			e.Failf("has a size that is not static")
		}
		sizes[i] = size.N
	}
	for at := range rowmajor.Positions(sizes) {
		indices := make([]*smt.Term, len(at))
		for i, index := range at {
			indices[i] = offsets[i].Add(strides[i].Mul(e.Index(index)))
		}
		position, _ := rowMajor(e, tensorShape(e, whole), indices)
		list = append(list, position)
	}
	return list
}

func extractSlice(e *prove.Encoder, op *tensor.ExtractSliceOp) {
	tensorShape(e, op.Result())
	whole, n := e.Get(op.Source()), e.Lanes(mlir.ElemType(op.Source().Type()))
	var part prove.Value
	for _, at := range positions(e, op.Source(), op.Slice()) {
		part = append(part, prove.Element(whole, n, at)...)
	}
	e.Set(op.Result(), part)
}

func insertSlice(e *prove.Encoder, op *tensor.InsertSliceOp) {
	whole, part, n := e.Get(op.Dest()), e.Get(op.Source()), e.Lanes(mlir.ElemType(op.Source().Type()))
	for i, at := range positions(e, op.Dest(), op.Slice()) {
		whole = prove.WithElement(whole, part[i*n:][:n], at)
	}
	e.Set(op.Op().Result(0), whole)
}
