package memref

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/dialects/internal/shapeop"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// CanCast reports whether memref.cast converts between the two types.
func CanCast(from, to *mlir.MemRefType) bool {
	if from.Elem() != to.Elem() || from.Space() != to.Space() || !mlir.CompatibleShapes(from, to) {
		return false
	}
	if !from.Ranked() || !to.Ranked() {
		return from.Ranked() || to.Ranked()
	}
	if from.Layout() == to.Layout() || mlir.IsOpaque(from.Layout()) || mlir.IsOpaque(to.Layout()) {
		return true
	}
	a, aStrided := layoutOf(from)
	b, bStrided := layoutOf(to)
	return aStrided && bStrided && slices.EqualFunc(a.numbers(), b.numbers(), shapeop.Agree)
}

// BeforeCast returns the source of the memref.cast that gives v, if that cast only forgets sizes, strides
// or the offset. Otherwise it returns nil.
func BeforeCast(v *mlir.Value) *mlir.Value {
	cast, ok := mlir.As[*CastOp](v)
	if !ok {
		return nil
	}
	from, fromStrided := layoutOf(typeOf(cast.Source()))
	to, toStrided := layoutOf(typeOf(v))
	if fromStrided && toStrided && shapeop.Refines(from.numbers(), to.numbers()) {
		return cast.Source()
	}
	return nil
}

// replaceCasting replaces op with v, cast to the type that op gave.
func replaceCasting(r *rewrite.Rewriter, op mlir.OpLike, v *mlir.Value) {
	if t := op.Op().Result(0).Type(); t != v.Type() {
		v = Cast(r, t, v)
	}
	r.Replace(op, v)
}

func cannotCast(op *mlir.Op) error {
	return fmt.Errorf("cannot convert %s to %s", mlir.Brief(op.Operand(0).Type()), mlir.Brief(op.Result(0).Type()))
}

// Verify checks that the two types may describe the same memref.
func (op *CastOp) Verify() error {
	if !CanCast(typeOf(op.Source()), typeOf(op.Result())) {
		return cannotCast(op.Op())
	}
	return nil
}

// Fold shortens a chain of casts, and removes a cast to the same type.
func (op *CastOp) Fold([]mlir.Attribute) mlir.FoldResult {
	if op.Source().Type() == op.Result().Type() {
		return op.Source()
	}
	if inner, ok := mlir.As[*CastOp](op.Source()); ok && CanCast(typeOf(inner.Source()), typeOf(op.Result())) {
		return shapeop.SkipMemRefCasts(op.Op(), nil)
	}
	return nil
}

// Verify checks that only the memory space changes.
func (op *MemorySpaceCastOp) Verify() error {
	from, to := typeOf(op.Source()), typeOf(op.Result())
	if from.Ranked() != to.Ranked() || from.Layout() != to.Layout() || !slices.Equal(from.Shape(), to.Shape()) {
		return cannotCast(op.Op())
	}
	return nil
}

// Fold shortens a chain of casts, and removes a cast to the same type.
func (op *MemorySpaceCastOp) Fold([]mlir.Attribute) mlir.FoldResult {
	if op.Source().Type() == op.Result().Type() {
		return op.Source()
	}
	if inner, ok := mlir.As[*MemorySpaceCastOp](op.Source()); ok && inner != op {
		op.Op().SetOperand(0, inner.Source())
		return mlir.InPlace
	}
	return nil
}

// Fold removes a repeated assumption.
func (op *AssumeAlignmentOp) Fold([]mlir.Attribute) mlir.FoldResult {
	if inner, ok := mlir.As[*AssumeAlignmentOp](op.Memref()); ok && inner.Alignment() == op.Alignment() {
		return op.Memref()
	}
	return nil
}

// Verify checks that there is a result like each operand.
func (op *DistinctObjectsOp) Verify() error {
	if len(op.Memrefs()) == 0 || !mlir.HaveTypes(op.Results(), mlir.TypesOf(op.Memrefs())) {
		return errors.New("needs one or more operands, and a result of the same type for each")
	}
	return nil
}

// ViewSource returns the memref that is cast.
func (op *CastOp) ViewSource() *mlir.Value { return op.Source() }

// ViewSource returns the memref that is cast.
func (op *MemorySpaceCastOp) ViewSource() *mlir.Value { return op.Source() }

// ViewSource returns the memref that is aligned.
func (op *AssumeAlignmentOp) ViewSource() *mlir.Value { return op.Memref() }

// CastTo returns v as a memref of type t, by a [Cast] unless it has that type already.
func CastTo(b mlir.Creator, t mlir.Type, v *mlir.Value) *mlir.Value {
	if v.Type() == t {
		return v
	}
	return Cast(b, t, v)
}
