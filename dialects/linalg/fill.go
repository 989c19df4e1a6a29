package linalg

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/affine"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// FilledWith returns the value that a linalg.fill gives to every element of the tensor v, or nil.
func FilledWith(v *mlir.Value) *mlir.Value {
	if fill, ok := madeBy[*FillOp](v); ok && !anyArray.Accepts(fill.Inputs()[0].Type()) {
		return fill.Inputs()[0]
	}
	return nil
}

// usesOfFill fills the result of an op that only rearranges a filled tensor.
var usesOfFill = rewrite.On("linalg-uses-of-fill", func(r *rewrite.Rewriter, op *FillOp) {
	if len(op.Results()) == 0 || FilledWith(op.Results()[0]) == nil {
		return
	}
	for _, user := range slices.Collect(op.Results()[0].Users()) {
		if !user.Erased() {
			r.StandAt(user)
			skipFill(r, op, user)
		}
	}
})

func skipFill(r *rewrite.Rewriter, fill *FillOp, user *mlir.Op) {
	filled, value, init := fill.Results()[0], fill.Inputs()[0], fill.Outputs()[0]
	refill := func(init *mlir.Value) { r.Replace(user, mlir.Maybe(Fill(r.Builder, value, init))...) }
	switch view := user.View().(type) {
	case *tensor.ExtractOp:
		r.Replace(user, value)
	case *tensor.CollapseShapeOp, *tensor.ExpandShapeOp:
		refill(withOperands(r, user, map[*mlir.Value]*mlir.Value{filled: init}))
	case *tensor.PadOp:
		if body := view.Body().Entry(); mlir.IsEffectFree(user) && sameValue(body.Last().Operand(0), value) {
			refill(emptyLike(r, Shape(view.Result()), paddedSizes(r, view), ElemType(filled)))
		}
	case *tensor.ConcatOp:
		inits := map[*mlir.Value]*mlir.Value{}
		for _, part := range view.Inputs() {
			if !sameValue(FilledWith(part), value) {
				return
			}
			inits[part] = shaped.InitOf(part)
		}
		refill(withOperands(r, user, inits))
	case *PackOp:
		if view.Source() == filled && (view.PaddingValue() == nil || sameValue(view.PaddingValue(), value)) {
			refill(view.Dest())
		}
	case *CopyOp, *TransposeOp:
		switch {
		case !HasOwnBody(user) || ElemType(user.Operand(1)) != value.Type():
		case user.Operand(0) == filled:
			refill(user.Operand(1))
		case user.Def() == CopyDef:
			r.SetOperand(user, 1, init)
		}
	}
}

func sameValue(x, y *mlir.Value) bool {
	return x == y || x != nil && mlir.ConstantOf(x) != nil && mlir.ConstantOf(x) == mlir.ConstantOf(y)
}

// withOperands returns the result of a copy of op that has other operands.
func withOperands(r *rewrite.Rewriter, op *mlir.Op, others map[*mlir.Value]*mlir.Value) *mlir.Value {
	var m mlir.Mapping
	for from, to := range others {
		m.Set(from, to)
	}
	return r.Clone(op, &m).Result(0)
}

func paddedSizes(b mlir.Creator, pad *tensor.PadOp) (sizes shaped.Indices) {
	for dim, n := range Shape(pad.Result()) {
		size := shaped.Index{N: n}
		if n == mlir.Dynamic {
			size = affine.Sum(b, pad.Before()[dim], pad.After()[dim], Size(b, pad.Source(), dim))
		}
		sizes = append(sizes, size)
	}
	return sizes
}
