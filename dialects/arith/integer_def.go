package arith

import "github.com/gomlir/gomlir/mlir"

// The ops from two integers to one.
var (
	AddIDef       = wrapping("addi", "adds two integers.", mlir.Commutative)
	SubIDef       = wrapping("subi", "subtracts one integer from another.")
	MulIDef       = wrapping("muli", "multiplies two integers.", mlir.Commutative)
	ShLIDef       = wrapping("shli", "shifts an integer left. Shifting by its width or more gives poison.")
	DivUIDef      = exact("divui", "divides unsigned integers, rounding down. The divisor must not be zero.")
	DivSIDef      = exact("divsi", "divides signed integers, rounding toward zero. The quotient must exist and fit.")
	ShRUIDef      = exact("shrui", "shifts an integer right, filling with zeros. Shifting by its width or more gives poison.", mlir.Speculatable)
	ShRSIDef      = exact("shrsi", "shifts an integer right, filling with its sign. Shifting by its width or more gives poison.", mlir.Speculatable)
	CeilDivUIDef  = intBinary("ceildivui", "divides unsigned integers, rounding up. The divisor must not be zero.")
	CeilDivSIDef  = intBinary("ceildivsi", "divides signed integers, rounding up. The quotient must exist and fit.")
	FloorDivSIDef = intBinary("floordivsi", "divides signed integers, rounding down. The quotient must exist and fit.")
	RemUIDef      = intBinary("remui", "gives the remainder of an unsigned division.")
	RemSIDef      = intBinary("remsi", "gives the remainder of a signed division, with the sign of the dividend.")
	AndIDef       = intBinary("andi", "keeps the bits that are set in both integers.", mlir.Speculatable, mlir.Commutative, mlir.Idempotent)
	OrIDef        = intBinary("ori", "keeps the bits that are set in either integer.", mlir.Speculatable, mlir.Commutative, mlir.Idempotent)
	XOrIDef       = intBinary("xori", "keeps the bits that are set in just one of two integers.", mlir.Speculatable, mlir.Commutative)
	MaxSIDef      = intBinary("maxsi", "gives the greater of two signed integers.", mlir.Speculatable, mlir.Commutative)
	MaxUIDef      = intBinary("maxui", "gives the greater of two unsigned integers.", mlir.Speculatable, mlir.Commutative)
	MinSIDef      = intBinary("minsi", "gives the lesser of two signed integers.", mlir.Speculatable, mlir.Commutative)
	MinUIDef      = intBinary("minui", "gives the lesser of two unsigned integers.", mlir.Speculatable, mlir.Commutative)
)

// The multiplications that lose no bits.
var (
	MulSIExtendedDef = mulExtended("mulsi_extended", "gives the low and high halves of the full product of two signed integers.")
	MulUIExtendedDef = mulExtended("mului_extended", "gives the low and high halves of the full product of two unsigned integers.")
)

// AddUIExtendedDef defines arith.addui_extended.
var AddUIExtendedDef = &mlir.OpDef{
	Name:     "arith.addui_extended",
	Doc:      "adds two unsigned integers, and gives the carry too.",
	Example:  "%sum, %carry = arith.addui_extended %a, %b : i32, i1",
	Operands: intOperands,
	Results:  mlir.Fields{{Name: "sum", Is: IntLike}, {Name: "overflow", Is: BoolLike}},
	Traits:   mlir.Traits{mlir.Pure, mlir.Commutative, mlir.Elementwise, mlir.NamedResults, mlir.SameTypeOf("lhs", "rhs", "sum")},
	Format:   "$lhs `,` $rhs attr-dict `:` type($sum) `,` type($overflow)",
}

var (
	intOperands  = mlir.Fields{{Name: "lhs", Is: IntLike}, {Name: "rhs", Is: IntLike}}
	overflowProp = mlir.Prop{Name: "overflowFlags", Is: OverflowDef, Default: "none"}
)

const overflowSyntax = "(`overflow` `` $overflowFlags^)?"

func intBinary(name, doc string, traits ...mlir.Trait) *mlir.OpDef {
	return &mlir.OpDef{
		Name:     "arith." + name,
		Doc:      doc,
		Example:  "%r = arith." + name + " %a, %b : i32",
		Operands: intOperands,
		Results:  mlir.Fields{{Name: "result", Is: IntLike}},
		Traits:   append(traits, mlir.NoEffects, mlir.SameTypes, mlir.Elementwise),
		Format:   "$lhs `,` $rhs attr-dict `:` type($result)",
	}
}

func wrapping(name, doc string, traits ...mlir.Trait) *mlir.OpDef {
	def := intBinary(name, doc+" It wraps, unless its flags make that poison.", append(traits, mlir.Speculatable)...)
	def.Props = mlir.Props{overflowProp}
	def.Format = "$lhs `,` $rhs " + overflowSyntax + " attr-dict `:` type($result)"
	return def
}

func exact(name, doc string, traits ...mlir.Trait) *mlir.OpDef {
	def := intBinary(name, doc+" If it is marked exact, a remainder gives poison.", traits...)
	def.Props = mlir.Props{{Name: "isExact", Is: mlir.Unit}}
	def.Format = "$lhs `,` $rhs (`exact` $isExact^)? attr-dict `:` type($result)"
	return def
}

func mulExtended(name, doc string) *mlir.OpDef {
	return &mlir.OpDef{
		Name:     "arith." + name,
		Doc:      doc,
		Example:  "%low, %high = arith." + name + " %a, %b : i32",
		Operands: intOperands,
		Results:  mlir.Fields{{Name: "low", Is: IntLike}, {Name: "high", Is: IntLike}},
		Traits:   mlir.Traits{mlir.Pure, mlir.Commutative, mlir.Elementwise, mlir.NamedResults, mlir.SameTypes},
		Format:   "$lhs `,` $rhs attr-dict `:` type($lhs)",
	}
}
