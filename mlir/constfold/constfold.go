// Package constfold folds elementwise ops on constants.
//
// A fold states what an op does to one element. The functions here apply that to
// scalars, splats, and dense or sparse elements, and pass poison on. They return nil,
// which a Fold method may return as it is, if an operand is not such a constant or if
// any element has no result.
package constfold

import (
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apfloat"
	"github.com/gomlir/gomlir/mlir/apint"
)

// Number is the Go type of an element.
type Number interface {
	apint.Int | apfloat.Float
}

// Poison is an attribute that stands for a wholly undefined value, such as #ub.poison.
type Poison interface {
	mlir.Attribute
	// Poison marks the attribute.
	Poison()
}

// IsPoison reports whether a, which may be nil, is [Poison].
func IsPoison(a mlir.Attribute) bool {
	if _, ok := a.(mlir.Defined); !ok {
		return false
	}
	_, ok := mlir.AttrAs[Poison](a)
	return ok
}

// Unary returns the constant value of result, whose elements are f of those of x.
func Unary[In, Out Number](result *mlir.Value, x mlir.Attribute, f func(In) Out) mlir.Attribute {
	return TryUnary(result, x, func(x In) (Out, bool) { return f(x), true })
}

// TryUnary is [Unary] for a function that reports whether it has a result.
func TryUnary[In, Out Number](result *mlir.Value, x mlir.Attribute, f func(In) (Out, bool)) mlir.Attribute {
	return TryBinary(result, x, x, func(x, _ In) (Out, bool) { return f(x) })
}

// Binary returns the constant value of result, whose elements are f of those of x
// and y. The two must have one type.
func Binary[In, Out Number](result *mlir.Value, x, y mlir.Attribute, f func(x, y In) Out) mlir.Attribute {
	return TryBinary(result, x, y, func(x, y In) (Out, bool) { return f(x, y), true })
}

// TryBinary is [Binary] for a function that reports whether it has a result.
func TryBinary[In, Out Number](result *mlir.Value, x, y mlir.Attribute, f func(x, y In) (Out, bool)) mlir.Attribute {
	if x != nil && y != nil && !IsPoison(x) && !IsPoison(y) && mlir.TypeOfAttr(x) != mlir.TypeOfAttr(y) {
		return nil
	}
	return Bits(result.Context(), result.Type(), []mlir.Attribute{x, y}, func(a, b, _ apint.Int) (apint.Int, bool) {
		first, isIn := number[In](x, a)
		second, _ := number[In](y, b)
		if !isIn {
			return a, false
		}
		folded, ok := f(first, second)
		if float, isFloat := any(folded).(apfloat.Float); isFloat && ok {
			return float.Bits(), true
		}
		n, _ := any(folded).(apint.Int)
		return n, ok
	})
}

// number returns an element of a constant as a T, if it is one.
func number[T Number](constant mlir.Attribute, bits apint.Int) (n T, ok bool) {
	if float, isFloat := mlir.ElemType(mlir.TypeOfAttr(constant)).(*mlir.FloatType); isFloat {
		n, ok = any(apfloat.FromBits(float.Format(), bits)).(T)
	} else {
		n, ok = any(bits).(T)
	}
	return n, ok
}

// Bits returns the constant of type t whose elements are f of those of up to three others, of any types.
// F takes and gives floats as their bits.
func Bits(ctx *mlir.Context, t mlir.Type, consts []mlir.Attribute, f func(x, y, z apint.Int) (apint.Int, bool)) mlir.Attribute {
	var x [3]apint.Int
	scalars := 0
	for i, constant := range consts {
		switch constant := constant.(type) {
		case *mlir.IntegerAttr:
			x[i] = constant.Value()
			scalars++
		case *mlir.FloatAttr:
			x[i] = constant.Value().Bits()
			scalars++
		default:
			if IsPoison(constant) {
				return constant
			}
		}
	}
	if scalars < len(consts) {
		return foldElements(ctx, t, consts, f)
	}
	n, ok := f(x[0], x[1], x[2])
	if !ok || !isNumber(t) {
		return nil
	}
	if float, isFloat := t.(*mlir.FloatType); isFloat {
		return ctx.ExactFloatAttr(apfloat.FromBits(float.Format(), n))
	}
	return ctx.WideIntAttr(t, n)
}

func isNumber(t mlir.Type) bool {
	switch t.(type) {
	case *mlir.IntegerType, *mlir.IndexType, *mlir.FloatType:
		return true
	}
	return false
}

// Splat returns the constant of type t with elem in every place, which for a scalar
// type is elem itself. It returns nil if t is a memref or its shape is not static.
func Splat(ctx *mlir.Context, t mlir.Type, elem mlir.Attribute) mlir.Attribute {
	shaped, ok := t.(mlir.ShapedType)
	if !ok {
		return elem
	}
	if !hasConstants(shaped) {
		return nil
	}
	return ctx.DenseAttr(shaped, elem)
}

// Int returns n as a constant of the type of v, whose elements are integers. See [Splat].
func Int(v *mlir.Value, n int64) mlir.Attribute {
	ctx := v.Context()
	return Splat(ctx, v.Type(), ctx.IntAttr(mlir.ElemType(v.Type()), n))
}

// Bool returns b as a constant of the type of v, whose elements are i1. See [Splat].
func Bool(v *mlir.Value, b bool) mlir.Attribute {
	return Splat(v.Context(), v.Type(), mlir.BoolAttr(b))
}
