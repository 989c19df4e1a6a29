package apmath

// J0 returns the Bessel function of the first kind and order zero.
func J0(x Float) Float { return unary(x, j0[pair], j0[wide]) }

// J1 returns the Bessel function of the first kind and order one.
func J1(x Float) Float { return unary(x, j1[pair], j1[wide]) }

// Y0 returns the Bessel function of the second kind and order zero.
func Y0(x Float) Float { return unary(x, y0[pair], y0[wide]) }

// Y1 returns the Bessel function of the second kind and order one.
func Y1(x Float) Float { return unary(x, y1[pair], y1[wide]) }

func j0[N number[N]](x N) N { return firstKind(abs(x), 0) }
func j1[N number[N]](x N) N { return withSign(firstKind(abs(x), 1), x) }
func y0[N number[N]](x N) N { return secondKind(x, 0) }
func y1[N number[N]](x N) N { return secondKind(x, 1) }

// euler is the constant γ, which Brent and McMillan found to be within π e^(-4n) of a quotient of two such series, less log n.
var euler = constant{compute: func(one wide) wide {
	n := one.of(float64(one.bits() / 4))
	plain, weighted := besselSums(square(n), 0)
	return weighted.div(plain).sub(log(n)).blur(one.scale(-one.bits()))
}}

// besselSums returns the sum of z^k / (k! (k + order)!), and the same with each term
// weighted by the mean of the harmonic numbers of k and k + order.
func besselSums[N number[N]](z N, order int) (plain, weighted N) {
	n := float64(order)
	term, weight := z.of(1), z.of(n/2)
	plain, weighted = term, weight
	for k := 1.0; !negligible(term, plain); k++ {
		term, weight = term.mul(z).over(k*(k+n)), weight.add(z.of(k+n/2).over(k*(k+n)))
		plain, weighted = plain.add(term), weighted.add(term.mul(weight))
	}
	return plain.blur(term), weighted.blur(term.mul(weight))
}

// isFar reports whether Hankel's expansion gets more bits right than the series, in which more and more of them cancel.
func isFar[N number[N]](x N) bool { return x.near() > float64(x.bits()/4) }

// hankel returns a Bessel function far from zero: one of the first kind if ahead is 1, and of the second if it is 0.
// The terms shrink for a while and then grow, so the sum stops at the smallest.
func hankel[N number[N]](x N, order, ahead int) N {
	if isInf(x) {
		return x.of(0)
	}
	rest, quarters := x.reduce(&halfPi)
	rest, more := rest.sub(x.value(&halfPi).scale(-1)).reduce(&halfPi)
	quarters += more - order + ahead
	sine, cosine := wave(rest, quarters), wave(rest, quarters+1)
	one := x.of(1)
	term, total := one, sine
	for k := 1.0; k < 2*x.near() && !negligible(term, one); k++ {
		term = term.times(float64(4*order) - (2*k-1)*(2*k-1)).div(x.times(8 * k))
		sine, cosine = cosine, sine.neg()
		total = total.add(term.mul(sine))
	}
	return total.blur(term.scale(1)).div(x.mul(x.value(&halfPi)).sqrt())
}

func firstKind[N number[N]](x N, order int) N {
	if isFar(x) {
		return hankel(x, order, 1)
	}
	plain, _ := besselSums(square(x).times(-0.25), order)
	if order == 1 {
		return plain.mul(x).scale(-1)
	}
	return plain
}

func secondKind[N number[N]](x N, order int) N {
	switch {
	case isFar(x):
		return hankel(x, order, 0)
	case !(x.near() > 0):
		return log(x)
	}
	plain, weighted := besselSums(square(x).times(-0.25), order)
	y := log(x.scale(-1)).add(x.value(&euler)).mul(plain).sub(weighted)
	if order == 1 {
		y = y.mul(x).scale(-1).sub(reciprocal(x))
	}
	return y.div(x.value(&halfPi))
}
