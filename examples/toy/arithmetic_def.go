package toy

import (
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
)

// ConstantDef defines [ConstantOp].
var ConstantDef = &mlir.OpDef{
	Name:    "toy.constant",
	Doc:     "gives a fixed integer.",
	Example: "%c = toy.constant 7 : i32",
	Props:   mlir.Props{{Name: "value", Is: mlir.AnyIntegerAttr}},
	Results: mlir.Fields{{Name: "result", Is: mlir.AnySignlessInteger}},
	Traits:  mlir.Traits{mlir.Pure, mlir.ConstantLike, mlir.SameTypeOf("value", "result")},
	Format:  "$value attr-dict",
}

// AddDef defines [AddOp].
var AddDef = &mlir.OpDef{
	Name:     "toy.add",
	Doc:      "adds two integers, wrapping on overflow.",
	Example:  "%sum = toy.add %a, %b : i32",
	Operands: mlir.Fields{{Name: "lhs", Is: mlir.AnySignlessInteger}, {Name: "rhs", Is: mlir.AnySignlessInteger}},
	Results:  mlir.Fields{{Name: "sum", Is: mlir.AnySignlessInteger}},
	Traits:   mlir.Traits{mlir.Pure, mlir.Commutative, mlir.SameTypes, opcode.Add},
	Format:   "$lhs `,` $rhs attr-dict `:` type($sum)",
}

// ScaleDef defines [ScaleOp].
var ScaleDef = &mlir.OpDef{
	Name:     "toy.scale",
	Doc:      "multiplies an integer by a fixed factor, wrapping on overflow.",
	Example:  "%r = toy.scale %a by 3 : i32",
	Operands: mlir.Fields{{Name: "input", Is: mlir.AnySignlessInteger}},
	Props:    mlir.Props{{Name: "factor", Is: mlir.Int64}},
	Results:  mlir.Fields{{Name: "result", Is: mlir.AnySignlessInteger}},
	Traits:   mlir.Traits{mlir.Pure, mlir.SameTypes, opcode.Expands(scale)},
	Format:   "$input `by` $factor attr-dict `:` type($result)",
}

func scale(op *mlir.Op, x []*opcode.Term) *opcode.Term {
	return x[0].Apply(opcode.Mul, x[0].Int(mlir.IntValue(op.Prop("factor"))))
}

// SquareDef defines [SquareOp]. It could have an expansion too, but shows how each engine is taught an op by hand.
var SquareDef = &mlir.OpDef{
	Name:     "toy.square",
	Doc:      "multiplies a float by itself.",
	Example:  "%r = toy.square %x : f64",
	Operands: mlir.Fields{{Name: "input", Is: mlir.AnyOf(mlir.F32, mlir.F64)}},
	Results:  mlir.Fields{{Name: "result"}},
	Traits:   mlir.Traits{mlir.Pure, mlir.SameTypes},
	Format:   "$input attr-dict `:` type($result)",
}
