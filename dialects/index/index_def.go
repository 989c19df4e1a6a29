package index

import (
	"strings"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
)

// The ops from two indices to one.
var (
	AddDef       = binary("add", opcode.Add, "adds two indices.", mlir.Pure, mlir.Commutative)
	SubDef       = binary("sub", opcode.Sub, "subtracts one index from another.", mlir.Pure)
	MulDef       = binary("mul", opcode.Mul, "multiplies two indices.", mlir.Pure, mlir.Commutative)
	DivSDef      = binary("divs", opcode.SDiv, "divides signed indices, rounding toward zero.", mlir.NoEffects)
	DivUDef      = binary("divu", opcode.UDiv, "divides unsigned indices, rounding down.", mlir.NoEffects)
	CeilDivSDef  = binary("ceildivs", opcode.SCeilDiv, "divides signed indices, rounding up.", mlir.NoEffects)
	CeilDivUDef  = binary("ceildivu", opcode.UCeilDiv, "divides unsigned indices, rounding up.", mlir.NoEffects)
	FloorDivSDef = binary("floordivs", opcode.SFloorDiv, "divides signed indices, rounding down.", mlir.NoEffects)
	RemSDef      = binary("rems", opcode.SRemWrap, "gives the remainder of a signed division, with the sign of the dividend.", mlir.NoEffects)
	RemUDef      = binary("remu", opcode.URem, "gives the remainder of an unsigned division.", mlir.NoEffects)
	MaxSDef      = binary("maxs", opcode.SMax, "gives the greater of two signed indices.", mlir.Pure, mlir.Commutative)
	MaxUDef      = binary("maxu", opcode.UMax, "gives the greater of two unsigned indices.", mlir.Pure, mlir.Commutative)
	MinSDef      = binary("mins", opcode.SMin, "gives the lesser of two signed indices.", mlir.Pure, mlir.Commutative)
	MinUDef      = binary("minu", opcode.UMin, "gives the lesser of two unsigned indices.", mlir.Pure, mlir.Commutative)
	ShlDef       = binary("shl", opcode.Shl, "shifts an index left.", mlir.Pure)
	ShrSDef      = binary("shrs", opcode.AShr, "shifts an index right, filling with its sign.", mlir.Pure)
	ShrUDef      = binary("shru", opcode.LShr, "shifts an index right, filling with zeros.", mlir.Pure)
	AndDef       = binary("and", opcode.And, "keeps the bits that are set in both indices.", mlir.Pure, mlir.Commutative)
	OrDef        = binary("or", opcode.Or, "keeps the bits that are set in either index.", mlir.Pure, mlir.Commutative)
	XOrDef       = binary("xor", opcode.Xor, "keeps the bits that are set in just one of two indices.", mlir.Pure, mlir.Commutative)
)

// The casts between an index and an integer.
var (
	CastSDef = cast("casts", opcode.SExt, "converts between an index and an integer, widening by the sign.")
	CastUDef = cast("castu", opcode.ZExt, "converts between an index and an integer, widening by zeros.")
)

// PredicateDef defines #index.cmp_predicate.
var PredicateDef = &mlir.EnumDef{
	Doc:    "is a comparison of indices, read as signed (s) or unsigned (u).",
	Attr:   "index.cmp_predicate",
	Cases:  capitalized(mlir.Numbered("eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge")),
	Type:   mlir.I32,
	Format: "$value",
}

// CmpDef defines index.cmp.
var CmpDef = &mlir.OpDef{
	Name:     "index.cmp",
	Doc:      "compares two indices.",
	Example:  "%less = index.cmp slt(%a, %b)",
	Operands: twoIndices,
	Results:  boolResult,
	Props:    mlir.Props{{Name: "pred", Is: PredicateDef}},
	Traits:   mlir.Traits{mlir.Pure, opcode.ICmp},
	Format:   "`` $pred `(` $lhs `,` $rhs `)` attr-dict",
}

// SizeOfDef defines index.sizeof.
var SizeOfDef = &mlir.OpDef{
	Name:    "index.sizeof",
	Doc:     "gives the number of bits in an index on the target.",
	Example: "%bits = index.sizeof",
	Results: indexResult,
	Traits:  mlir.Traits{mlir.Pure},
	Format:  "attr-dict",
}

// ConstantDef defines index.constant.
var ConstantDef = &mlir.OpDef{
	Name:    "index.constant",
	Doc:     "gives a fixed index.",
	Example: "%answer = index.constant 42",
	Results: indexResult,
	Props:   mlir.Props{{Name: "value", Is: mlir.IntOf(mlir.Index)}},
	Traits:  mlir.Traits{mlir.ConstantLike, mlir.Pure},
	Format:  "attr-dict $value",
}

// BoolConstantDef defines index.bool.constant.
var BoolConstantDef = &mlir.OpDef{
	Name:    "index.bool.constant",
	Doc:     "gives true or false, as a folded comparison does.",
	Example: "%yes = index.bool.constant true",
	Results: boolResult,
	Props:   mlir.Props{{Name: "value", Is: mlir.Bool}},
	Traits:  mlir.Traits{mlir.ConstantLike, mlir.Pure},
	Format:  "attr-dict $value",
}

var (
	twoIndices  = mlir.Fields{{Name: "lhs", Is: mlir.Index}, {Name: "rhs", Is: mlir.Index}}
	indexResult = mlir.Fields{{Name: "result", Is: mlir.Index}}
	boolResult  = mlir.Fields{{Name: "result", Is: mlir.I1}}
)

func capitalized(cases mlir.EnumCases) mlir.EnumCases {
	for i := range cases {
		cases[i].GoName = strings.ToUpper(cases[i].Name)
	}
	return cases
}

func binary(name string, code opcode.Code, doc string, traits ...mlir.Trait) *mlir.OpDef {
	return &mlir.OpDef{
		Name:     "index." + name,
		Doc:      doc,
		Example:  "%r = index." + name + " %a, %b",
		Operands: twoIndices,
		Results:  indexResult,
		Traits:   append(traits, code),
		Format:   "$lhs `,` $rhs attr-dict",
	}
}

func cast(name string, code opcode.Code, doc string) *mlir.OpDef {
	integer := mlir.AnyOf(mlir.AnyInteger, mlir.Index)
	oneIsIndex := func(from, to mlir.Type) bool { return (from == mlir.Index) != (to == mlir.Index) }
	return &mlir.OpDef{
		Name:     "index." + name,
		Doc:      doc,
		Example:  "%r = index." + name + " %a : index to i32",
		Operands: mlir.Fields{{Name: "input", Is: integer}},
		Results:  mlir.Fields{{Name: "output", Is: integer}},
		Traits:   mlir.Traits{mlir.Pure, mlir.CastLike(oneIsIndex), code},
		Format:   "$input attr-dict `:` type($input) `to` type($output)",
	}
}
