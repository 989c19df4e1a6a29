package transform

import "github.com/gomlir/gomlir/mlir"

// The types of handles. One stands for a list of ops of the program, or for a list of attributes, which are called parameters.
var (
	AnyOpDef   = &mlir.TypeDef{Name: "transform.any_op", Doc: "stands for ops of any kind.", Example: "!transform.any_op"}
	NamedOpDef = &mlir.TypeDef{
		Name: "transform.op", Doc: "stands for ops of one name.", Example: `!transform.op<"scf.for">`,
		Params: mlir.Props{{Name: "name", Is: mlir.String}}, Format: "`<` $name `>`",
	}
	AnyParamDef = &mlir.TypeDef{Name: "transform.any_param", Doc: "stands for attributes of any kind.", Example: "!transform.any_param"}
	ParamDef    = &mlir.TypeDef{
		Name: "transform.param", Doc: "stands for integers of one type.", Example: "!transform.param<i64>",
		Params: mlir.Props{{Name: "elem", Is: mlir.TypeAttrOf(mlir.AnyInteger)}}, Format: "`<` $elem `>`",
	}
)

// The constraints on handles: to ops, to parameters, and to either.
var (
	Handle    = mlir.AnyOf(AnyOpDef, NamedOpDef)
	Param     = mlir.AnyOf(AnyParamDef, ParamDef)
	AnyHandle = mlir.AnyOf(Handle, Param)
)

// Consumes is the trait of a step that may change or erase the ops of its first operand. Each older handle to those,
// or to an op in them, is stale afterwards.
var Consumes = mlir.NewTrait("Consumes", nil)

// FailuresDef defines [Failures].
var FailuresDef = &mlir.EnumDef{
	Doc: "says whether a sequence stops at a step that does not apply.", Type: mlir.I32,
	Cases: mlir.EnumCases{{Name: "propagate", Value: 1}, {Name: "suppress", Value: 2}},
}
