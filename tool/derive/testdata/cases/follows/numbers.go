package follows

import (
	"math"
	"math/cmplx"
)

//gomlir:grad x
//gomlir:tangent x
func Special(x []float64) float64 {
	whole, fraction := math.Modf(7 * x[0])
	mantissa, exponent := math.Frexp(5 * x[1])
	logGamma, _ := math.Lgamma(2 + x[2])
	return whole*fraction*fraction + math.Ldexp(mantissa*mantissa, exponent) + logGamma + math.Gamma(2+x[3]) + math.Erfinv(x[4]/2) +
		math.J1(x[0])*math.Yn(2, 3+x[1]) + math.Hypot(x[2], x[3]) + math.Dim(x[0], x[1])*math.Min(x[2], x[3]) + max(x[4], x[0], 0.1)
}

//gomlir:grad x
//gomlir:tangent x
func Complex(x []float64) float64 {
	z := []complex128{complex(x[0], x[1]), complex(x[2], x[3])}
	z[0] = cmplx.Exp(z[0]*z[1]) / (z[1] - 2i) / (3 - z[0])
	return cmplx.Abs(z[0]) + imag(-z[0])
}

//gomlir:grad x
//gomlir:tangent x
func Integers(x []float64) (sum float64) {
	hash := uint8(250)
	for i, v := range x {
		hash = hash*31 ^ hash>>uint(i*3) + uint8(-i%3) + 1<<(i+4)&^2
		sum += v * v * float64(hash) / float64(int8(hash)>>(i+5)*2-1) * float64(int(v*10))
	}
	return sum / 1000
}

//gomlir:grad x
//gomlir:tangent x
func Gotos(x []float64) (sum float64) {
	i := 0
	if x[0] > 0 {
		goto second
	}
first:
	sum += x[i] * x[i]
	i++
second:
	sum = math.Sin(sum + x[i])
	if i < len(x)-1 {
		goto first
	}
	return sum
}
