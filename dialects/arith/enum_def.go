package arith

import (
	"strings"

	"github.com/gomlir/gomlir/mlir"
)

// FastMathDef defines #arith.fastmath.
var FastMathDef = &mlir.EnumDef{
	Doc:  "is a set of liberties that may be taken with a float op.",
	Attr: "arith.fastmath",
	Cases: mlir.EnumCases{
		{Name: "none"},
		{Name: "reassoc", Value: 1},
		{Name: "nnan", Value: 2, GoName: "FastMathNoNaNs"},
		{Name: "ninf", Value: 4, GoName: "FastMathNoInfs"},
		{Name: "nsz", Value: 8, GoName: "FastMathNoSignedZeros"},
		{Name: "arcp", Value: 16, GoName: "FastMathReciprocal"},
		{Name: "contract", Value: 32},
		{Name: "afn", Value: 64, GoName: "FastMathApproximate"},
		{Name: "fast", Value: 127},
	},
	Flags:     true,
	Separator: ",",
	Type:      mlir.I32,
}

// OverflowDef defines #arith.overflow.
var OverflowDef = &mlir.EnumDef{
	Doc:       "says which kinds of wrapping, signed or unsigned, make an integer op's result poison.",
	Attr:      "arith.overflow",
	Cases:     mlir.EnumCases{{Name: "none"}, {Name: "nsw", Value: 1, GoName: "NSW"}, {Name: "nuw", Value: 2, GoName: "NUW"}},
	Flags:     true,
	Separator: ", ",
	Type:      mlir.I32,
}

// RoundingDef defines the rounding modes of arith.truncf.
var RoundingDef = &mlir.EnumDef{
	Doc:   "says which float stands for a number that lies between two.",
	Cases: mlir.Numbered("to_nearest_even", "downward", "upward", "toward_zero", "to_nearest_away"),
	Type:  mlir.I32,
}

// IntPredicateDef defines the predicates of arith.cmpi.
var IntPredicateDef = &mlir.EnumDef{
	Doc:   "is a comparison of integers, read as signed (s) or unsigned (u).",
	Cases: goNamed("Int", "EQ", "NE", "SLT", "SLE", "SGT", "SGE", "ULT", "ULE", "UGT", "UGE"),
}

// FloatPredicateDef defines the predicates of arith.cmpf.
var FloatPredicateDef = &mlir.EnumDef{
	Doc: "is a comparison of floats that a NaN makes false (o) or true (u).",
	Cases: goNamed("Float", "False", "OEQ", "OGT", "OGE", "OLT", "OLE", "ONE", "ORD",
		"UEQ", "UGT", "UGE", "ULT", "ULE", "UNE", "UNO", "True"),
}

// RMWKindDef defines the ways to combine a value with one in memory.
var RMWKindDef = &mlir.EnumDef{
	Doc: "is how an atomic update or a reduction combines two values.",
	Cases: goNamed("RMW", "AddF", "AddI", "AndI", "Assign", "MaximumF", "MaxNumF", "MaxS", "MaxU",
		"MinimumF", "MinNumF", "MinS", "MinU", "MulF", "MulI", "OrI", "XOrI"),
}

// goNamed numbers cases whose keywords are their Go names in lower case.
func goNamed(prefix string, names ...string) mlir.EnumCases {
	cases := mlir.Numbered(names...)
	for i, name := range names {
		cases[i].Name, cases[i].GoName = strings.ToLower(name), prefix+name
	}
	return cases
}
