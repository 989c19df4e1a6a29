// Package opcode says what an op computes, in terms that no dialect owns.
//
// An op says so once, by a trait in its definition: a [Code], or for a composite op [Expands].
//
//	Traits: mlir.Traits{mlir.Pure, mlir.SameTypes, opcode.SMax},
//
// It then folds, runs, costs, differentiates and lowers to LLVM, and the analyses of loops, signs and aliasing
// understand it. Each of these engines has one table, keyed by code, and lets an op override it.
//
// An engine reads an op with [Of] or [Expand], learns its value, poison and undefined behaviour from
// a [Function], and builds ops with a [Vocabulary].
package opcode

import (
	"github.com/gomlir/gomlir/mlir/apfloat"
	"github.com/gomlir/gomlir/mlir/apint"
)

// A Code names an operation on numbers, or on each element of vectors. It is the name of LLVM's
// instruction or intrinsic, or else of C's function, and has that one's operands and meaning.
type Code string

// Integer operations.
const (
	Add        Code = "add"
	Sub        Code = "sub"
	Mul        Code = "mul"
	SDiv       Code = "sdiv"
	UDiv       Code = "udiv"
	SRem       Code = "srem"
	URem       Code = "urem"
	Shl        Code = "shl"
	LShr       Code = "lshr"
	AShr       Code = "ashr"
	And        Code = "and"
	Or         Code = "or"
	Xor        Code = "xor"
	Abs        Code = "abs"
	SMin       Code = "smin"
	SMax       Code = "smax"
	UMin       Code = "umin"
	UMax       Code = "umax"
	SAddSat    Code = "sadd.sat"
	UAddSat    Code = "uadd.sat"
	SSubSat    Code = "ssub.sat"
	USubSat    Code = "usub.sat"
	CtPop      Code = "ctpop"
	Ctlz       Code = "ctlz"
	Cttz       Code = "cttz"
	BitReverse Code = "bitreverse"
	BSwap      Code = "bswap"
	FShl       Code = "fshl"
	FShr       Code = "fshr"
)

// Integer operations that LLVM lacks: divisions that round up or down, a signed power, and an [SRem]
// that gives 0 for the lowest number and -1.
const (
	SCeilDiv  Code = "sceildiv"
	UCeilDiv  Code = "uceildiv"
	SFloorDiv Code = "sfloordiv"
	IPow      Code = "ipow"
	SRemWrap  Code = "srem.wrap"
)

// Float operations.
const (
	FAdd      Code = "fadd"
	FSub      Code = "fsub"
	FMul      Code = "fmul"
	FDiv      Code = "fdiv"
	FRem      Code = "frem"
	FNeg      Code = "fneg"
	FAbs      Code = "fabs"
	CopySign  Code = "copysign"
	FMA       Code = "fma"
	FMulAdd   Code = "fmuladd"
	MinNum    Code = "minnum"
	MaxNum    Code = "maxnum"
	Minimum   Code = "minimum"
	Maximum   Code = "maximum"
	Floor     Code = "floor"
	Ceil      Code = "ceil"
	FTrunc    Code = "ftrunc"
	Rint      Code = "rint"
	NearbyInt Code = "nearbyint"
	Round     Code = "round"
	RoundEven Code = "roundeven"
	Sqrt      Code = "sqrt"
	Exp       Code = "exp"
	Exp2      Code = "exp2"
	Exp10     Code = "exp10"
	Log       Code = "log"
	Log2      Code = "log2"
	Log10     Code = "log10"
	Pow       Code = "pow"
	PowI      Code = "powi"
	Sin       Code = "sin"
	Cos       Code = "cos"
	Tan       Code = "tan"
	Asin      Code = "asin"
	Acos      Code = "acos"
	Atan      Code = "atan"
	Atan2     Code = "atan2"
	Sinh      Code = "sinh"
	Cosh      Code = "cosh"
	Tanh      Code = "tanh"
	Ldexp     Code = "ldexp"
)

