package scf

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// uncast returns the sources of the inits that are casts which only forget sizes, and the other inits as they are.
func uncast(inits []*mlir.Value, allowed func(i int) bool) (sources []*mlir.Value, changed bool) {
	sources = slices.Clone(inits)
	for i, v := range inits {
		if source := tensor.BeforeCast(v); source != nil && source.Type() != v.Type() && allowed(i) {
			sources[i], changed = source, true
		}
	}
	return sources, changed
}

func castEach(b mlir.Creator, values, like []*mlir.Value) []*mlir.Value {
	casts := make([]*mlir.Value, len(values))
	for i, v := range values {
		casts[i] = tensor.CastTo(b, like[i].Type(), v)
	}
	return casts
}

// keepsSizes reports whether each round yields a tensor with the sizes of the one that it was given as init i.
func (op *ForOp) keepsSizes(i int) bool {
	start := tensor.BeforeCast(op.Inits()[i])
	for v := yielded(op.Body())[i]; v != nil; v = sameSizes(v) {
		if v == op.Carried()[i] || v.Type() == start.Type() {
			return true
		}
		if v.Region() != op.Body() { // It may lie in a graph region, where a chain can be a cycle.
			source := tensor.BeforeCast(v)
			return source != nil && source.Type() == start.Type()
		}
	}
	return false
}

// sameSizes returns an earlier tensor that is sure to have the sizes of v, or nil.
func sameSizes(v *mlir.Value) *mlir.Value {
	if v.IsArg() {
		return nil
	}
	switch maker := v.Op().View().(type) {
	case *tensor.CastOp:
		return tensor.BeforeCast(v)
	case *tensor.InsertOp:
		return maker.Dest()
	case *tensor.InsertSliceOp:
		return maker.Dest()
	case *ForallOp:
		return maker.Inits()[v.Index()]
	}
	return nil
}

// forKnownSizes carries a tensor with the sizes that it starts with and keeps, if its result has one use.
var forKnownSizes = rewrite.On("scf-for-known-sizes", func(r *rewrite.Rewriter, op *ForOp) {
	inits, changed := uncast(op.Inits(), func(i int) bool { return op.Outputs()[i].OnlyUse() != nil && op.keepsSizes(i) })
	if !changed {
		return
	}
	types := mlir.TypesOf(inits)
	loop := For(r, types, op.LowerBound(), op.UpperBound(), op.Step(), inits, mlir.With("unsignedCmp", op.Op().Prop("unsignedCmp")))
	loop.Op().SetAttrs(op.Op().Attrs())
	body := r.AddBlock(loop.Body(), append([]mlir.Type{op.Step().Type()}, types...)...)
	r.MergeBlocks(op.Body().Entry(), body, castEach(r.At(mlir.AtEnd(body)), body.Args(), op.Body().Args())...)
	setYielded(r, loop.Body(), castEach(r.At(mlir.Before(body.Last())), yielded(loop.Body()), inits))
	r.Replace(op, castEach(r, loop.Outputs(), op.Outputs())...)
})

// forallKnownSizes shares a tensor with the sizes that it is known to have.
var forallKnownSizes = rewrite.On("scf-forall-known-sizes", func(r *rewrite.Rewriter, op *ForallOp) {
	updates, known := op.updates()
	inits, changed := uncast(op.Inits(), func(i int) bool { return known && stayValid(updates[i], tensor.BeforeCast(op.Inits()[i])) })
	if !changed {
		return
	}
	loop := op.moveTo(r, op.Counters(), inits)
	inside := r.At(mlir.AtStart(loop.Body().Entry()))
	for i, shared := range loop.Shared() {
		if t := shared.Type(); t != inits[i].Type() {
			r.Modify(loop, func() { shared.SetType(inits[i].Type()) })
			vague := tensor.Cast(inside, t, shared)
			r.ReplaceUsesIf(shared, vague, func(use *mlir.Use) bool { return use.User() != vague.Op() })
			for _, update := range updates[i] {
				SetDest(r, update, shared)
			}
		}
	}
	r.Replace(op, castEach(r, loop.Outputs(), op.Outputs())...)
})

// stayValid reports whether the updates would verify with the type of dest. One that never runs may lie outside it.
func stayValid(updates []ParallelUpdate, dest *mlir.Value) bool {
	return !slices.ContainsFunc(updates, func(update ParallelUpdate) bool {
		insert, ok := mlir.As[*tensor.ParallelInsertSliceOp](update)
		return ok && insert.Slice().CheckBounds(dest.Type().(mlir.ShapedType).Shape()) != nil
	})
}

// forallDim asks a shared tensor for its size before the loop, which does not change it.
var forallDim = rewrite.On("scf-forall-dim", func(r *rewrite.Rewriter, op *ForallOp) {
	for i, result := range op.Outputs() {
		r.ReplaceUsesIf(result, op.Inits()[i], func(use *mlir.Use) bool { return mlir.Is[*tensor.DimOp](use.User()) })
	}
})
