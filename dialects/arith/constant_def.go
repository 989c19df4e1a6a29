package arith

import "github.com/gomlir/gomlir/mlir"

// ConstantDef defines arith.constant.
var ConstantDef = &mlir.OpDef{
	Name:    "arith.constant",
	Doc:     "gives a fixed integer or float, or a vector or tensor of fixed elements.",
	Example: "%answer = arith.constant 42 : i32",
	Props:   mlir.Props{{Name: "value", Is: mlir.AnyTypedAttr}},
	Results: mlir.Fields{{Name: "result"}},
	Traits:  mlir.Traits{mlir.ConstantLike, mlir.Pure, mlir.SameTypeOf("value", "result")},
	Format:  "attr-dict $value",
}
