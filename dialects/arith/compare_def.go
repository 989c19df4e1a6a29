package arith

import (
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
)

// CmpIDef defines arith.cmpi.
var CmpIDef = &mlir.OpDef{
	Name:     "arith.cmpi",
	Doc:      "compares two integers.",
	Example:  "%less = arith.cmpi slt, %a, %b : i32",
	Operands: intOperands,
	Results:  mlir.Fields{{Name: "result", Is: BoolLike}},
	Props:    mlir.Props{{Name: "predicate", Is: IntPredicateDef}},
	Traits:   mlir.Traits{comparison, opcode.ICmp},
	Format:   "$predicate `,` $lhs `,` $rhs attr-dict `:` type($lhs)",
}

// CmpFDef defines arith.cmpf.
var CmpFDef = &mlir.OpDef{
	Name:     "arith.cmpf",
	Doc:      "compares two floats.",
	Example:  "%less = arith.cmpf olt, %a, %b : f32",
	Operands: floatOperands,
	Results:  mlir.Fields{{Name: "result", Is: BoolLike}},
	Props:    mlir.Props{{Name: "predicate", Is: FloatPredicateDef}, FastMathProp},
	Traits:   mlir.Traits{comparison, opcode.FCmp},
	Format:   "$predicate `,` $lhs `,` $rhs " + FastMathSyntax + " attr-dict `:` type($lhs)",
}

// SelectDef defines arith.select.
var SelectDef = &mlir.OpDef{
	Name:     "arith.select",
	Doc:      "chooses one of two values, whole or element by element.",
	Example:  "%r = arith.select %condition, %a, %b : i32",
	Operands: mlir.Fields{{Name: "condition", Is: BoolLike}, {Name: "true_value"}, {Name: "false_value"}},
	Results:  mlir.Fields{{Name: "result"}},
	Traits:   mlir.Traits{mlir.Pure, mlir.Elementwise, mlir.SameTypeOf("true_value", "false_value", "result"), opcode.Select},
}

var comparison = mlir.Traits{mlir.Pure, mlir.Elementwise, mlir.SameOperandTypes, mlir.BoolShapeOf("lhs", "result")}