// Float operations that LLVM has no intrinsic of its own for.
const (
	Asinh    Code = "asinh"
	Acosh    Code = "acosh"
	Atanh    Code = "atanh"
	Expm1    Code = "expm1"
	Log1p    Code = "log1p"
	Erf      Code = "erf"
	Erfc     Code = "erfc"
	Cbrt     Code = "cbrt"
	Rsqrt    Code = "rsqrt"
	IsNaN    Code = "isnan"
	IsInf    Code = "isinf"
	IsFinite Code = "isfinite"
	IsNormal Code = "isnormal"
)

// The operations that take a complex number apart and put one together. All others on complex numbers are composite.
const (
	Real      Code = "creal"
	Imaginary Code = "cimag"
	Complex   Code = "cmplx"
)

// Casts. [Trunc] narrows an integer, while [FTrunc] rounds a float toward zero.
const (
	Trunc         Code = "trunc"
	ZExt          Code = "zext"
	SExt          Code = "sext"
	FPTrunc       Code = "fptrunc"
	FPExt         Code = "fpext"
	FPToSI        Code = "fptosi"
	FPToUI        Code = "fptoui"
	SIToFP        Code = "sitofp"
	UIToFP        Code = "uitofp"
	PtrToInt      Code = "ptrtoint"
	IntToPtr      Code = "inttoptr"
	Bitcast       Code = "bitcast"
	AddrSpaceCast Code = "addrspacecast"
)

// Comparisons, which have a [Predicate], and the choice of one of two values by a condition.
const (
	ICmp   Code = "icmp"
	FCmp   Code = "fcmp"
	Select Code = "select"
)

// Operations on the lanes of vectors. The view of a Shuffle is a shuffle.Masked.
const (
	ExtractLane Code = "extractelement"
	InsertLane  Code = "insertelement"
	Shuffle     Code = "shufflevector"
)

// A Predicate is the set of outcomes for which a comparison is true, and perhaps [Unsigned].
type Predicate uint8

// The outcomes of a comparison, and the way that it reads integers.
const (
	Equal Predicate = 1 << iota
	Greater
	Less
	Unordered
	Unsigned
)

// Swapped returns the predicate for the same comparison with its operands exchanged.
func (p Predicate) Swapped() Predicate {
	if order := p & (Less | Greater); order == Less || order == Greater {
		return p ^ (Less | Greater)
	}
	return p
}

// Holds reports whether two integers compare as p says.
func (p Predicate) Holds(x, y apint.Int) bool {
	if p&Unsigned != 0 {
		return p.includes(apfloat.Ordering(x.UCmp(y)))
	}
	return p.includes(apfloat.Ordering(x.SCmp(y)))
}

func (p Predicate) includes(order apfloat.Ordering) bool {
	return p&[...]Predicate{Less, Equal, Greater, Unordered}[order-apfloat.Less] != 0
}

// Flags are what an op promises about its operands and result.
type Flags uint16

// The flags, which mean what LLVM's do.
const (
	NoSignedWrap Flags = 1 << iota
	NoUnsignedWrap
	NoNaNs
	NoInfs
	NoSignedZeros
	AllowReciprocal
	AllowContract
	Approximate
	Reassociate
	Exact
	Disjoint
	NonNegative
	// NoEdgeCase makes [Ctlz] and [Cttz] of zero poison, and [Abs] of the lowest number.
	NoEdgeCase

	Fast = NoNaNs | NoInfs | NoSignedZeros | AllowReciprocal | AllowContract | Approximate | Reassociate
)

// Forbid reports whether x, as an operand or a result, makes an op with these flags give poison.
func (f Flags) Forbid(x apfloat.Float) bool {
	return f&NoNaNs != 0 && x.IsNaN() || f&NoInfs != 0 && x.IsInf()
}

// An Operation is what one op computes. The zero value stands for anything else.
type Operation struct {
	Code      Code
	Predicate Predicate
	Flags     Flags
	// Rounding is that of an [FPTrunc]. All else rounds to the nearest.
	Rounding apfloat.RoundingMode
}
