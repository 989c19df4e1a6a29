package apmath

import (
	"math"

	"github.com/gomlir/gomlir/mlir/apfloat"
	"github.com/gomlir/gomlir/mlir/apint"
)

// Pow returns x to the power y. It is 1 if x is 1 or y is zero, even if the other is NaN.
func Pow(x, y Float) Float {
	switch {
	case !x.IsNegative():
		return binary(x, y, pow[pair], pow[wide])
	case x.IsFinite() && !x.IsZero() && !y.IsInteger() && !y.IsInf():
		return nanOf(x, y)
	}
	halved, _ := y.Scale(-1, apfloat.NearestEven)
	return signedPower(x, y, y.IsInteger() && !halved.IsInteger(), pow[pair], pow[wide])
}

// Pown returns x to the power of a signed integer.
func Pown(x Float, n apint.Int) Float {
	return signedPower(x, floatOf(n), n.Bit(0), pow[pair], pow[wide])
}

// Powr returns Exp(y * Log(x)). Unlike [Pow], it is NaN for any x below zero, and for 0^0, ∞^0 and 1^∞.
func Powr(x, y Float) Float { return binary(x, y, powr[pair], powr[wide]) }

// Rootn returns x to the power 1/n. It is NaN if n is zero, or if n is even and x is below zero.
func Rootn(x Float, n apint.Int) Float {
	if n.IsZero() || !n.Bit(0) && x.IsNegative() && !x.IsZero() {
		return nanOf(x)
	}
	return signedPower(x, floatOf(n), n.Bit(0), root[pair], root[wide])
}

// Cbrt returns the cube root of x.
func Cbrt(x Float) Float { return Rootn(x, apint.New(8, 3)) }

// Rsqrt returns one over the square root of x.
func Rsqrt(x Float) Float { return unary(x, rsqrt[pair], rsqrt[wide]) }

// Hypot returns the square root of x² + y². It is infinite if either is, even if the other is NaN.
func Hypot(x, y Float) Float { return binary(x, y, hypot[pair], hypot[wide]) }

// floatOf returns a signed integer as a float, which is exact up to 113 bits.
func floatOf(n apint.Int) Float {
	format := apfloat.F64
	if n.SignedBitLen() > format.Precision() {
		format = apfloat.F128
	}
	y, _ := apfloat.FromInt(format, n, true, apfloat.TowardZero)
	return y
}

// signedPower applies a power of magnitudes, and keeps the sign of x if the exponent is odd.
func signedPower(x, y Float, odd bool, quick func(x, y pair) pair, slow func(x, y wide) wide) Float {
	z := binary(x, y, quick, slow)
	if odd && x.IsNegative() && !z.IsNaN() {
		return z.Neg()
	}
	return z
}

// maxProducts is the greatest exponent that is worked out by multiplying, which is quicker and shows an exact result to be so.
const maxProducts = 64

// pow returns |x| to the power y.
func pow[N number[N]](x, y N) N {
	x = abs(x)
	n := y.near()
	switch {
	case y.isZero() || x.near() == 1 && x.plus(-1).isZero():
		return x.of(1)
	case math.Abs(n) > maxProducts || n != math.Trunc(n) || !y.plus(-n).isZero():
		return powr(x, y)
	}
	power := x.of(1)
	for bits := int(math.Abs(n)); bits > 0; bits, x = bits/2, square(x) {
		if bits%2 == 1 {
			power = power.mul(x)
		}
	}
	if n < 0 {
		return reciprocal(power)
	}
	return power
}

func powr[N number[N]](x, y N) N { return exp(y.mul(log(x))) }
func root[N number[N]](x, n N) N { return exp(log(abs(x)).div(n)) }
func rsqrt[N number[N]](x N) N   { return reciprocal(x.sqrt()) }

func hypot[N number[N]](x, y N) N { return norm(x, y).sqrt() }

// norm returns x² + y², in which an infinity wins over a NaN.
func norm[N number[N]](x, y N) N {
	if isInf(x) || isInf(y) {
		return x.of(inf)
	}
	return square(x).add(square(y))
}
