package tensor

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/dialects/internal/shapeop"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// CollapseShape builds the op tensor.collapse_shape and returns its result. It panics unless the source is
// a tensor that has the dimensions in groups. See [CollapseShapeOp].
func CollapseShape(b mlir.Creator, source *mlir.Value, groups shaped.Groups, options ...mlir.Option) *mlir.Value {
	return reshapes.BuildCollapse(b, withShape(source, groups.Collapse(typeOf(source).Shape())), source, groups, options...)
}

// ExpandShape builds the op tensor.expand_shape and returns its result. It panics unless the source is a
// tensor. See [ExpandShapeOp].
func ExpandShape(b mlir.Creator, source *mlir.Value, groups shaped.Groups, sizes shaped.Indices, options ...mlir.Option) *mlir.Value {
	return reshapes.BuildExpand(b, withShape(source, sizes.Static()), source, groups, sizes, options...)
}

// Groups returns the dimensions of the source that each dimension of the result stands for.
func (op *CollapseShapeOp) Groups() shaped.Groups { return (*shapeop.Reshape)(op).Groups() }

// Groups returns the dimensions of the result that each dimension of the source stands for.
func (op *ExpandShapeOp) Groups() shaped.Groups { return (*shapeop.Reshape)(op).Groups() }

// Sizes returns the sizes of the result.
func (op *ExpandShapeOp) Sizes() shaped.Indices { return (*shapeop.Reshape)(op).Sizes() }

// Verify checks the groups against the types.
func (op *CollapseShapeOp) Verify() error {
	return op.Groups().Check(typeOf(op.Src()).Shape(), typeOf(op.Result()).Shape())
}

// Verify checks the groups and the sizes against the types.
func (op *ExpandShapeOp) Verify() error {
	return cmp.Or(shapeop.CheckSameElem(op.Src(), op.Result()), (*shapeop.Reshape)(op).CheckExpansion())
}

// Verify checks the rank of the result and its number of elements.
func (op *ReshapeOp) Verify() error {
	if from, to := typeOf(op.Source()), typeOf(op.Result()); countsDiffer(from, to) {
		return fmt.Errorf("cannot make %d elements of %d", to.NumElements(), from.NumElements())
	}
	return shapeop.CheckReshape(op.Op())
}

func countsDiffer(a, b *mlir.TensorType) bool {
	return a.Static() && b.Static() && a.NumElements() != b.NumElements()
}

// Fold reshapes a constant, and removes a collapse that changes nothing or undoes an expansion.
func (op *CollapseShapeOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	return foldReshape(op.Op(), consts[0], ExpandShapeDef)
}

// Fold reshapes a constant, and removes an expansion that changes nothing or undoes a collapse.
func (op *ExpandShapeOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	return foldReshape(op.Op(), consts[0], CollapseShapeDef)
}

func foldReshape(op *mlir.Op, constant mlir.Attribute, inverse *mlir.OpDef) mlir.FoldResult {
	if result := (*shapeop.Reshape)(op).Fold(inverse); result != nil {
		return result
	}
	if elems, ok := constant.(*mlir.DenseAttr); ok && typeOf(op.Result(0)).Static() &&
		typeOf(op.Result(0)).NumElements() == elems.Shaped().NumElements() {
		return op.Context().DenseBytes(typeOf(op.Result(0)), elems.Bytes())
	}
	return nil
}

// Fold reshapes a splat, skips an earlier reshape, and removes one that changes nothing.
func (op *ReshapeOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	if splat := resizedSplat(op.Result(), consts[0]); splat != nil {
		return splat
	}
	if inner, ok := mlir.As[*ReshapeOp](op.Source()); ok && inner != op && !countsDiffer(typeOf(inner.Source()), typeOf(op.Result())) {
		op.Op().SetOperand(0, inner.Source())
		return mlir.InPlace
	}
	if t := typeOf(op.Source()); t.Ranked() && t == typeOf(op.Result()) && (t.Rank() <= 1 || isShapeOf(op.Shape(), op.Source())) {
		return op.Source()
	}
	return nil
}

// isShapeOf reports whether shape, which has a size for each dimension, is known to list those of tensor.
func isShapeOf(shape, tensor *mlir.Value) bool {
	list, ok := mlir.As[*FromElementsOp](shape)
	if !ok {
		return false
	}
	for i, size := range list.Elements() {
		dim, isDim := mlir.As[*DimOp](size)
		asked := isDim && dim.Source() == tensor && mlir.IsInt(dim.Index(), int64(i))
		if !asked && !mlir.IsInt(size, typeOf(tensor).Shape()[i]) {
			return false
		}
	}
	return true
}

// reshapeOfElements makes a tensor in its final shape.
var reshapeOfElements = rewrite.On("tensor-reshape-of-elements", func(r *rewrite.Rewriter, op *mlir.Op) {
	source, t := op.Operand(0), typeOf(op.Result(0))
	if (mlir.Is[*SplatOp](source) || mlir.Is[*FromElementsOp](source)) && t.Static() && t.NumElements() == typeOf(source).NumElements() {
		r.ReplaceWithOp(op, r.Create(source.Op().Def(), mlir.Parts{Results: []mlir.Type{t}, Operands: source.Op().Operands()}))
	}
}).For(CollapseShapeDef, ExpandShapeDef)

var collapseOfCast = rewrite.On("tensor-collapse-of-cast", func(r *rewrite.Rewriter, op *CollapseShapeOp) {
	source, groups := BeforeCast(op.Src()), op.Groups()
	if source == nil {
		return
	}
	if t := withShape(op.Result(), groups.Collapse(typeOf(source).Shape())); t == typeOf(op.Result()) {
		r.SetOperand(op, 0, source)
	} else {
		replaceCasting(r, op, reshapes.BuildCollapse(r, t, source, groups))
	}
})

// staticExpand uses the constant sizes of a dimension that a cast made dynamic.
var staticExpand = rewrite.On("tensor-static-expand", func(r *rewrite.Rewriter, op *ExpandShapeOp) {
	source := BeforeCast(op.Src())
	if source == nil {
		return
	}
	groups, sizes := op.Groups(), op.Sizes()
	folded, _ := sizes.FoldedSizes()
	shape := slices.Clone(typeOf(op.Result()).Shape())
	for i, group := range groups {
		for _, dim := range group {
			if shape[dim] == mlir.Dynamic && typeOf(source).Shape()[i] != mlir.Dynamic {
				sizes[dim], shape[dim] = folded[dim], folded[dim].Static()
			}
		}
	}
	if collapsed := groups.Collapse(shape); !slices.Equal(shape, typeOf(op.Result()).Shape()) &&
		slices.EqualFunc(collapsed, typeOf(source).Shape(), shapeop.Agree) {
		input := Cast(r, withShape(source, collapsed), op.Src())
		replaceCasting(r, op, reshapes.BuildExpand(r, withShape(op.Result(), shape), input, groups, sizes))
	}
})
