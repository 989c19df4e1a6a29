package coretollvm

import (
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apfloat"
	"github.com/gomlir/gomlir/rewrite"
)

// These patterns convert floats of at most 16 bits by arithmetic on their bits.

func hasConstants(v *mlir.Value) bool {
	shaped, ok := v.Type().(mlir.ShapedType)
	return !ok || shaped.Static()
}

func bitsOf(b mlir.Creator, x *mlir.Value) *mlir.Value {
	return arith.Bitcast(b, b.Context().WithElem(x.Type(), b.Context().IntType(mlir.FloatFormat(x.Type()).Width())), x)
}

// convertTo builds x with elements of another float type, which is x's own or has another width.
func convertTo(b mlir.Creator, elem mlir.Type, x *mlir.Value) *mlir.Value {
	switch t := b.Context().WithElem(x.Type(), elem); {
	case t == x.Type():
		return x
	case mlir.BitWidth(elem) > mlir.FloatFormat(x.Type()).Width():
		return arith.ExtF(b, t, x)
	default:
		return arith.TruncF(b, t, x)
	}
}

// words builds integers in the shape of a cast's operand.
type words struct {
	mlir.Creator
	t mlir.Type
}

func newWords(b mlir.Creator, shape *mlir.Value, width int) words {
	return words{b, b.Context().WithElem(shape.Type(), b.Context().IntType(width))}
}

func (w words) number(n int64) *mlir.Value { return arith.ConstantInt(w, w.t, n) }

func (w words) code(x apfloat.Float) *mlir.Value { return w.number(codeOf(x)) }

func (w words) is(x *mlir.Value, predicate arith.IntPredicate, n int64) *mlir.Value {
	return arith.CmpI(w, x, w.number(n), predicate)
}

func codeOf(x apfloat.Float) int64 { return x.Bits().ZExt(64).Int64() }

var expandExtF = rewrite.On("arith-expand-extf", func(r *rewrite.Rewriter, op *arith.ExtFOp) {
	if !hasConstants(op.In()) {
		r.Decline("its shape is not static")
		return
	}
	w, from := newWords(r, op.In(), 32), mlir.FloatFormat(op.In().Type())
	single := r.Context().WithElem(w.t, mlir.F32)
	code := arith.ExtUI(r, w.t, bitsOf(r, op.In()))
	var x *mlir.Value
	switch from {
	case apfloat.BF16:
		x = arith.Bitcast(r, single, arith.ShLI(r, code, w.number(16)))
	case apfloat.F8E8M0FNU:
		// The smallest value is subnormal as an f32.
		bits := arith.MaxUI(r, arith.ShLI(r, code, w.number(singleFraction)), w.number(1<<(singleFraction-1)))
		x = arith.Bitcast(r, single, arith.Select(r, w.is(code, arith.IntEQ, codeOf(from.NaN())), w.code(apfloat.F32.NaN()), bits))
	default:
		x = w.decode(single, code, from)
	}
	r.Replace(op, convertTo(r, mlir.ElemType(op.Out().Type()), x))
})

// singleFraction is the number of bits after the point in an f32.
const singleFraction = 23

// decode builds the f32 that a code of a signed format stands for.
func (w words) decode(single mlir.Type, code *mlir.Value, f *apfloat.Format) *mlir.Value {
	fraction, sign := f.Precision()-1, int64(1)<<(f.Width()-1)
	size := arith.AndI(w, code, w.number(sign-1))
	rebias := w.number(int64(f.MinExponent()-apfloat.F32.MinExponent()) << singleFraction)
	normal := arith.AddI(w, arith.ShLI(w, size, w.number(int64(singleFraction-fraction))), rebias)
	subnormal := arith.MulF(w, arith.UIToFP(w, single, size), arith.ConstantFloat(w, single, f.Smallest(false).Float64()))
	bits := arith.Select(w, w.is(size, arith.IntULT, 1<<fraction), bitsOf(w, subnormal), normal)
	if f.HasNaN() {
		isNaN := w.is(size, arith.IntUGT, codeOf(f.Largest(false)))
		if !f.HasNegativeZero() {
			isNaN = w.is(code, arith.IntEQ, sign)
		}
		bits = arith.Select(w, isNaN, w.code(apfloat.F32.NaN()), bits)
	}
	if f.HasInf() {
		bits = arith.Select(w, w.is(size, arith.IntEQ, codeOf(f.Inf(false))), w.code(apfloat.F32.Inf(false)), bits)
	}
	signBit := arith.ShLI(w, arith.AndI(w, code, w.number(sign)), w.number(int64(32-f.Width())))
	return arith.Bitcast(w, single, arith.OrI(w, bits, signBit))
}

