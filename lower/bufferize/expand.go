package bufferize

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/affine"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/linalg"
	"github.com/gomlir/gomlir/dialects/linalg/passes"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/dialects/vector/lowering"
	"github.com/gomlir/gomlir/internal/lists"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// expansions rewrite ops on tensors as others that have rules.
func expansions() []*rewrite.Pattern {
	return append(lowering.Masked(),
		wholeSelect, passes.ElementwiseToGeneric, expandSplat, expandGenerate, expandPad, expandConcat, expandPack, expandUnpack,
		expandBitcast, expandGather, expandScatter, passes.ExpandSoftmax,
	)
}

// tabulate builds the tensor, shaped as init, whose elements a function builds from their indices.
func tabulate(b *mlir.Builder, init *mlir.Value, element func(b *mlir.Builder, at []*mlir.Value) *mlir.Value) *mlir.Value {
	return linalg.Map(b, nil, init, func(b *mlir.Builder, _ []*mlir.Value) []*mlir.Value {
		at := make([]*mlir.Value, linalg.Rank(init))
		for dim := range at {
			at[dim] = linalg.Index(b, int64(dim))
		}
		return []*mlir.Value{element(b, at)}
	})
}

// evaluate copies the body of a tensor.generate or tensor.pad, and returns what it yields for the indices.
func evaluate(b *mlir.Builder, body *mlir.Region, at []*mlir.Value) *mlir.Value {
	var m mlir.Mapping
	m.SetAll(body.Args(), at)
	yield := body.Entry().Last()
	for op := body.Entry().First(); op != yield; op = op.Next() {
		b.Clone(op, &m)
	}
	return m.Value(yield.Operand(0))
}

type valueFunc func(b *mlir.Builder) *mlir.Value

func just(v *mlir.Value) valueFunc { return func(*mlir.Builder) *mlir.Value { return v } }

func choose(b *mlir.Builder, condition *mlir.Value, then, otherwise valueFunc) *mlir.Value {
	list := func(f valueFunc) func(*mlir.Builder) []*mlir.Value {
		return func(b *mlir.Builder) []*mlir.Value { return []*mlir.Value{f(b)} }
	}
	return scf.BuildIf(b, condition, list(then), list(otherwise)).Outputs()[0]
}

// elementOr builds the element of source at some indices, or what outside builds if those are out of bounds.
func elementOr(b *mlir.Builder, source *mlir.Value, at []*mlir.Value, outside valueFunc) *mlir.Value {
	inside := arith.ConstantInt(b, mlir.I1, 1)
	for dim, index := range at {
		inside = arith.AndI(b, inside, arith.CmpI(b, index, arith.IndexValue(b, linalg.Size(b, source, dim)), arith.IntULT))
	}
	return choose(b, inside, func(b *mlir.Builder) *mlir.Value { return tensor.Extract(b, source, at...) }, outside)
}

func insertAt(b mlir.Creator, part, whole *mlir.Value, offsets shaped.Indices) *mlir.Value {
	// A slice must start inside the whole, even if it has no elements.
	for dim, n := range linalg.Shape(whole) {
		if start, known := offsets[dim].Const(); known && n != mlir.Dynamic && start >= n {
			return whole
		}
	}
	sizes := linalg.Sizes(b, part)
	for dim, n := range linalg.Shape(part) {
		if n == mlir.Dynamic {
			sizes[dim] = shaped.Index{Value: arith.IndexValue(b, sizes[dim])}
		}
	}
	return tensor.InsertSlice(b, part, whole, shaped.Box(offsets, sizes))
}

var wholeSelect = rewrite.On("bufferize-select", func(r *rewrite.Rewriter, op *arith.SelectOp) {
	if all := op.Op().Operands(); !shaped.IsTensor(all[0]) && shaped.IsTensor(all[1]) {
		r.Replace(op, choose(r.Builder, all[0], just(all[1]), just(all[2])))
	}
})

var expandBitcast = rewrite.On("bufferize-bitcast", func(r *rewrite.Rewriter, op *tensor.BitcastOp) {
	source, result := op.Op().Operand(0), op.Op().Result(0)
	if !mlir.AnyRankedTensor.Accepts(source.Type()) || !mlir.AnyRankedTensor.Accepts(result.Type()) {
		return
	}
	init := linalg.EmptyOf(r, result.Type(), func(dim int) shaped.Index { return linalg.Size(r, source, dim) })
	r.Replace(op, tabulate(r.Builder, init, func(b *mlir.Builder, at []*mlir.Value) *mlir.Value {
		bits := r.Context().IntType(mlir.BitWidth(linalg.ElemType(source)))
		return reread(b, reread(b, tensor.Extract(b, source, at...), bits), linalg.ElemType(result))
	}))
})

