package apmath

import (
	"math/big"
	"sync"
)

// Gamma returns the gamma function of x.
func Gamma(x Float) Float { return unary(x, gamma[pair], gamma[wide]) }

// Lgamma returns the natural logarithm of the magnitude of Gamma(x).
func Lgamma(x Float) Float { return unary(x, lgamma[pair], lgamma[wide]) }

var logRootTau = constant{compute: func(one wide) wide { return log(one.value(&pi).scale(1)).scale(-1) }}

// stirlingTerms returns B(2k) / (2k (2k - 1)) from k = 1 on, where B gives Bernoulli's numbers.
var stirlingTerms = sync.OnceValue(func() []*constant {
	const count = 32
	terms := make([]*constant, count)
	// The coefficients of tan x = x + 2x³/3! + 16x⁵/5! + ... are whole, and B(2k) = ±2k T(k) / (4^k (4^k - 1)).
	// Each row of this triangle holds the running sums of the one above, read backward, and every other row ends in a T(k).
	row := []*big.Int{big.NewInt(1)}
	for n := 1; n < 2*count; n++ {
		next := []*big.Int{new(big.Int)}
		for i := range row {
			next = append(next, new(big.Int).Add(next[i], row[len(row)-1-i]))
		}
		row = next
		if n%2 == 0 {
			continue
		}
		k, tangent := (n+1)/2, new(big.Float).SetInt(row[n])
		terms[k-1] = &constant{compute: func(one wide) wide {
			power := one.scale(2 * k)
			return newWide(one.precision, tangent, exact).div(power.mul(power.plus(-1))).over(float64(n * (k%2*2 - 1)))
		}}
	}
	return terms
})

// stirling returns log Γ(x + n), and the product of the n numbers from x on, for an n that makes the series converge.
func stirling[N number[N]](x N) (logarithm, product N) {
	for product = x.of(1); x.near() < float64(x.bits()/4); x = x.plus(1) {
		product = product.mul(x)
	}
	logarithm = x.plus(-0.5).mul(log(x)).sub(x).add(x.value(&logRootTau))
	power := reciprocal(x)
	step, term := square(power), power
	for _, coefficient := range stirlingTerms() {
		term, power = power.mul(x.value(coefficient)), power.mul(step)
		if logarithm = logarithm.add(term); negligible(term, logarithm) {
			break
		}
	}
	return logarithm.blur(term), product
}

// Below zero, both functions use Γ(x) Γ(1 - x) = π / sin(πx).

func gamma[N number[N]](x N) N {
	switch v := x.near(); {
	case v == inf:
		return x
	case v < 0:
		sine := sinPi(x)
		if sine.isZero() {
			return x.of(nan)
		}
		return x.value(&pi).div(sine.mul(gamma(x.neg().plus(1))))
	}
	logarithm, product := stirling(x)
	return exp(logarithm).div(product)
}

func lgamma[N number[N]](x N) N {
	switch {
	case isInf(x):
		return abs(x)
	case x.plus(-1).isZero() || x.plus(-2).isZero():
		return x.of(0)
	case x.near() < 0:
		return log(x.value(&pi).div(abs(sinPi(x)))).sub(lgamma(x.neg().plus(1)))
	}
	logarithm, product := stirling(x)
	return logarithm.sub(log(product))
}
