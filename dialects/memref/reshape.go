package memref

import (
	"cmp"
	"fmt"

	"github.com/gomlir/gomlir/dialects/internal/shapeop"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// CollapseShape builds the op memref.collapse_shape and returns its result. It panics unless the source is
// a strided memref that has the dimensions in groups. See [CollapseShapeOp].
func CollapseShape(b mlir.Creator, source *mlir.Value, groups shaped.Groups, options ...mlir.Option) *mlir.Value {
	t, _ := collapsedType(source, groups) // The verifier reports a group that is not contiguous.
	return reshapes.BuildCollapse(b, t, source, groups, options...)
}

// ExpandShape builds the op memref.expand_shape and returns its result. It panics unless the source is a
// strided memref with a dimension for each group. See [ExpandShapeOp].
func ExpandShape(b mlir.Creator, source *mlir.Value, groups shaped.Groups, sizes shaped.Indices, options ...mlir.Option) *mlir.Value {
	return reshapes.BuildExpand(b, expandedType(source, groups, sizes.Static()), source, groups, sizes, options...)
}

func collapsedType(source *mlir.Value, groups shaped.Groups) (*mlir.MemRefType, error) {
	if t := typeOf(source); t.IdentityLayout() {
		return plainType(groups.Collapse(t.Shape()), source), nil
	}
	l, err := stridedLayout(source).collapsed(groups)
	return l.typeLike(source), err
}

func expandedType(source *mlir.Value, groups shaped.Groups, shape []int64) *mlir.MemRefType {
	if typeOf(source).IdentityLayout() {
		return plainType(shape, source)
	}
	return stridedLayout(source).expanded(groups, shape).typeLike(source)
}

// Groups returns the dimensions of the source that each dimension of the result stands for.
func (op *CollapseShapeOp) Groups() shaped.Groups { return (*shapeop.Reshape)(op).Groups() }

// Groups returns the dimensions of the result that each dimension of the source stands for.
func (op *ExpandShapeOp) Groups() shaped.Groups { return (*shapeop.Reshape)(op).Groups() }

// Sizes returns the sizes of the result.
func (op *ExpandShapeOp) Sizes() shaped.Indices { return (*shapeop.Reshape)(op).Sizes() }

// Verify checks the groups and the result's type.
func (op *CollapseShapeOp) Verify() error {
	groups := op.Groups()
	if err := groups.Check(typeOf(op.Src()).Shape(), typeOf(op.Result()).Shape()); err != nil {
		return err
	}
	want, err := collapsedType(op.Src(), groups)
	return cmp.Or(err, checkScalar(op.Src(), op.Result()), (*shapeop.Reshape)(op).CheckType(want))
}

// Verify checks the groups, the sizes and the result's type.
func (op *ExpandShapeOp) Verify() error {
	reshape := (*shapeop.Reshape)(op)
	if err := reshape.CheckExpansion(); err != nil {
		return err
	}
	sizes := op.StaticOutputShape()
	for i, size := range reshape.To().Shape() {
		if size != mlir.Dynamic && size != sizes[i] {
			return fmt.Errorf("must give dimension %d the output size %d, as its type does", i, size)
		}
	}
	return cmp.Or(checkScalar(op.Result(), op.Src()), reshape.CheckType(expandedType(op.Src(), op.Groups(), reshape.To().Shape())))
}

func checkScalar(expanded, collapsed *mlir.Value) error {
	if typeOf(collapsed).Rank() == 0 && !typeOf(expanded).Static() {
		return fmt.Errorf("can relate rank 0 only to a static shape, not to %s", mlir.Brief(expanded.Type()))
	}
	return nil
}

// Verify checks that both memrefs are contiguous, and the rank of the result.
func (op *ReshapeOp) Verify() error {
	return cmp.Or(checkNoLayout(op.Source(), op.Result()), shapeop.CheckReshape(op.Op()))
}

// Fold removes a collapse that changes nothing or undoes an expansion.
func (op *CollapseShapeOp) Fold([]mlir.Attribute) mlir.FoldResult {
	return (*shapeop.Reshape)(op).Fold(ExpandShapeDef)
}

// Fold removes an expansion that changes nothing or undoes a collapse.
func (op *ExpandShapeOp) Fold([]mlir.Attribute) mlir.FoldResult {
	return (*shapeop.Reshape)(op).Fold(CollapseShapeDef)
}

// ViewSource returns the memref that is collapsed.
func (op *CollapseShapeOp) ViewSource() *mlir.Value { return op.Src() }

// ViewSource returns the memref that is expanded.
func (op *ExpandShapeOp) ViewSource() *mlir.Value { return op.Src() }

// ViewSource returns the memref that is reshaped.
func (op *ReshapeOp) ViewSource() *mlir.Value { return op.Source() }

var collapseOfCast = rewrite.On("memref-collapse-of-cast", func(r *rewrite.Rewriter, op *CollapseShapeOp) {
	source := BeforeCast(op.Src())
	if source == nil {
		return
	}
	if t, err := collapsedType(source, op.Groups()); err == nil && t == typeOf(op.Result()) {
		r.SetOperand(op, 0, source)
	} else if err == nil && CanCast(t, typeOf(op.Result())) {
		replaceCasting(r, op, CollapseShape(r, source, op.Groups()))
	}
})

var expandOfCast = rewrite.On("memref-expand-of-cast", func(r *rewrite.Rewriter, op *ExpandShapeOp) {
	source := BeforeCast(op.Src())
	if source == nil {
		return
	}
	sizes, _ := op.Sizes().FoldedSizes()
	if op.Groups().Check(sizes.Static(), typeOf(source).Shape()) != nil {
		return
	}
	if t := expandedType(source, op.Groups(), sizes.Static()); t == typeOf(op.Result()) {
		r.SetOperand(op, 0, source)
	} else if CanCast(t, typeOf(op.Result())) {
		replaceCasting(r, op, ExpandShape(r, source, op.Groups(), sizes))
	}
})
