package llvm

import (
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
)

// The ops that compare and choose.
var (
	ICmpDef = comparison("icmp", opcode.ICmp, "compares integers or pointers.", `"slt" %a, %b : i32`, mlir.AnyOf(intLike, ptrLike),
		mlir.Prop{Name: "predicate", Is: IntPredicateDef})
	FCmpDef = comparison("fcmp", opcode.FCmp, "compares floats.", `"olt" %a, %b : f32`, floatLike,
		mlir.Prop{Name: "predicate", Is: FloatPredicateDef}, fastMathProp)
	SelectDef = &mlir.OpDef{
		Name:     "llvm.select",
		Doc:      "chooses one of two values by a condition, or each lane by a vector of conditions.",
		Example:  "%r = llvm.select %c, %a, %b : i1, f32",
		Operands: mlir.Fields{{Name: "condition", Is: boolLike}, {Name: "trueValue", Is: AnyType}, {Name: "falseValue", Is: AnyType}},
		Results:  anyResult,
		Props:    mlir.Props{fastMathProp},
		Traits:   mlir.Traits{mlir.Pure, mlir.SameTypeOf("trueValue", "falseValue", "res"), opcode.Select},
		Format:   "operands attr-dict `:` type($condition) `,` type($res)",
	}
	FreezeDef = &mlir.OpDef{
		Name:     "llvm.freeze",
		Doc:      "is its operand, or some fixed value if that is undef or poison.",
		Example:  "%r = llvm.freeze %a : i32",
		Operands: mlir.Fields{{Name: "val", Is: AnyType}},
		Results:  anyResult,
		Traits:   mlir.Traits{mlir.Pure, mlir.SameTypes},
		Format:   "$val attr-dict `:` type($val)",
	}
)

func comparison(name string, code opcode.Code, doc, example string, operand mlir.TypeConstraint, props ...mlir.Prop) *mlir.OpDef {
	return &mlir.OpDef{
		Name:     "llvm." + name,
		Doc:      doc,
		Example:  "%r = llvm." + name + " " + example,
		Operands: mlir.Fields{{Name: "lhs", Is: operand}, {Name: "rhs", Is: operand}},
		Results:  mlir.Fields{{Name: "res", Is: boolLike}},
		Props:    props,
		Traits:   mlir.Traits{mlir.Pure, mlir.SameOperandTypes, mlir.BoolShapeOf("lhs", "res"), code},
		Format:   "custom<Predicate>($predicate) $lhs `,` $rhs attr-dict `:` type($lhs)",
	}
}
