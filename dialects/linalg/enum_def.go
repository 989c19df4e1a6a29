package linalg

import (
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

var (
	unaryNames  = []string{"exp", "log", "abs", "ceil", "floor", "negf", "reciprocal", "round", "sqrt", "rsqrt", "square", "tanh", "erf"}
	binaryNames = []string{"add", "sub", "mul", "div", "div_unsigned", "max_signed", "min_signed", "max_unsigned", "min_unsigned", "powf"}
)

func enum(attr, doc string, names ...string) *mlir.EnumDef {
	return &mlir.EnumDef{Attr: attr, Doc: doc, Cases: mlir.Numbered(names...), Type: mlir.I32}
}

// The enums.
var (
	IteratorDef = enum("linalg.iterator_type", "says whether the steps of a loop are independent, or combine into one element.",
		"parallel", "reduction")
	KindDef = enum("linalg.elementwise_kind", "is the function that linalg.elementwise applies.",
		slices.Concat(unaryNames, binaryNames, []string{"select"})...)
	TypeFnDef    = enum("linalg.type_fn", "says how a conversion reads integers.", "cast_signed", "cast_unsigned")
	UnaryFnDef   = enum("linalg.unary_fn", "is a function of one element.", unaryNames...)
	BinaryFnDef  = enum("linalg.binary_fn", "is a function of two elements.", binaryNames...)
	TernaryFnDef = enum("linalg.ternary_fn", "is a function of three elements.", "select")
	WinogradDef  = enum("", "is the size m of an output tile and the size r of a filter, as F_m_r.", "F_2_3", "F_4_3", "F_2_5")
)
