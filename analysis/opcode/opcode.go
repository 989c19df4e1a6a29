// Package opcode says what an op computes, in terms that no dialect owns.
//
// A dialect describes each of its arithmetic ops once, and the analyses of loops,
// signs, aliasing and costs then understand it.
package opcode

import (
	"github.com/gomlir/gomlir/internal/viewhook"
	"github.com/gomlir/gomlir/mlir"
)

// A Code names an operation on numbers, or on each element of vectors. It is the
// name of LLVM's instruction or intrinsic, and has that one's operands and meaning.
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

// Integer operations that LLVM lacks: divisions that round up or down, and a signed power.
const (
	SCeilDiv  Code = "sceildiv"
	UCeilDiv  Code = "uceildiv"
	SFloorDiv Code = "sfloordiv"
	IPow      Code = "ipow"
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

	Fast = NoNaNs | NoInfs | NoSignedZeros | AllowReciprocal | AllowContract | Approximate | Reassociate
)

// An Operation is what one op computes. The zero value stands for anything else.
type Operation struct {
	Code      Code
	Predicate Predicate
	Flags     Flags
}

// Define says what the ops of the view T compute, or those of the given definitions, for which T may
// also be *mlir.Op or an interface. Whether they are speculatable follows from that.
func Define[T any](r *mlir.Registry, describe func(op T) Operation, defs ...*mlir.OpDef) {
	for _, def := range viewhook.Defs[T](defs) {
		mlir.Attach(r, def, func(op *mlir.Op) Operation { return describe(viewhook.Of[T](op)) })
		mlir.Implement(r, def, func(op *mlir.Op) mlir.Speculator { return speculator{op} })
	}
}

// Of returns what an op computes, or the op that defines a value.
func Of(x mlir.OpLike) Operation {
	if op := x.Op(); op != nil {
		if describe, ok := mlir.Attached[func(*mlir.Op) Operation](op.Info()); ok {
			return describe(op)
		}
	}
	return Operation{}
}
