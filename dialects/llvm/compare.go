package llvm

import "github.com/gomlir/gomlir/mlir"

// ICmp builds the op llvm.icmp and returns its result. See [ICmpOp].
func ICmp(b mlir.Creator, lhs, rhs *mlir.Value, predicate IntPredicate, options ...mlir.Option) *mlir.Value {
	return compare(b, ICmpDef, predicate.Attr(b.Context()), lhs, rhs, options)
}

// FCmp builds the op llvm.fcmp and returns its result. See [FCmpOp].
func FCmp(b mlir.Creator, lhs, rhs *mlir.Value, predicate FloatPredicate, options ...mlir.Option) *mlir.Value {
	return compare(b, FCmpDef, predicate.Attr(b.Context()), lhs, rhs, options)
}

func compare(b mlir.Creator, def *mlir.OpDef, predicate mlir.Attribute, lhs, rhs *mlir.Value, options []mlir.Option) *mlir.Value {
	return b.Create(def, mlir.Parts{Operands: []*mlir.Value{lhs, rhs}, Props: []mlir.Attribute{predicate}}, options...).Result(0)
}

// Fold decides the equality of a value with itself, and of stack memory with null.
func (op *ICmpOp) Fold([]mlir.Attribute) mlir.FoldResult {
	predicate, lhs, rhs := op.Predicate(), op.LHS(), op.RHS()
	switch {
	case predicate != IntEQ && predicate != IntNE:
	case lhs == rhs:
		return boolOfType(op.Res(), predicate == IntEQ)
	case mlir.Is[*AllocaOp](lhs) && mlir.Is[*ZeroOp](rhs) && !nullIsValid(lhs):
		return boolOfType(op.Res(), predicate == IntNE)
	case mlir.Is[*ZeroOp](lhs) && mlir.Is[*AllocaOp](rhs):
		op.Op().SetOperands(rhs, lhs)
		return mlir.InPlace
	}
	return nil
}

func boolOfType(result *mlir.Value, value bool) mlir.Attribute {
	if vector, ok := result.Type().(*mlir.VectorType); ok {
		return result.Context().DenseAttr(vector, mlir.BoolAttr(value))
	}
	return mlir.BoolAttr(value)
}

// nullIsValid reports whether an object may lie at address zero, where a pointer points.
func nullIsValid(ptr *mlir.Value) bool {
	if t, ok := ptr.Type().(*PtrType); !ok || t.AddressSpace() != 0 {
		return true
	}
	fn, ok := mlir.Enclosing[mlir.Function](ptr.Op())
	return ok && HasAttr(fn, "null_pointer_is_valid")
}
