package llvm

import (
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
)

// The integer operations.
var (
	AddDef  = wrapping("add", opcode.Add, "adds two integers.", mlir.Commutative)
	SubDef  = wrapping("sub", opcode.Sub, "subtracts one integer from another.")
	MulDef  = wrapping("mul", opcode.Mul, "multiplies two integers.", mlir.Commutative)
	ShlDef  = wrapping("shl", opcode.Shl, "shifts an integer to the left.")
	UDivDef = flagged("udiv", opcode.UDiv, "divides unsigned integers.", "exact", "isExact", mlir.NoEffects)
	SDivDef = flagged("sdiv", opcode.SDiv, "divides signed integers, rounding towards zero.", "exact", "isExact", mlir.NoEffects)
	LShrDef = flagged("lshr", opcode.LShr, "shifts an integer to the right, filling with zeros.", "exact", "isExact", mlir.Pure)
	AShrDef = flagged("ashr", opcode.AShr, "shifts an integer to the right, filling with its sign.", "exact", "isExact", mlir.Pure)
	OrDef   = flagged("or", opcode.Or, "has the bits that either operand has.", "disjoint", "isDisjoint", mlir.Pure)
	AndDef  = binaryOp("and", opcode.And, "has the bits that both operands have.", intLike, mlir.Pure)
	XorDef  = binaryOp("xor", opcode.Xor, "has the bits that exactly one operand has.", intLike, mlir.Pure)
	URemDef = binaryOp("urem", opcode.URem, "is the remainder of an unsigned division.", intLike, mlir.NoEffects)
	SRemDef = binaryOp("srem", opcode.SRem, "is the remainder of a signed division, with the sign of the dividend.", intLike, mlir.NoEffects)
)

// The float operations.
var (
	FAddDef = floatBinaryOp("fadd", opcode.FAdd, "adds two floats.")
	FSubDef = floatBinaryOp("fsub", opcode.FSub, "subtracts one float from another.")
	FMulDef = floatBinaryOp("fmul", opcode.FMul, "multiplies two floats.")
	FDivDef = floatBinaryOp("fdiv", opcode.FDiv, "divides one float by another.")
	FRemDef = floatBinaryOp("frem", opcode.FRem, "is the remainder of a float division, with the sign of the dividend.")
	FNegDef = &mlir.OpDef{
		Name:     "llvm.fneg",
		Doc:      "flips the sign of a float.",
		Example:  "%r = llvm.fneg %a : f32",
		Operands: mlir.Fields{{Name: "operand", Is: floatLike}},
		Results:  mlir.Fields{{Name: "res", Is: floatLike}},
		Props:    mlir.Props{fastMathProp},
		Traits:   mlir.Traits{mlir.Pure, mlir.SameTypes, opcode.FNeg},
		Format:   "$operand attr-dict `:` type($res)",
	}
)

const overflowFormat = "(`overflow` `` `<` custom<Flags>($overflowFlags)^ `>`)?"

var overflowProp = mlir.Prop{Name: "overflowFlags", Is: overflowFlags{OverflowDef.Bare()}, Default: "none"}

// overflowFlags are stored as an integer. The generic form may also give #llvm.overflow.
type overflowFlags struct{ mlir.AttrConstraint }

func (c overflowFlags) AcceptsAttr(a mlir.Attribute) bool {
	return c.AttrConstraint.AcceptsAttr(a) || OverflowDef.AcceptsAttr(a)
}

func binaryOp(name string, code opcode.Code, doc string, operand mlir.TypeConstraint, traits ...mlir.Trait) *mlir.OpDef {
	return &mlir.OpDef{
		Name:     "llvm." + name,
		Doc:      doc,
		Example:  "%r = llvm." + name + " %a, %b : i32",
		Operands: mlir.Fields{{Name: "lhs", Is: operand}, {Name: "rhs", Is: operand}},
		Results:  mlir.Fields{{Name: "res", Is: operand}},
		Traits:   append(traits, mlir.SameTypes, code),
		Format:   "$lhs `,` $rhs attr-dict `:` type($res)",
	}
}

func wrapping(name string, code opcode.Code, doc string, traits ...mlir.Trait) *mlir.OpDef {
	def := binaryOp(name, code, doc, intLike, append(traits, mlir.Pure)...)
	def.Example = "%r = llvm." + name + " %a, %b overflow<nsw> : i32"
	def.Props = mlir.Props{overflowProp}
	def.Format = "$lhs `,` $rhs " + overflowFormat + " attr-dict `:` type($res)"
	return def
}

func flagged(name string, code opcode.Code, doc, keyword, prop string, effects mlir.Trait) *mlir.OpDef {
	def := withFlag(binaryOp(name, code, doc, intLike, effects), keyword, prop)
	def.Example = "%r = llvm." + name + " " + keyword + " %a, %b : i32"
	return def
}

// withFlag gives def a unit property that is written as a keyword after the op's name.
func withFlag(def *mlir.OpDef, keyword, prop string) *mlir.OpDef {
	def.Props = mlir.Props{{Name: prop, Is: mlir.Unit}}
	def.Format = "(`" + keyword + "` $" + prop + "^)? " + def.Format
	return def
}

func floatBinaryOp(name string, code opcode.Code, doc string) *mlir.OpDef {
	def := binaryOp(name, code, doc, floatLike, mlir.Pure)
	def.Example = "%r = llvm." + name + " %a, %b {fastmathFlags = #llvm.fastmath<nnan>} : f32"
	def.Props = mlir.Props{fastMathProp}
	return def
}
