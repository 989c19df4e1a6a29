package llvm

import (
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/mlir"
)

// Constraints on operands and results, for this dialect and those that extend it.
var (
	// AnyType accepts the types of LLVM IR, without looking at their elements: see [IsCompatible].
	AnyType = mlir.TypeWhere("an LLVM type", isOuterCompatible)
	// AnyFloat accepts the floats of LLVM IR.
	AnyFloat = mlir.TypeWhere("an LLVM float", isFloat)
	// AnyVector accepts vectors of one dimension that hold integers, floats or pointers.
	AnyVector = mlir.TypeWhere("an LLVM vector", isVector)
	// AnyAggregate accepts structs and arrays.
	AnyAggregate = mlir.TypeWhere("an LLVM struct or array", isAggregate)
	// AnyLoadable accepts the types that memory can hold.
	AnyLoadable = mlir.TypeWhere("an LLVM type with a size", isLoadable)

	intLike      = ScalarOrVector(mlir.AnySignlessInteger)
	floatLike    = ScalarOrVector(AnyFloat)
	ptrLike      = ScalarOrVector(PtrDef)
	boolLike     = ScalarOrVector(mlir.I1)
	anyPrimitive = mlir.TypeWhere("an LLVM type other than void or a function", isPrimitive)

	uint32Attr = mlir.IntOf(mlir.UI32)
)

// VectorOf accepts the vectors of LLVM IR whose element type elem accepts.
func VectorOf(elem mlir.TypeConstraint) mlir.TypeConstraint {
	return mlir.TypeWhere("an LLVM vector of "+elem.Describe(), func(t mlir.Type) bool {
		return isVector(t) && elem.Accepts(mlir.ElemType(t))
	})
}

// ScalarOrVector accepts what elem accepts, and vectors of it.
func ScalarOrVector(elem mlir.TypeConstraint) mlir.TypeConstraint {
	return mlir.TypeWhere(elem.Describe()+" or an LLVM vector of such", func(t mlir.Type) bool {
		if v, ok := t.(*mlir.VectorType); ok {
			return isVector(v) && elem.Accepts(v.Elem())
		}
		return elem.Accepts(t)
	})
}

// PtrIn accepts the pointer type of one address space. Formats and builders imply it.
func PtrIn(space int64) mlir.TypeConstraint {
	accepts := func(t mlir.Type) bool {
		return typeDefOf(t) == PtrDef && mlir.IntValue(t.(mlir.Defined).Param(0)) == space
	}
	return mlir.Implied(mlir.TypeWhere("a pointer in address space "+strconv.FormatInt(space, 10), accepts),
		func(ctx *mlir.Context) mlir.Type { return ctx.DefinedType(PtrDef, ctx.IntAttr(mlir.UI32, space)) })
}

// typeDefOf serves the definitions, which cannot mention the views made from them.
func typeDefOf(t mlir.Type) *mlir.TypeDef {
	if d, ok := t.(mlir.Defined); ok {
		return d.Info().TypeDef()
	}
	return nil
}

// isForeignPtr reports whether t belongs to upstream's ptr dialect, which gomlir keeps as text.
func isForeignPtr(t mlir.Type) bool {
	opaque, ok := t.(*mlir.OpaqueType)
	return ok && opaque.Dialect() == "ptr"
}

func isOuterCompatible(t mlir.Type) bool {
	switch t := t.(type) {
	case *mlir.IntegerType:
		return t.Signedness() == mlir.Signless
	case *mlir.FloatType:
		return isFloat(t)
	case *mlir.VectorType:
		return t.Rank() == 1
	case mlir.Defined:
		return strings.HasPrefix(t.Info().Name(), "llvm.")
	}
	return isForeignPtr(t)
}

func isFloat(t mlir.Type) bool {
	if f, ok := t.(*mlir.FloatType); ok {
		return f == mlir.F32 || f == mlir.F64 || f == mlir.F16 || f == mlir.BF16 || f == mlir.F80 || f == mlir.F128
	}
	return typeDefOf(t) == PPCFP128Def
}

func isVector(t mlir.Type) bool {
	v, ok := t.(*mlir.VectorType)
	if !ok || v.Rank() != 1 {
		return false
	}
	elem := v.Elem()
	return mlir.IsSignless(elem) || isFloat(elem) && typeDefOf(elem) == nil || typeDefOf(elem) == PtrDef || isForeignPtr(elem)
}

func isAggregate(t mlir.Type) bool {
	def := typeDefOf(t)
	return def == StructDef || def == ArrayDef
}

func isPrimitive(t mlir.Type) bool {
	def := typeDefOf(t)
	return def != VoidDef && def != FuncTypeDef && isOuterCompatible(t)
}

func isLoadable(t mlir.Type) bool {
	switch t := t.(type) {
	case interface{ Opaque() bool }:
		return !t.Opaque()
	case interface{ InMemory() bool }:
		return t.InMemory()
	}
	return isPrimitive(t)
}
