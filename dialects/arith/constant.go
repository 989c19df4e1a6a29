package arith

import (
	"errors"
	"fmt"
	"iter"

	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/dialects/ub"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/constfold"
	"github.com/gomlir/gomlir/rewrite"
)

// ConstantInt builds the constant n of type t: an integer, index, or a vector or
// static tensor of those.
func ConstantInt(b mlir.Creator, t mlir.Type, n int64) *mlir.Value {
	ctx := b.Context()
	return Constant(b, constfold.Splat(ctx, t, ctx.IntAttr(mlir.ElemType(t), n)))
}

// ConstantIndex builds the constant n of type index.
func ConstantIndex(b mlir.Creator, n int64) *mlir.Value { return ConstantInt(b, mlir.Index, n) }

// ConstantFloat builds the constant nearest to f of type t: a float, or a vector or
// static tensor of floats.
func ConstantFloat(b mlir.Creator, t mlir.Type, f float64) *mlir.Value {
	ctx := b.Context()
	return Constant(b, constfold.Splat(ctx, t, ctx.FloatAttr(mlir.ElemType(t).(*mlir.FloatType), f)))
}

// Materialize builds an arith.constant or ub.poison of type t, or returns nil if value
// suits neither. Other dialects may use it as their [mlir.Dialect.Materialize].
func Materialize(b *mlir.Builder, value mlir.Attribute, t mlir.Type) *mlir.Op {
	if mlir.TypeOfAttr(value) == t && checkConstant(value, t) == nil {
		return Constant(b, value).Op()
	}
	return ub.Materialize(b, value, t)
}

// Verify checks that the value is a number, or elements that are numbers.
func (op *ConstantOp) Verify() error { return checkConstant(op.Value(), op.Result().Type()) }

func checkConstant(value mlir.Attribute, t mlir.Type) error {
	if elem, ok := mlir.ElemType(t).(*mlir.IntegerType); ok && !mlir.IsSignless(elem) {
		return fmt.Errorf("must give signless integers, not %s", elem)
	}
	switch value := value.(type) {
	case *mlir.IntegerAttr, *mlir.FloatAttr, *mlir.OpaqueAttr:
		return nil
	case mlir.ElementsAttr:
		dense, _ := value.(*mlir.DenseAttr)
		if vector, ok := t.(*mlir.VectorType); ok && vector.Scalable() && (dense == nil || !dense.IsSplat()) {
			return errors.New("must give a scalable vector the same value in every element")
		}
		return nil
	}
	return errors.New("must have an integer, a float or elements as its value")
}

// ResultName names a constant after its value, as in %c1_i32, %true and %cst.
func (op *ConstantOp) ResultName(int) string {
	n, ok := op.Value().(*mlir.IntegerAttr)
	switch {
	case !ok:
		return "cst"
	case n == mlir.True:
		return "true"
	case n == mlir.False:
		return "false"
	}
	name := n.Value().AppendDecimal(append(make([]byte, 0, 32), 'c'), true)
	if n.Type() != mlir.Index {
		name = append(append(name, '_'), n.Type().String()...)
	}
	return string(name)
}

// IndexValue returns the value of i, or builds a constant if it is a number.
func IndexValue(b mlir.Creator, i shaped.Index) *mlir.Value {
	if i.Value != nil {
		return i.Value
	}
	return ConstantIndex(b, i.N)
}

// ReplaceByConstant makes those of ops that use v use a constant instead, which it builds where r stands
// if there are any.
func ReplaceByConstant(r *rewrite.Rewriter, ops iter.Seq[*mlir.Op], v *mlir.Value, value mlir.Attribute) {
	var constant *mlir.Value
	for op := range ops {
		for i, operand := range op.Operands() {
			if operand != v {
				continue
			}
			if constant == nil {
				constant = Constant(r, value)
			}
			r.SetOperand(op, i, constant)
		}
	}
}
