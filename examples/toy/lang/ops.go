package lang

import (
	"fmt"

	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

func materialize(b *mlir.Builder, value mlir.Attribute, t mlir.Type) *mlir.Op {
	if dense, ok := value.(*mlir.DenseAttr); ok && dense.Type() == t {
		return Constant(b, dense).Op()
	}
	return nil
}

func typeOf(v *mlir.Value) mlir.ShapedType { return v.Type().(mlir.ShapedType) }

// Verify checks that no element is lost or missing, once the shapes are known.
func (op *ReshapeOp) Verify() error {
	if from, to := typeOf(op.Input()), typeOf(op.Result()); from.Static() && to.Static() && from.NumElements() != to.NumElements() {
		return fmt.Errorf("cannot give %d elements the shape %v", from.NumElements(), to.Shape())
	}
	return nil
}

// Fold drops a reshape that changes nothing, and reshapes a constant.
func (op *ReshapeOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	if op.Input().Type() == op.Result().Type() {
		return op.Input()
	}
	if dense, ok := consts[0].(*mlir.DenseAttr); ok && typeOf(op.Result()).Static() {
		return dense.Reshape(op.Op().Context(), typeOf(op.Result()).Shape()...)
	}
	return nil
}

// Fold drops a cast that forgets nothing.
func (op *CastOp) Fold([]mlir.Attribute) mlir.FoldResult {
	if op.Input().Type() == op.Result().Type() {
		return op.Input()
	}
	return nil
}

// Verify checks the type of the result.
func (op *StructOp) Verify() error {
	if want := op.Op().Context().TupleType(mlir.TypesOf(op.Fields())...); op.Result().Type() != want {
		return fmt.Errorf("needs a result of type %s", want)
	}
	return nil
}

// Verify checks that the struct has such a field.
func (op *FieldOp) Verify() error {
	t, ok := op.Input().Type().(*mlir.TupleType)
	if i := op.Position(); !ok || i < 0 || i >= int64(len(t.Elems())) || t.Elems()[i] != op.Result().Type() {
		return fmt.Errorf("needs a struct whose field %d has the type of the result", i)
	}
	return nil
}

// Fold gives what was put in the struct. After inlining, that is always known.
func (op *FieldOp) Fold([]mlir.Attribute) mlir.FoldResult {
	if made, ok := mlir.As[*StructOp](op.Input()); ok {
		return made.Fields()[op.Position()]
	}
	return nil
}

var transposeTwice = rewrite.On("lang-transpose-twice", func(r *rewrite.Rewriter, op *TransposeOp) {
	if inner, ok := mlir.As[*TransposeOp](op.Input()); ok {
		r.Replace(op, Cast(r, op.Result().Type(), inner.Input()))
	}
})

// reshapeTwice waits for the shapes, so that the first reshape is still checked.
var reshapeTwice = rewrite.On("lang-reshape-twice", func(r *rewrite.Rewriter, op *ReshapeOp) {
	if inner, ok := mlir.As[*ReshapeOp](op.Input()); ok && typeOf(inner.Input()).Static() {
		r.Replace(op, Reshape(r, op.Result().Type(), inner.Input()))
	}
})
