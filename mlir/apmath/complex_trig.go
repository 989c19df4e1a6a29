package apmath

// Sinh returns the hyperbolic sine of z.
func (z Complex) Sinh() Complex { return z.unary(complexSinh[pair], complexSinh[wide]) }

// Cosh returns the hyperbolic cosine of z.
func (z Complex) Cosh() Complex { return z.unary(complexCosh[pair], complexCosh[wide]) }

// Tanh returns the hyperbolic tangent of z.
func (z Complex) Tanh() Complex { return z.unary(complexTanh[pair], complexTanh[wide]) }

// Sin returns the sine of z.
func (z Complex) Sin() Complex { return z.mirror().Sinh().mirror() }

// Cos returns the cosine of z.
func (z Complex) Cos() Complex { return Complex{z.Im.Neg(), z.Re}.Cosh() }

// Tan returns the tangent of z.
func (z Complex) Tan() Complex { return z.mirror().Tanh().mirror() }

// Asin returns the inverse sine of z.
func (z Complex) Asin() Complex { return z.unary(complexAsin[pair], complexAsin[wide]) }

// Acos returns the inverse cosine of z.
func (z Complex) Acos() Complex { return z.unary(complexAcos[pair], complexAcos[wide]) }

// Atan returns the inverse tangent of z.
func (z Complex) Atan() Complex { return z.mirror().Atanh().mirror() }

// Asinh returns the inverse hyperbolic sine of z.
func (z Complex) Asinh() Complex { return z.mirror().Asin().mirror() }

// Acosh returns the inverse hyperbolic cosine of z.
func (z Complex) Acosh() Complex {
	w := z.Acos()
	return Complex{w.Im.Abs(), w.Re.CopySign(z.Im)}
}

// Atanh returns the inverse hyperbolic tangent of z.
func (z Complex) Atanh() Complex { return z.unary(complexAtanh[pair], complexAtanh[wide]) }

// Atan2 returns -i log((w + iz) / sqrt(w² + z²)), which for real numbers is the angle of the point (w, z).
func (z Complex) Atan2(w Complex) Complex { return z.binary(w, complexAtan2[pair], complexAtan2[wide]) }

func complexSinh[N number[N]](z parts[N]) parts[N] {
	odd, even := sinhCosh(z.re)
	sine, cosine := sinCos(z.im)
	return onEllipse(odd, even, sine, cosine)
}

func complexCosh[N number[N]](z parts[N]) parts[N] {
	odd, even := sinhCosh(z.re)
	sine, cosine := sinCos(z.im)
	return onEllipse(even, odd, sine, cosine)
}

// complexTanh is (sinh x cosh x + i sin y cos y) / (sinh² x + cos² y), in which nothing cancels.
func complexTanh[N number[N]](z parts[N]) parts[N] {
	odd, even := sinhCosh(z.re)
	sine, cosine := sinCos(z.im)
	if isInf(z.re) {
		return parts[N]{withSign(z.re.of(1), z.re), product(z.re.of(0), sine.mul(cosine))}
	}
	factor := reciprocal(norm(odd, cosine))
	return parts[N]{product(odd.mul(even), factor), product(sine.mul(cosine), factor)}
}

// sideRoots returns the roots of 1 - z and 1 + z, from which Kahan builds the inverse functions without cancellation.
func sideRoots[N number[N]](z parts[N]) (below, above parts[N]) {
	return complexSqrt(parts[N]{z.re.neg().plus(1), z.im.neg()}), complexSqrt(parts[N]{z.re.plus(1), z.im})
}

func complexAsin[N number[N]](z parts[N]) parts[N] {
	switch {
	case z.isInf():
		return parts[N]{atan2(z.re, abs(z.im)), withSign(z.re.of(inf), z.im)}
	case z.re.isZero():
		return parts[N]{z.re, asinh(z.im)}
	}
	below, above := sideRoots(z)
	return parts[N]{atan2(z.re, below.mul(above).re), asinh(below.conj().mul(above).im)}
}

func complexAcos[N number[N]](z parts[N]) parts[N] {
	switch {
	case z.isInf():
		return parts[N]{atan2(abs(z.im), z.re), withSign(z.re.of(-inf), z.im)}
	case z.re.isZero():
		return parts[N]{z.re.value(&halfPi), asinh(z.im).neg()}
	}
	below, above := sideRoots(z)
	return parts[N]{atan2(below.re, above.re).scale(1), asinh(above.conj().mul(below).im)}
}

func complexAtanh[N number[N]](z parts[N]) parts[N] {
	size := abs(z.re)
	below := size.neg().plus(1)
	switch {
	case z.isInf():
		return parts[N]{withSign(z.re.of(0), z.re), atan2(z.im.add(withSign(z.re.of(1), z.im)), z.re.of(0))}
	case z.re.isZero():
		return parts[N]{z.re, atan(z.im)}
	}
	re := log1p(size.scale(2).div(norm(below, z.im))).scale(-2)
	return parts[N]{withSign(re, z.re), atan2(z.im.scale(1), below.mul(size.plus(1)).sub(square(z.im))).scale(-1)}
}

// complexAtan2 works from p = x + iy and q = x - iy, whose product is x² + y². The number whose logarithm it takes is
// then one of the roots of p / q, and its magnitude and angle can be had without cancellation.
func complexAtan2[N number[N]](y, x parts[N]) parts[N] {
	zero := x.re.of(0)
	switch {
	case y.im.isZero() && x.im.isZero():
		return parts[N]{atan2(y.re, x.re), zero}
	case !y.isFinite() || !x.isFinite():
		return parts[N]{x.re.of(nan), x.re.of(nan)}
	}
	p, q := parts[N]{x.re.sub(y.im), x.im.add(y.re)}, parts[N]{x.re.add(y.im), x.im.sub(y.re)}
	mixed := y.mul(x.conj())
	smaller := p
	if signbit(mixed.im) {
		smaller = q
	}
	// |q|² - |p|² is 4 mixed.im. Adding zero makes a zero positive, as it is for real numbers.
	im := withSign(log1p(abs(mixed.im).scale(2).div(norm(smaller.re, smaller.im))).scale(-2), mixed.im).plus(0)

	// This is a root of p times the conjugate of q. The plain formula is good enough to tell whether it is the right one.
	root := complexSqrt(parts[N]{squareGap(x.re, y.im).add(squareGap(x.im, y.re)), mixed.re.scale(1)})
	length := complexSqrt(parts[N]{squareGap(x.re, y.im).add(squareGap(y.re, x.im)), x.re.mul(x.im).add(y.re.mul(y.im)).scale(1)})
	agreement := p.mul(length.conj()).mul(root.conj()).re
	if agreement.isZero() { // at a pole
		return parts[N]{agreement, im}
	}
	if signbit(agreement) {
		root = parts[N]{root.re.neg(), zero.sub(root.im)}
	}
	// The quotient is 1, or unknown if the sign was in doubt.
	return parts[N]{atan2(root.im, root.re).mul(agreement.div(agreement)), im}
}

// squareGap returns x² - y².
func squareGap[N number[N]](x, y N) N { return x.sub(y).mul(x.add(y)) }
