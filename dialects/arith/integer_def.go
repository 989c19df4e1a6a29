package arith

import (
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
)

// The ops from two integers to one.
var (
	AddIDef  = wrapping("addi", opcode.Add, "adds two integers.", mlir.Commutative)
	SubIDef  = wrapping("subi", opcode.Sub, "subtracts one integer from another.")
	MulIDef  = wrapping("muli", opcode.Mul, "multiplies two integers.", mlir.Commutative)
	ShLIDef  = wrapping("shli", opcode.Shl, "shifts an integer left. Shifting by its width or more gives poison.")
	DivUIDef = exact("divui", opcode.UDiv, "divides unsigned integers, rounding down. The divisor must not be zero.")
	DivSIDef = exact("divsi", opcode.SDiv, "divides signed integers, rounding toward zero. The quotient must exist and fit.")
	ShRUIDef = exact("shrui", opcode.LShr, "shifts an integer right, filling with zeros. Shifting by its width or more gives poison.",
		mlir.Speculatable)
	ShRSIDef = exact("shrsi", opcode.AShr, "shifts an integer right, filling with its sign. Shifting by its width or more gives poison.",
		mlir.Speculatable)
	CeilDivUIDef  = intBinary("ceildivui", opcode.UCeilDiv, "divides unsigned integers, rounding up. The divisor must not be zero.")
	CeilDivSIDef  = intBinary("ceildivsi", opcode.SCeilDiv, "divides signed integers, rounding up. The quotient must exist and fit.")
	FloorDivSIDef = intBinary("floordivsi", opcode.SFloorDiv, "divides signed integers, rounding down. The quotient must exist and fit.")
	RemUIDef      = intBinary("remui", opcode.URem, "gives the remainder of an unsigned division.")
	RemSIDef      = intBinary("remsi", opcode.SRemWrap, "gives the remainder of a signed division, with the sign of the dividend.")
	AndIDef       = intBinary("andi", opcode.And, "keeps the bits that are set in both integers.",
		mlir.Speculatable, mlir.Commutative, mlir.Idempotent)
	OrIDef = intBinary("ori", opcode.Or, "keeps the bits that are set in either integer.",
		mlir.Speculatable, mlir.Commutative, mlir.Idempotent)
	XOrIDef = intBinary("xori", opcode.Xor, "keeps the bits that are set in just one of two integers.",
		mlir.Speculatable, mlir.Commutative)
	MaxSIDef = intBinary("maxsi", opcode.SMax, "gives the greater of two signed integers.", mlir.Speculatable, mlir.Commutative)
	MaxUIDef = intBinary("maxui", opcode.UMax, "gives the greater of two unsigned integers.", mlir.Speculatable, mlir.Commutative)
	MinSIDef = intBinary("minsi", opcode.SMin, "gives the lesser of two signed integers.", mlir.Speculatable, mlir.Commutative)
	MinUIDef = intBinary("minui", opcode.UMin, "gives the lesser of two unsigned integers.", mlir.Speculatable, mlir.Commutative)
)

// The multiplications that lose no bits.
var (
	MulSIExtendedDef = mulExtended("mulsi_extended", opcode.SExt, "gives the low and high halves of the full product of two signed integers.")
	MulUIExtendedDef = mulExtended("mului_extended", opcode.ZExt,
		"gives the low and high halves of the full product of two unsigned integers.")
)

// AddUIExtendedDef defines arith.addui_extended.
var AddUIExtendedDef = &mlir.OpDef{
	Name:     "arith.addui_extended",
	Doc:      "adds two unsigned integers, and gives the carry too.",
	Example:  "%sum, %carry = arith.addui_extended %a, %b : i32, i1",
	Operands: intOperands,
	Results:  mlir.Fields{{Name: "sum", Is: IntLike}, {Name: "overflow", Is: BoolLike}},
	Traits: mlir.Traits{
		mlir.Pure, mlir.Commutative, mlir.Elementwise, mlir.NamedResults, mlir.SameTypeOf("lhs", "rhs", "sum"), opcode.Expands(sumAndCarry),
	},
	Format: "$lhs `,` $rhs attr-dict `:` type($sum) `,` type($overflow)",
}

var (
	intOperands  = mlir.Fields{{Name: "lhs", Is: IntLike}, {Name: "rhs", Is: IntLike}}
	overflowProp = mlir.Prop{Name: "overflowFlags", Is: OverflowDef, Default: "none"}
)

const overflowSyntax = "(`overflow` `` $overflowFlags^)?"

func intBinary(name string, code opcode.Code, doc string, traits ...mlir.Trait) *mlir.OpDef {
	return &mlir.OpDef{
		Name:     "arith." + name,
		Doc:      doc,
		Example:  "%r = arith." + name + " %a, %b : i32",
		Operands: intOperands,
		Results:  mlir.Fields{{Name: "result", Is: IntLike}},
		Traits:   append(traits, code, mlir.NoEffects, mlir.SameTypes, mlir.Elementwise),
		Format:   "$lhs `,` $rhs attr-dict `:` type($result)",
	}
}

func wrapping(name string, code opcode.Code, doc string, traits ...mlir.Trait) *mlir.OpDef {
	def := intBinary(name, code, doc+" It wraps, unless its flags make that poison.", append(traits, mlir.Speculatable)...)
	def.Props = mlir.Props{overflowProp}
	def.Format = "$lhs `,` $rhs " + overflowSyntax + " attr-dict `:` type($result)"
	return def
}

func exact(name string, code opcode.Code, doc string, traits ...mlir.Trait) *mlir.OpDef {
	def := intBinary(name, code, doc+" If it is marked exact, a remainder gives poison.", traits...)
	def.Props = mlir.Props{{Name: "isExact", Is: mlir.Unit}}
	def.Format = "$lhs `,` $rhs (`exact` $isExact^)? attr-dict `:` type($result)"
	return def
}

func sumAndCarry(_ *mlir.Op, x []*opcode.Term) []*opcode.Term {
	sum := x[0].Apply(opcode.Add, x[1])
	return []*opcode.Term{sum, sum.Compare(opcode.Unsigned|opcode.Less, x[0])}
}

func mulExtended(name string, widen opcode.Code, doc string) *mlir.OpDef {
	halves := func(op *mlir.Op, x []*opcode.Term) []*opcode.Term {
		narrow, width := x[0].Type, mlir.BitWidth(x[0].Type)
		if width > mlir.MaxIntWidth/2 {
			return nil
		}
		wide := op.Context().IntType(2 * width)
		product := x[0].Convert(widen, wide).Apply(opcode.Mul, x[1].Convert(widen, wide))
		low := product.Convert(opcode.Trunc, narrow)
		return []*opcode.Term{low, product.Apply(opcode.LShr, product.Int(int64(width))).Convert(opcode.Trunc, narrow)}
	}
	return &mlir.OpDef{
		Name:     "arith." + name,
		Doc:      doc,
		Example:  "%low, %high = arith." + name + " %a, %b : i32",
		Operands: intOperands,
		Results:  mlir.Fields{{Name: "low", Is: IntLike}, {Name: "high", Is: IntLike}},
		Traits:   mlir.Traits{mlir.Pure, mlir.Commutative, mlir.Elementwise, mlir.NamedResults, mlir.SameTypes, opcode.Expands(halves)},
		Format:   "$lhs `,` $rhs attr-dict `:` type($lhs)",
	}
}
