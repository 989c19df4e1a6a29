package llvm

import (
	"errors"
	"fmt"

	"github.com/gomlir/gomlir/mlir"
)

// ConstantInt builds an integer constant, or for a vector type a splat, and returns it.
func ConstantInt(b mlir.Creator, t mlir.Type, n int64) *mlir.Value {
	return splatConstant(b, t, b.Context().IntAttr(mlir.ElemType(t), n))
}

// ConstantFloat builds a constant of f rounded to a float type, or for a vector type a splat, and returns it.
func ConstantFloat(b mlir.Creator, t mlir.Type, f float64) *mlir.Value {
	return splatConstant(b, t, b.Context().FloatAttr(mlir.ElemType(t).(*mlir.FloatType), f))
}

func splatConstant(b mlir.Creator, t mlir.Type, value mlir.Attribute) *mlir.Value {
	if vector, ok := t.(*mlir.VectorType); ok {
		value = b.Context().DenseAttr(vector, value)
	}
	return Constant(b, t, value)
}

func materialize(b *mlir.Builder, value mlir.Attribute, t mlir.Type) *mlir.Op {
	switch value := value.(type) {
	case *mlir.SymbolRefAttr:
		if is[*PtrType](t) && len(value.Path()) == 1 {
			return AddressOf(b, t, value.Root()).Op()
		}
	case *UndefAttr:
		return Undef(b, t).Op()
	case *PoisonAttr:
		return Poison(b, t).Op()
	case *ZeroAttr:
		return Zero(b, t).Op()
	case *mlir.IntegerAttr, *mlir.FloatAttr, mlir.ElementsAttr:
		if mlir.TypeOfAttr(value) == t && IsCompatible(t) {
			return Constant(b, t, value).Op()
		}
	}
	return nil
}

// Fold returns the number zero or a splat of it, and for other types #llvm.zero.
func (op *ZeroOp) Fold([]mlir.Attribute) mlir.FoldResult {
	ctx, t := op.Op().Context(), op.Res().Type()
	zero := zeroNumber(ctx, mlir.ElemType(t))
	if zero == nil {
		return NewZeroAttr(ctx)
	}
	if vector, ok := t.(*mlir.VectorType); ok {
		return ctx.DenseAttr(vector, zero)
	}
	return zero
}

// zeroNumber returns the zero of an integer or float type, and nil for any other.
func zeroNumber(ctx *mlir.Context, t mlir.Type) mlir.Attribute {
	switch t := t.(type) {
	case *mlir.FloatType:
		return ctx.FloatAttr(t, 0)
	case *mlir.IntegerType:
		return ctx.IntAttr(t, 0)
	}
	return nil
}

// Fold returns the attribute that stands for the constant.
func (op *UndefOp) Fold([]mlir.Attribute) mlir.FoldResult { return NewUndefAttr(op.Op().Context()) }

// Fold returns the attribute that stands for the constant.
func (op *PoisonOp) Fold([]mlir.Attribute) mlir.FoldResult { return NewPoisonAttr(op.Op().Context()) }

// Verify checks that a target type has a zero.
func (op *ZeroOp) Verify() error {
	if t, ok := op.Res().Type().(*TargetType); ok && !t.hasZero() {
		return fmt.Errorf("has the target type %s, which has no zero", mlir.Brief(t))
	}
	return nil
}

// Verify checks that the value can be read as the result's type.
func (op *ConstantOp) Verify() error {
	t := op.Res().Type()
	if text, ok := op.Value().(*mlir.StringAttr); ok {
		return verifyString(text, t)
	}
	switch t := t.(type) {
	case *StructType:
		return verifyStructConstant(op.Value(), t)
	case *TargetType:
		return errors.New("cannot have a target type")
	}
	switch value := op.Value().(type) {
	case *mlir.IntegerAttr:
		if !is[*mlir.IntegerType](t) {
			return fmt.Errorf("cannot give an integer the type %s", mlir.Brief(t))
		}
		return nil
	case *mlir.FloatAttr:
		return verifyFloatBits(value.Type(), t)
	case mlir.ElementsAttr:
		return verifyElements(value, t)
	case *mlir.ArrayAttr:
		return verifyStructArray(value, t)
	}
	return errors.New("needs an integer, float, string, array or elements attribute")
}

