package pdl

import "github.com/gomlir/gomlir/mlir"

// The definitions of the types, each of which is a handle to a part of the IR that a pattern works on.
var (
	AttributeTypeDef = &mlir.TypeDef{Name: "pdl.attribute", Doc: "stands for an attribute.", Example: "!pdl.attribute"}
	OperationTypeDef = &mlir.TypeDef{Name: "pdl.operation", Doc: "stands for an op.", Example: "!pdl.operation"}
	TypeTypeDef      = &mlir.TypeDef{Name: "pdl.type", Doc: "stands for a type.", Example: "!pdl.type"}
	ValueTypeDef     = &mlir.TypeDef{Name: "pdl.value", Doc: "stands for a value.", Example: "!pdl.value"}
	RangeTypeDef     = &mlir.TypeDef{
		Name: "pdl.range", Doc: "stands for a list of things of one kind.", Example: "!pdl.range<value>",
		Params: mlir.Props{{Name: "elementType", Is: mlir.TypeAttrOf(single)}},
	}
)

var (
	single     = mlir.AnyOf(AttributeTypeDef, OperationTypeDef, TypeTypeDef, ValueTypeDef)
	anyHandle  = mlir.AnyOf(single, RangeTypeDef)
	typeRange  = rangeOf(TypeTypeDef)
	valueRange = rangeOf(ValueTypeDef)
	someTypes  = mlir.AnyOf(TypeTypeDef, typeRange)
	someValues = mlir.AnyOf(ValueTypeDef, valueRange)
)

func rangeOf(elem *mlir.TypeDef) mlir.TypeConstraint {
	isRange := func(t mlir.Type) bool {
		return RangeTypeDef.Accepts(t) && elem.Accepts(t.(mlir.Defined).Param(0).(mlir.Type))
	}
	build := func(ctx *mlir.Context) mlir.Type { return ctx.DefinedType(RangeTypeDef, ctx.DefinedType(elem)) }
	return mlir.Implied(mlir.TypeWhere("a range of !"+elem.Name, isRange), build)
}
