package apmath

import "github.com/gomlir/gomlir/mlir/apint"

// Exp returns e to the power z.
func (z Complex) Exp() Complex { return z.unary(complexExp[pair], complexExp[wide]) }

// Expm1 returns z.Exp() - 1.
func (z Complex) Expm1() Complex { return z.unary(complexExpm1[pair], complexExpm1[wide]) }

// Log returns the natural logarithm of z, whose imaginary part is z.Angle().
func (z Complex) Log() Complex { return z.unary(complexLog[pair], complexLog[wide]) }

// Log1p returns the natural logarithm of 1 + z.
func (z Complex) Log1p() Complex { return z.unary(complexLog1p[pair], complexLog1p[wide]) }

// Pow returns e to the power w * z.Log(), or 1 if w is zero.
// It is NaN if a part of w is so far beyond the range of a float64 that 4,096 bits do not find the angle.
func (z Complex) Pow(w Complex) Complex { return z.binary(w, complexPow[pair], complexPow[wide]) }

// Pown returns z to the power of a signed integer.
func (z Complex) Pown(n apint.Int) Complex {
	return z.Pow(Complex{floatOf(n), floatOf(apint.New(1, 0))})
}

// product is x * y, except that an exact zero wins over an infinity or a NaN.
func product[N number[N]](x, y N) N {
	if x.isZero() || y.isZero() {
		return withSign(withSign(x.of(0), x), y)
	}
	return x.mul(y)
}

// onEllipse returns a cos θ + i b sin θ. If a is infinite, so is the real part even where θ is unknown.
func onEllipse[N number[N]](a, b, sine, cosine N) parts[N] {
	if isInf(a) && isNaN(cosine) {
		return parts[N]{a, cosine}
	}
	return parts[N]{product(a, cosine), product(b, sine)}
}

func complexExp[N number[N]](z parts[N]) parts[N] {
	radius := exp(z.re)
	sine, cosine := sinCos(z.im)
	return onEllipse(radius, radius, sine, cosine)
}

// complexExpm1 uses cos y - 1 = -2 sin²(y/2), which does not cancel near zero.
func complexExpm1[N number[N]](z parts[N]) parts[N] {
	power := complexExp(z)
	if !isFinite(z.re) {
		return parts[N]{power.re.plus(-1), power.im}
	}
	return parts[N]{expm1(z.re).mul(cos(z.im)).sub(square(sin(z.im.scale(-1))).scale(1)), power.im}
}

// logHypot returns the logarithm of the magnitude of z. Near the unit circle, it avoids rounding a sum that is near 1.
func logHypot[N number[N]](z parts[N]) N {
	squared := norm(z.re, z.im)
	if v := squared.near(); !(0.5 < v && v < 2) {
		return log(squared).scale(-1)
	}
	larger, smaller := abs(z.re), abs(z.im)
	if larger.near() < smaller.near() {
		larger, smaller = smaller, larger
	}
	return log1p(larger.plus(-1).mul(larger.plus(1)).add(square(smaller))).scale(-1)
}

func complexLog[N number[N]](z parts[N]) parts[N] { return parts[N]{logHypot(z), atan2(z.im, z.re)} }

func complexLog1p[N number[N]](z parts[N]) parts[N] {
	shifted := parts[N]{z.re.plus(1), z.im}
	if !(norm(z.re, z.im).near() < 0.25) {
		return complexLog(shifted)
	}
	return parts[N]{log1p(z.re.mul(z.re.plus(2)).add(square(z.im))).scale(-1), atan2(z.im, shifted.re)}
}

// complexPow counts angles in half turns, so that a result on an axis has a part that is exactly zero.
func complexPow[N number[N]](z, w parts[N]) parts[N] {
	if w.isZero() {
		return parts[N]{z.re.of(1), z.re.of(0)}
	}
	logarithm, angle, halfTurn := logHypot(z), atan2Pi(z.im, z.re), z.re.value(&pi)
	if isNaN(w.re) || isNaN(w.im) || isNaN(logarithm) {
		return parts[N]{z.re.of(nan), z.re.of(nan)}
	}
	radius := exp(product(w.re, logarithm).sub(product(w.im, angle).mul(halfTurn)))
	turned := product(w.re, angle)
	if !w.im.isZero() {
		turned = turned.add(product(w.im, logarithm).div(halfTurn))
	}
	return onEllipse(radius, radius, sinPi(turned), cosPi(turned))
}
