package apmath

import "math"

// A number is an approximation with a bound on its error, which each operation carries along.
// An operation on exact zeros, infinities and NaNs does as IEEE 754 says, or gives a number of which nothing is known.
type number[N any] interface {
	// of returns v, exactly, as a number of the same precision.
	of(v float64) N
	// value returns a constant as a number of the same precision.
	value(c *constant) N
	// bits returns the precision.
	bits() int

	// near returns a float64 near the number, which is zero or infinite only if the approximation is.
	near() float64
	// isZero reports whether the number is exactly zero.
	isZero() bool
	// exponent returns the least e for which the magnitude is below 2^e.
	exponent() int

	add(y N) N
	sub(y N) N
	mul(y N) N
	div(y N) N
	plus(v float64) N
	times(v float64) N
	over(v float64) N
	neg() N
	sqrt() N
	// scale multiplies by 2^n.
	scale(n int) N
	// blur adds the magnitude of y to the error.
	blur(y N) N

	// reduce subtracts the nearest multiple of a unit, and returns the rest and the low 32 bits of the multiplier.
	reduce(unit *constant) (rest N, count int)
	// along returns the height of a curve at the number.
	along(c *curve) N
}

var (
	inf = math.Inf(1)
	nan = math.NaN()
)

func isNaN[N number[N]](x N) bool    { return math.IsNaN(x.near()) }
func isInf[N number[N]](x N) bool    { return math.IsInf(x.near(), 0) }
func isFinite[N number[N]](x N) bool { return math.Abs(x.near()) < inf }
func signbit[N number[N]](x N) bool  { return math.Signbit(x.near()) }

func abs[N number[N]](x N) N { return withSign(x, x) }

// withSign negates x if the sign bit of y is set.
func withSign[N number[N]](x, y N) N {
	if signbit(y) {
		return x.neg()
	}
	return x
}

func square[N number[N]](x N) N     { return x.mul(x) }
func reciprocal[N number[N]](x N) N { return x.of(1).div(x) }

// saturated returns v * 2^exp, but keeps a finite number finite and one that is not zero away from zero.
func saturated(v float64, exp int) float64 {
	if v == 0 {
		return v
	}
	return math.Copysign(min(max(math.Ldexp(math.Abs(v), exp), math.SmallestNonzeroFloat64), math.MaxFloat64), v)
}

// negligible reports whether a term is lost in the precision of a total.
func negligible[N number[N]](term, total N) bool {
	return term.near() == 0 || !isFinite(term) || term.exponent() < total.exponent()-total.bits()
}

// series returns 1 + t1 + t2 + ..., where term k is the one before it times z and a fraction.
// Terms must at least halve by the time that they are negligible, so that the last one bounds all the rest.
func series[N number[N]](z N, fraction func(k float64) (above, below float64)) N {
	term := z.of(1)
	total := term
	for k := 1.0; !negligible(term, total); k++ {
		above, below := fraction(k)
		term = term.mul(z).over(below)
		if above != 1 {
			term = term.times(above)
		}
		total = total.add(term)
	}
	return total.blur(term)
}
