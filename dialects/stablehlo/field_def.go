package stablehlo

import (
	"math/bits"
	"strings"

	"github.com/gomlir/gomlir/dialects/quant"
	"github.com/gomlir/gomlir/mlir"
)

// A Kind is a class of element types, or a union of those.
type Kind uint8

// The kinds. The signed integers are MLIR's signless ones.
const (
	Boolean Kind = 1 << iota
	Signed
	Unsigned
	Floating
	ComplexNumber
	Quantized

	integer = Signed | Unsigned
	inexact = Floating | ComplexNumber | Quantized
	numeric = integer | inexact
	anyKind = Boolean | numeric
)

// KindOf returns the kind of an element type, or of a tensor's elements. It is 0 if StableHLO has no such elements.
func KindOf(t mlir.Type) Kind {
	switch t := mlir.ElemType(t).(type) {
	case *mlir.IntegerType:
		switch width := t.Width(); {
		case t == mlir.I1:
			return Boolean
		case width < 2 || width > 64 || bits.OnesCount(uint(width)) != 1 || t.Signedness() == mlir.Signed:
			return 0
		case t.Signedness() == mlir.Unsigned:
			return Unsigned
		}
		return Signed
	case *mlir.FloatType:
		if t.Width() <= 64 {
			return Floating
		}
	case *mlir.ComplexType:
		if t.Elem() == mlir.F32 || t.Elem() == mlir.F64 {
			return ComplexNumber
		}
	default:
		if quant.UniformDef.Accepts(t) {
			return Quantized
		}
	}
	return 0
}

// String names the kinds in k.
func (k Kind) String() string {
	var names []string
	for i, name := range [...]string{"booleans", "signed integers", "unsigned integers", "floats", "complex numbers", "quantized numbers"} {
		if k&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	return strings.Join(names, " or ")
}

// tensorOf is the constraint that accepts ranked tensors with elements of some kinds.
type tensorOf Kind

func (k tensorOf) Accepts(t mlir.Type) bool {
	tensor, ok := t.(*mlir.TensorType)
	return ok && tensor.Ranked() && KindOf(tensor.Elem())&Kind(k) != 0
}

func (k tensorOf) Describe() string { return "a ranked tensor of " + Kind(k).String() }

const anyTensor = tensorOf(anyKind)

var (
	tensorOrToken = mlir.AnyOf(anyTensor, TokenDef)
	anyTuple      = mlir.TypeWhere("a tuple", func(t mlir.Type) bool { _, ok := t.(*mlir.TupleType); return ok })
	anyValue      = mlir.AnyOf(anyTensor, TokenDef, anyTuple)
	sizeList      = mlir.TypeWhere("a tensor of integers or indices of rank 1", func(t mlir.Type) bool {
		tensor, ok := t.(*mlir.TensorType)
		return ok && tensor.Ranked() && tensor.Rank() == 1 && (KindOf(t)&integer != 0 || tensor.Elem() == mlir.Index)
	})
	oneResult   = each(anyTensor, "result")
	manyResults = mlir.Fields{many(anyTensor, "outputs")}

	positive = mlir.IntWhere(mlir.Int64, "a positive i64", func(n int64) bool { return n > 0 })
	pairs    = mlir.AttrWhere(mlir.AnyDenseAttr, "a matrix of i64", func(a mlir.Attribute) bool {
		t := a.(*mlir.DenseAttr).Shaped()
		return t.Elem() == mlir.I64 && t.Rank() == 2
	})
)

// scalarOf accepts the tensor of rank 0 of one element type, which need not be written or given.
func scalarOf(elem mlir.Type, name string) mlir.TypeConstraint {
	accepts := func(t mlir.Type) bool {
		tensor, ok := t.(*mlir.TensorType)
		return ok && tensor.Ranked() && tensor.Rank() == 0 && tensor.Elem() == elem
	}
	return mlir.Implied(mlir.TypeWhere("tensor<"+name+">", accepts),
		func(ctx *mlir.Context) mlir.Type { return ctx.TensorType(nil, elem, nil) })
}

func each(is mlir.TypeConstraint, names ...string) mlir.Fields {
	fields := make(mlir.Fields, len(names))
	for i, name := range names {
		fields[i] = mlir.Field{Name: name, Is: is}
	}
	return fields
}

func many(is mlir.TypeConstraint, name string) mlir.Field {
	return mlir.Field{Name: name, Is: is, Variadic: true}
}

func number(name string) mlir.Prop { return mlir.Prop{Name: name, Is: mlir.Int64} }
func list(name string) mlir.Prop   { return mlir.Prop{Name: name, Is: mlir.I64Array} }

func optional(name string, is mlir.AttrConstraint) mlir.Prop {
	return mlir.Prop{Name: name, Is: is, Optional: true}
}

func flag(name string) mlir.Prop {
	return mlir.Prop{Name: name, Is: mlir.Bool, Optional: true, Default: "false"}
}

func bodies(names ...string) (regions mlir.Regions) {
	for _, name := range names {
		regions = append(regions, mlir.RegionField{Name: name, Blocks: mlir.OneBlock})
	}
	return regions
}

// signature ends most formats.
const signature = " attr-dict `:` functional-type(operands, results)"
