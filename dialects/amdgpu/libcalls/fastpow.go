package libcalls

import (
	"math"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// fastPow expands a power or root of floats to exp2(y * log2 |x|), and then restores the
// values that OpenCL prescribes. Those for a zero or infinite x come out right by themselves.
func fastPow(r *rewrite.Rewriter, c *call) {
	if !c.isPower() && !c.is("rootn") || !c.has(r, llvm.FastMathApprox) || !c.mayInline(r) {
		return
	}
	if c.elem() != mlir.F32 {
		r.Decline("the expansion is only for floats")
		return
	}
	// The steps pass through infinities and NaNs even where the call promises none.
	e := expansion{r, c.args[0], c.flags &^ (llvm.FastMathNoNaNs | llvm.FastMathNoInfs)}
	y := c.args[1]
	switch c.name {
	case "pow":
		r.Replace(c.op, e.pow(y))
	case "powr":
		r.Replace(c.op, e.where(e.is(e.x, llvm.FloatOLT, 0), math.NaN(), e.magnitude(y)))
	case "pown":
		r.Replace(c.op, e.where(e.isZero(y), 1, e.signed(e.isOdd(y), e.magnitude(llvm.SIToFP(r, c.typ(), y)))))
	default:
		r.Replace(c.op, e.rootn(y))
	}
}

// An expansion builds the parts of a power of x.
type expansion struct {
	b     mlir.Creator
	x     *mlir.Value
	flags llvm.FastMath
}

func (e expansion) pow(y *mlir.Value) *mlir.Value {
	b := e.b
	fractional := e.isFractional(y)
	halfFractional := e.isFractional(llvm.FMul(b, y, e.constant(0.5)))
	result := e.signed(llvm.And(b, halfFractional, e.not(fractional)), e.magnitude(y))

	negativeFinite := llvm.And(b, e.is(e.x, llvm.FloatOLT, 0), e.is(e.x, llvm.FloatOGT, math.Inf(-1)))
	result = e.where(llvm.And(b, negativeFinite, fractional), math.NaN(), result)

	endless := llvm.And(b, e.is(e.x, llvm.FloatOEQ, -1), e.is(llvm.FAbs(b, y), llvm.FloatOEQ, math.Inf(1)))
	return e.where(llvm.Or(b, llvm.Or(b, e.is(e.x, llvm.FloatOEQ, 1), e.is(y, llvm.FloatOEQ, 0)), endless), 1, result)
}

func (e expansion) rootn(n *mlir.Value) *mlir.Value {
	odd := e.isOdd(n)
	result := e.signed(odd, e.magnitude(reciprocal(e.b, llvm.SIToFP(e.b, e.x.Type(), n), e.flags)))
	return e.where(llvm.Or(e.b, e.isZero(n), llvm.And(e.b, e.is(e.x, llvm.FloatOLT, 0), e.not(odd))), math.NaN(), result)
}

func (e expansion) magnitude(y *mlir.Value) *mlir.Value {
	return llvm.Exp2(e.b, llvm.FMul(e.b, y, llvm.Log2(e.b, llvm.FAbs(e.b, e.x, e.flags), e.flags), e.flags), e.flags)
}

func (e expansion) signed(odd, magnitude *mlir.Value) *mlir.Value {
	return llvm.Select(e.b, odd, llvm.CopySign(e.b, magnitude, e.x), magnitude)
}

func (e expansion) where(condition *mlir.Value, special float64, otherwise *mlir.Value) *mlir.Value {
	return llvm.Select(e.b, condition, e.constant(special), otherwise)
}

func (e expansion) constant(f float64) *mlir.Value { return llvm.ConstantFloat(e.b, e.x.Type(), f) }

func (e expansion) is(v *mlir.Value, predicate llvm.FloatPredicate, f float64) *mlir.Value {
	return llvm.FCmp(e.b, v, e.constant(f), predicate)
}

func (e expansion) isFractional(y *mlir.Value) *mlir.Value {
	return llvm.FCmp(e.b, llvm.FTrunc(e.b, y), y, llvm.FloatUNE)
}

func (e expansion) isZero(n *mlir.Value) *mlir.Value {
	return llvm.ICmp(e.b, n, llvm.ConstantInt(e.b, n.Type(), 0), llvm.IntEQ)
}

func (e expansion) isOdd(n *mlir.Value) *mlir.Value {
	return llvm.Trunc(e.b, e.b.Context().WithElem(n.Type(), mlir.I1), n)
}

func (e expansion) not(condition *mlir.Value) *mlir.Value {
	return llvm.Xor(e.b, condition, llvm.ConstantInt(e.b, condition.Type(), 1))
}
