package ub

import (
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/constfold"
)

// PoisonAttrDef defines #ub.poison.
var PoisonAttrDef = &mlir.AttrDef{
	Name:    "ub.poison",
	Doc:     "is the constant that is poison in every bit.",
	Example: "#ub.poison",
}

// PoisonDef defines ub.poison.
var PoisonDef = &mlir.OpDef{
	Name:    "ub.poison",
	Doc:     "gives a value that spoils whatever is computed from it.",
	Example: "%p = ub.poison : i32",
	Props: mlir.Props{{
		Name:        "value",
		Is:          mlir.AttrWhere(mlir.AnyAttr, "a poison attribute", mayBePoison),
		MakeDefault: func(ctx *mlir.Context) mlir.Attribute { return ctx.DefinedAttr(PoisonAttrDef) },
	}},
	Results: mlir.Fields{{Name: "result"}},
	Traits:  mlir.Traits{mlir.ConstantLike, mlir.Pure},
	Format:  "attr-dict (`<` $value^ `>`)? `:` type($result)",
}

// UnreachableDef defines ub.unreachable.
var UnreachableDef = &mlir.OpDef{
	Name:    "ub.unreachable",
	Doc:     "ends a block that control never reaches.",
	Example: "ub.unreachable",
	Traits:  mlir.Traits{mlir.Terminator},
	Format:  "attr-dict",
}

func mayBePoison(a mlir.Attribute) bool {
	_, opaque := a.(*mlir.OpaqueAttr)
	return opaque || constfold.IsPoison(a)
}