func verifyString(text *mlir.StringAttr, t mlir.Type) error {
	if array, ok := t.(*ArrayType); !ok || array.Elem() != mlir.I8 || array.Len() != int64(len(text.Text())) {
		return fmt.Errorf("needs an array of %d i8 for its string, not %s", len(text.Text()), mlir.Brief(t))
	}
	return nil
}

func verifyStructConstant(value mlir.Attribute, t *StructType) error {
	fields, ok := value.(*mlir.ArrayAttr)
	if !ok || fields.Len() != len(t.Elems()) {
		return fmt.Errorf("needs an array of %d numbers for its struct", len(t.Elems()))
	}
	for i, field := range fields.Elems() {
		isNumber := is[*mlir.IntegerAttr](field) || is[*mlir.FloatAttr](field)
		if want := t.Elems()[i]; !isNumber || mlir.TypeOfAttr(field) != want || is[*mlir.IntegerType](want) && !mlir.IsSignless(want) {
			return fmt.Errorf("needs a number of type %s for field %d, not %s", mlir.Brief(want), i, mlir.Brief(field))
		}
	}
	return nil
}

// verifyFloatBits lets a float stand for an integer of its width, since LLVM lacks the 8-bit floats.
func verifyFloatBits(float, t mlir.Type) error {
	if (is[*mlir.FloatType](t) || is[*PPCFP128Type](t)) && t != float || is[*mlir.IntegerType](t) && mlir.BitWidth(t) != mlir.BitWidth(float) {
		return fmt.Errorf("cannot give a float of type %s the type %s", float, t)
	}
	return nil
}

func verifyElements(value mlir.ElementsAttr, t mlir.Type) error {
	scalar, count, scalable := flattened(t)
	if scalable {
		if dense, ok := value.(*mlir.DenseAttr); !ok || !dense.IsSplat() {
			return errors.New("needs a splat for a scalable vector")
		}
		return nil
	}
	if scalar == t {
		return fmt.Errorf("needs a vector or array type for its elements, not %s", mlir.Brief(t))
	}
	if n := value.Shaped().NumElements(); n != count {
		return fmt.Errorf("has %d elements, but its type has %d", n, count)
	}
	switch elem := value.Shaped().Elem().(type) {
	case *mlir.FloatType:
		return verifyFloatBits(elem, scalar)
	case *mlir.IntegerType:
		if !is[*mlir.IntegerType](scalar) {
			return fmt.Errorf("cannot give integer elements the type %s", mlir.Brief(scalar))
		}
	}
	return nil
}

// flattened returns what nested arrays and vectors hold, and how many of it.
func flattened(t mlir.Type) (scalar mlir.Type, count int64, scalable bool) {
	for count = 1; ; {
		switch outer := t.(type) {
		case *ArrayType:
			t, count = outer.Elem(), count*outer.Len()
		case *mlir.VectorType:
			return outer.Elem(), count * outer.NumElements(), outer.Scalable()
		default:
			return t, count, false
		}
	}
}

// verifyStructArray checks a constant of nested arrays that end in structs.
func verifyStructArray(value *mlir.ArrayAttr, t mlir.Type) error {
	array, ok := t.(*ArrayType)
	if !ok || array.Len() != int64(value.Len()) {
		return fmt.Errorf("cannot give an array of %d attributes the type %s", value.Len(), mlir.Brief(t))
	}
	if !isAggregate(array.Elem()) {
		return errors.New("needs dense elements for an array that holds no structs")
	}
	seen := map[mlir.Attribute]bool{}
	for i, elem := range value.Elems() {
		if seen[elem] || is[*ZeroAttr](elem) || is[*UndefAttr](elem) {
			continue
		}
		seen[elem] = true
		parts, ok := elem.(*mlir.ArrayAttr)
		if !ok {
			return fmt.Errorf("needs an array, #llvm.zero or #llvm.undef as element %d", i)
		}
		if record, ok := array.Elem().(*StructType); !ok {
			if err := verifyStructArray(parts, array.Elem()); err != nil {
				return err
			}
		} else if parts.Len() != len(record.Elems()) {
			return fmt.Errorf("has %d fields in element %d, but its struct has %d", parts.Len(), i, len(record.Elems()))
		}
	}
	return nil
}
