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
	switch {
	case integersOf(result.Type(), x, y):
		return foldScalars(result, x, y, f)
	case IsPoison(x):
		return x
	case IsPoison(y):
		return y
	case x == nil || y == nil || mlir.TypeOfAttr(x) != mlir.TypeOfAttr(y):
		return nil
	}
	if shaped, ok := result.Type().(mlir.ShapedType); ok {
		ctx := result.Context()
		return foldElements(ctx, shaped, dense(ctx, x), dense(ctx, y), f)
	}
	return foldScalars(result, x, y, f)
}

// integersOf finds the usual case without asking for interfaces.
func integersOf(t mlir.Type, x, y mlir.Attribute) bool {
	a, aOK := x.(*mlir.IntegerAttr)
	b, bOK := y.(*mlir.IntegerAttr)
	return aOK && bOK && a.Type() == t && b.Type() == t
}

func foldScalars[In, Out Number](result *mlir.Value, x, y mlir.Attribute, f func(x, y In) (Out, bool)) mlir.Attribute {
	a, aOK := scalar[In](x)
	b, bOK := scalar[In](y)
	if !aOK || !bOK {
		return nil
	}
	n, ok := f(a, b)
	if !ok {
		return nil
	}
	if n, ok := any(n).(apint.Int); ok {
		return result.Context().WideIntAttr(result.Type(), n)
	}
	return result.Context().ExactFloatAttr(any(n).(apfloat.Float))
}

func scalar[T Number](a mlir.Attribute) (n T, ok bool) {
	switch a := a.(type) {
	case *mlir.IntegerAttr:
		n, ok = any(a.Value()).(T)
	case *mlir.FloatAttr:
		n, ok = any(a.Value()).(T)
	}
	return n, ok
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

// Where returns f as a function for [TryBinary], which has a result only where defined says so.
func Where[In, Out Number](defined func(x, y In) bool, f func(x, y In) Out) func(x, y In) (Out, bool) {
	return func(x, y In) (result Out, ok bool) {
		if !defined(x, y) {
			return result, false
		}
		return f(x, y), true
	}
}
