package apmath

import "github.com/gomlir/gomlir/mlir/apfloat"

// A Complex is a complex number whose parts have one format.
// On a branch cut, the sign of a zero part says which side a number is on.
type Complex struct{ Re, Im Float }

// parts is a complex number under computation.
type parts[N number[N]] struct{ re, im N }

func (z Complex) pairs() parts[pair] { return parts[pair]{pairOf(z.Re), pairOf(z.Im)} }

func roundParts(z parts[pair], f *apfloat.Format) (Complex, bool) {
	re, reOK := z.re.round(f)
	im, imOK := z.im.round(f)
	return Complex{re, im}, reOK && imOK
}

func (z Complex) unary(quick func(parts[pair]) parts[pair], slow func(parts[wide]) parts[wide]) Complex {
	if y, ok := roundParts(quick(z.pairs()), z.Re.Format()); ok {
		return y
	}
	return refineParts(func(v []wide) parts[wide] { return slow(parts[wide]{v[0], v[1]}) }, z.Re, z.Im)
}

// binary rounds to the format of z. That of w may differ.
func (z Complex) binary(w Complex, quick func(z, w parts[pair]) parts[pair], slow func(z, w parts[wide]) parts[wide]) Complex {
	if y, ok := roundParts(quick(z.pairs(), w.pairs()), z.Re.Format()); ok {
		return y
	}
	return refineParts(func(v []wide) parts[wide] {
		return slow(parts[wide]{v[0], v[1]}, parts[wide]{v[2], v[3]})
	}, z.Re, z.Im, w.Re, w.Im)
}

func refineParts(f func(operands []wide) parts[wide], operands ...Float) Complex {
	y := refine(func(v []wide) []wide {
		z := f(v)
		return []wide{z.re, z.im}
	}, operands...)
	return Complex{y[0], y[1]}
}

// mirror swaps the parts. Between two of them, an odd hyperbolic function becomes the circular one, and the reverse.
func (z Complex) mirror() Complex { return Complex{z.Im, z.Re} }

// Abs returns the magnitude of z.
func (z Complex) Abs() Float { return Hypot(z.Re, z.Im) }

// Angle returns the angle of z from the positive real axis.
func (z Complex) Angle() Float { return Atan2(z.Im, z.Re) }

// Sign returns z over its magnitude, or z if it is zero.
func (z Complex) Sign() Complex { return z.unary(direction[pair], direction[wide]) }

// Div returns z / w.
func (z Complex) Div(w Complex) Complex { return z.binary(w, quotient[pair], quotient[wide]) }

// Sqrt returns the square root of z whose real part is not negative.
func (z Complex) Sqrt() Complex { return z.unary(complexSqrt[pair], complexSqrt[wide]) }

// Rsqrt returns 1 / z.Sqrt(), which at zero is ∞ + NaN i.
func (z Complex) Rsqrt() Complex { return z.unary(complexRsqrt[pair], complexRsqrt[wide]) }

func (z parts[N]) isZero() bool       { return z.re.isZero() && z.im.isZero() }
func (z parts[N]) isInf() bool        { return isInf(z.re) || isInf(z.im) }
func (z parts[N]) isFinite() bool     { return isFinite(z.re) && isFinite(z.im) }
func (z parts[N]) conj() parts[N]     { return parts[N]{z.re, z.im.neg()} }
func (z parts[N]) times(x N) parts[N] { return parts[N]{z.re.mul(x), z.im.mul(x)} }
func (z parts[N]) over(x N) parts[N]  { return parts[N]{z.re.div(x), z.im.div(x)} }

func (z parts[N]) mul(w parts[N]) parts[N] {
	return parts[N]{z.re.mul(w.re).sub(z.im.mul(w.im)), z.im.mul(w.re).add(z.re.mul(w.im))}
}

// heading keeps only the signs of z and which of its parts are infinite, as ones and zeros.
func (z parts[N]) heading() parts[N] {
	unit := func(x N) N {
		if isInf(x) {
			return withSign(x.of(1), x)
		}
		return withSign(x.of(0), x)
	}
	return parts[N]{unit(z.re), unit(z.im)}
}

func direction[N number[N]](z parts[N]) parts[N] {
	if z.isZero() {
		return z
	}
	return z.over(hypot(z.re, z.im))
}

func quotient[N number[N]](z, w parts[N]) parts[N] {
	infinity := z.re.of(inf)
	switch {
	case w.isZero():
		return z.times(withSign(infinity, w.re))
	case w.isInf() && z.isFinite():
		return z.mul(w.heading().conj()).times(z.re.of(0))
	}
	q := z.mul(w.conj()).over(norm(w.re, w.im))
	if z.isInf() && w.isFinite() && isNaN(q.re) && isNaN(q.im) {
		return z.heading().mul(w.conj()).times(infinity)
	}
	return q
}

// complexSqrt finds the larger part from (|z| + |re|) / 2, which does not cancel, and the smaller from that.
func complexSqrt[N number[N]](z parts[N]) parts[N] {
	if isInf(z.im) || z.isZero() {
		return parts[N]{abs(z.im), z.im}
	}
	larger := hypot(z.re, z.im).add(abs(z.re)).scale(-1).sqrt()
	smaller := abs(z.im).div(larger).scale(-1)
	if z.re.near() < 0 {
		return parts[N]{smaller, withSign(larger, z.im)}
	}
	return parts[N]{larger, withSign(smaller, z.im)}
}

func complexRsqrt[N number[N]](z parts[N]) parts[N] {
	zero := z.re.of(0)
	switch {
	case z.isZero():
		return parts[N]{z.re.of(inf), z.re.of(nan)}
	case z.isInf():
		return parts[N]{zero, withSign(zero, z.im)}.conj()
	}
	return complexSqrt(z).conj().over(hypot(z.re, z.im))
}
