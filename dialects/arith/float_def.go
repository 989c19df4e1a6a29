package arith

import (
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
)

// The ops from two floats to one.
var (
	AddFDef     = floatBinary("addf", opcode.FAdd, "adds two floats.", mlir.Commutative)
	SubFDef     = floatBinary("subf", opcode.FSub, "subtracts one float from another.")
	MulFDef     = floatBinary("mulf", opcode.FMul, "multiplies two floats.", mlir.Commutative)
	DivFDef     = floatBinary("divf", opcode.FDiv, "divides one float by another.")
	RemFDef     = floatBinary("remf", opcode.FRem, "gives the remainder of a float division, with the sign of the dividend.")
	MaximumFDef = floatBinary("maximumf", opcode.Maximum, "gives the greater of two floats, or NaN if either is NaN.", mlir.Commutative)
	MinimumFDef = floatBinary("minimumf", opcode.Minimum, "gives the lesser of two floats, or NaN if either is NaN.", mlir.Commutative)
	MaxNumFDef  = floatBinary("maxnumf", opcode.MaxNum, "gives the greater of two floats, or the one that is not NaN.", mlir.Commutative)
	MinNumFDef  = floatBinary("minnumf", opcode.MinNum, "gives the lesser of two floats, or the one that is not NaN.", mlir.Commutative)
)

// NegFDef defines arith.negf.
var NegFDef = &mlir.OpDef{
	Name:     "arith.negf",
	Doc:      "flips the sign of a float.",
	Example:  "%r = arith.negf %a : f32",
	Operands: mlir.Fields{{Name: "operand", Is: FloatLike}},
	Results:  mlir.Fields{{Name: "result", Is: FloatLike}},
	Props:    mlir.Props{FastMathProp},
	Traits:   mlir.Traits{mlir.Pure, mlir.SameTypes, mlir.Elementwise, opcode.FNeg},
	Format:   "$operand " + FastMathSyntax + " attr-dict `:` type($result)",
}

// FastMathProp is the property that holds an op's fast-math flags.
var FastMathProp = mlir.Prop{Name: "fastmath", Is: FastMathDef, Default: "none"}

// FastMathSyntax is the part of a format that writes [FastMathProp].
const FastMathSyntax = "(`fastmath` `` $fastmath^)?"

var floatOperands = mlir.Fields{{Name: "lhs", Is: FloatLike}, {Name: "rhs", Is: FloatLike}}

func floatBinary(name string, code opcode.Code, doc string, traits ...mlir.Trait) *mlir.OpDef {
	return &mlir.OpDef{
		Name:     "arith." + name,
		Doc:      doc,
		Example:  "%r = arith." + name + " %a, %b : f32",
		Operands: floatOperands,
		Results:  mlir.Fields{{Name: "result", Is: FloatLike}},
		Props:    mlir.Props{FastMathProp},
		Traits:   append(traits, code, mlir.Pure, mlir.SameTypes, mlir.Elementwise),
		Format:   "$lhs `,` $rhs " + FastMathSyntax + " attr-dict `:` type($result)",
	}
}