var expandTruncF = rewrite.On("arith-expand-truncf", func(r *rewrite.Rewriter, op *arith.TruncFOp) {
	from, to, rounding := mlir.FloatFormat(op.In().Type()), mlir.FloatFormat(op.Out().Type()), opcode.RoundingOf(op)
	if !hasConstants(op.In()) || from.Width() > 64 {
		r.Decline("its shape is not static, or its operand has more than 64 bits")
		return
	}
	if from == apfloat.F32 && to == apfloat.BF16 && rounding == apfloat.NearestEven {
		r.Replace(op, arith.Bitcast(r, op.Out().Type(), upperHalf(r, op.In())))
		return
	}
	work := mlir.F32
	if from == apfloat.F64 || to.MinExponent() <= apfloat.F32.MinExponent() {
		work = mlir.F64
	}
	code := newWords(r, op.In(), work.Width()).encode(convertTo(r, work, op.In()), to, rounding)
	r.Replace(op, arith.Bitcast(r, op.Out().Type(), arith.TruncI(r, newWords(r, code, to.Width()).t, code)))
})

// upperHalf builds the bits of the bf16 that is nearest to an f32.
func upperHalf(b mlir.Creator, x *mlir.Value) *mlir.Value {
	w, half := newWords(b, x, 32), newWords(b, x, 16)
	isNaN := arith.CmpF(b, x, x, arith.FloatUNE)
	belowHalf, nan, sixteen, one := w.number(1<<15-1), half.code(apfloat.BF16.NaN()), w.number(16), w.number(1)
	bits := bitsOf(b, x)
	bias := arith.AddI(b, arith.AndI(b, arith.ShRUI(b, bits, sixteen), one), belowHalf)
	return arith.Select(b, isNaN, nan, arith.TruncI(b, half.t, arith.ShRUI(b, arith.AddI(b, bits, bias), sixteen)))
}

// encode builds the code of x in a narrower format, whose smallest value is far above the subnormal values of x.
func (w words) encode(x *mlir.Value, to *apfloat.Format, rounding apfloat.RoundingMode) *mlir.Value {
	from, bits := mlir.FloatFormat(x.Type()), bitsOf(w, x)
	negative := w.is(bits, arith.IntSLT, 0)
	size := arith.AndI(w, bits, w.number(^codeOf(from.Zero(true))))
	code := w.roundedSize(size, negative, from, to, rounding)
	tooLarge := w.is(code, arith.IntSGT, codeOf(to.Largest(false)))
	if to.HasSign() {
		signed := arith.OrI(w, code, w.number(1<<(to.Width()-1)))
		if !to.HasNegativeZero() {
			signed = arith.Select(w, w.is(code, arith.IntEQ, 0), code, signed)
		}
		code = arith.Select(w, negative, signed, code)
	} else {
		below := arith.CmpF(w, x, arith.ConstantFloat(w, x.Type(), 0), arith.FloatOLT)
		code = arith.Select(w, below, w.code(to.NaN()), code)
	}
	// Formats differ in what they make of values that they cannot hold.
	like := func(example func(negative bool) apfloat.Float) *mlir.Value {
		low, _ := example(true).Convert(to, rounding)
		high, _ := example(false).Convert(to, rounding)
		return arith.Select(w, negative, w.code(low), w.code(high))
	}
	infinite := codeOf(from.Inf(false))
	code = arith.Select(w, tooLarge, like(from.Largest), code)
	code = arith.Select(w, w.is(size, arith.IntEQ, infinite), like(from.Inf), code)
	return arith.Select(w, w.is(size, arith.IntUGT, infinite), w.code(to.NaN()), code)
}

// roundedSize builds the code of a float without its sign, as if the narrower format had no largest value.
func (w words) roundedSize(size, negative *mlir.Value, from, to *apfloat.Format, rounding apfloat.RoundingMode) *mlir.Value {
	wide, narrow := int64(from.Precision()-1), int64(to.Precision()-1)
	zero, one := w.number(0), w.number(1)
	digits := arith.OrI(w, arith.AndI(w, size, w.number(1<<wide-1)), w.number(1<<wide))
	digits = arith.Select(w, arith.CmpI(w, size, zero, arith.IntEQ), zero, digits)
	// The exponent counts from that of the smallest normal value. Each step below it drops one more digit.
	exponent := arith.SubI(w, arith.ShRUI(w, size, w.number(wide)), w.number(int64(to.MinExponent()-from.MinExponent()+1)))
	dropped := arith.MinSI(w, arith.SubI(w, w.number(wide-narrow), arith.MinSI(w, exponent, zero)), w.number(wide+2))
	unit := arith.ShLI(w, one, dropped)
	var bias *mlir.Value
	switch rounding {
	case apfloat.NearestEven:
		odd := arith.AndI(w, arith.ShRUI(w, digits, dropped), one)
		bias = arith.AddI(w, arith.SubI(w, arith.ShRUI(w, unit, one), one), odd)
	case apfloat.NearestAway:
		bias = arith.ShRUI(w, unit, one)
	case apfloat.TowardPositive:
		bias = arith.Select(w, negative, zero, arith.SubI(w, unit, one))
	case apfloat.TowardNegative:
		bias = arith.Select(w, negative, arith.SubI(w, unit, one), zero)
	default:
		bias = zero
	}
	// The leading digit, and a carry from rounding, add to the exponent.
	kept := arith.ShRUI(w, arith.AddI(w, digits, bias), dropped)
	code := arith.AddI(w, arith.ShLI(w, arith.MaxSI(w, exponent, zero), w.number(narrow)), kept)
	if !to.HasZero() {
		code = arith.MaxSI(w, arith.SubI(w, code, one), zero)
	}
	return code
}