// reread casts to or from a signless integer of the same width. Arith knows no other integers.
func reread(b *mlir.Builder, v *mlir.Value, to mlir.Type) *mlir.Value {
	switch {
	case v.Type() == to:
		return v
	case mlir.AnyFloat.Accepts(v.Type()) || mlir.AnyFloat.Accepts(to):
		return arith.Bitcast(b, to, v)
	}
	return mlir.UnrealizedCast(b, []mlir.Type{to}, v).Outputs()[0]
}

var expandSplat = rewrite.On("bufferize-splat", func(r *rewrite.Rewriter, op *tensor.SplatOp) {
	r.Replace(op, linalg.Fill(r.Builder, op.Input(), tensor.Empty(r, op.Result().Type(), op.DynamicSizes())))
})

var expandGenerate = rewrite.On("bufferize-generate", func(r *rewrite.Rewriter, op *tensor.GenerateOp) {
	r.Replace(op, tabulate(r.Builder, tensor.Empty(r, op.Result().Type(), op.DynamicSizes()),
		func(b *mlir.Builder, at []*mlir.Value) *mlir.Value { return evaluate(b, op.Body(), at) }))
})

var expandPad = rewrite.On("bufferize-pad", func(r *rewrite.Rewriter, op *tensor.PadOp) {
	before, after := op.Before(), op.After()
	init := linalg.EmptyOf(r, op.Result().Type(), func(dim int) shaped.Index {
		return affine.Sum(r, affine.Sum(r, before[dim], after[dim]), linalg.Size(r, op.Source(), dim))
	})
	first := op.Body().Entry().First()
	mayCut := slices.ContainsFunc(slices.Concat(before, after).Static(), func(n int64) bool { return n < 0 })
	if first.Def() == tensor.YieldDef && first.Operand(0).Region() != op.Body() && !mayCut {
		r.Replace(op, insertAt(r, op.Source(), linalg.Fill(r.Builder, first.Operand(0), init), before))
		return
	}
	r.Replace(op, tabulate(r.Builder, init, func(b *mlir.Builder, at []*mlir.Value) *mlir.Value {
		from := make([]*mlir.Value, len(at))
		for dim, index := range at {
			from[dim] = arith.SubI(b, index, arith.IndexValue(b, before[dim]))
		}
		return elementOr(b, op.Source(), from, func(b *mlir.Builder) *mlir.Value { return evaluate(b, op.Body(), at) })
	}))
})

var expandConcat = rewrite.On("bufferize-concat", func(r *rewrite.Rewriter, op *tensor.ConcatOp) {
	along, parts := int(op.Dim()), op.Inputs()
	starts := shaped.Consts(0)
	for i, part := range parts {
		starts = append(starts, affine.Sum(r, starts[i], linalg.Size(r, part, along)))
	}
	whole := linalg.EmptyOf(r, op.Result().Type(), func(dim int) shaped.Index {
		if dim == along {
			return starts[len(parts)]
		}
		return linalg.Size(r, parts[0], dim)
	})
	for i, part := range parts {
		offsets := make(shaped.Indices, linalg.Rank(part))
		offsets[along] = starts[i]
		whole = insertAt(r, part, whole, offsets)
	}
	r.Replace(op, whole)
})

var expandPack = rewrite.On("bufferize-pack", func(r *rewrite.Rewriter, op *linalg.PackOp) {
	p, rank := op.Packing(), linalg.Rank(op.Source())
	r.Replace(op, tabulate(r.Builder, op.Dest(), func(b *mlir.Builder, at []*mlir.Value) *mlir.Value {
		from := make([]*mlir.Value, rank)
		for i, dim := range p.Outer(rank) {
			from[dim] = at[i]
		}
		for i, dim := range p.Dims {
			from[dim] = arith.AddI(b, arith.MulI(b, from[dim], arith.IndexValue(b, p.Tiles[i])), at[rank+i])
		}
		if op.PaddingValue() == nil {
			return tensor.Extract(b, op.Source(), from...)
		}
		return elementOr(b, op.Source(), from, just(op.PaddingValue()))
	}))
})

var expandUnpack = rewrite.On("bufferize-unpack", func(r *rewrite.Rewriter, op *linalg.UnpackOp) {
	p := op.Packing()
	r.Replace(op, tabulate(r.Builder, op.Dest(), func(b *mlir.Builder, at []*mlir.Value) *mlir.Value {
		var inner []*mlir.Value
		for i, dim := range p.Dims {
			tile := arith.IndexValue(b, p.Tiles[i])
			inner = append(inner, arith.RemUI(b, at[dim], tile))
			at[dim] = arith.DivUI(b, at[dim], tile)
		}
		outer := lists.Pick(at, p.Outer(len(at)))
		return tensor.Extract(b, op.Source(), append(outer, inner...)...)
	}))
})
