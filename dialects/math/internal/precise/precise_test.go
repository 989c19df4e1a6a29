package precise

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestCloseToPackageMath(t *testing.T) {
	for i, pair := range [][2]func(float64) float64{
		{Exp, math.Exp}, {Exp2, math.Exp2}, {Expm1, math.Expm1}, {Log, math.Log}, {Log2, math.Log2}, {Log10, math.Log10}, {Log1p, math.Log1p},
		{Sin, math.Sin}, {Cos, math.Cos}, {Tan, math.Tan}, {Asin, math.Asin}, {Acos, math.Acos}, {Atan, math.Atan},
		{Sinh, math.Sinh}, {Cosh, math.Cosh}, {Tanh, math.Tanh}, {Asinh, math.Asinh}, {Acosh, math.Acosh}, {Atanh, math.Atanh},
		{Erf, math.Erf}, {Erfc, math.Erfc},
	} {
		for _, x := range []float64{0, 1e-300, 1e-10, 0.3, 1, 2.5, 26, 700, 1e300, inf, math.NaN()} {
			for _, x := range []float64{x, -x} {
				got, want := pair[0](x), pair[1](x)
				near := got == want || math.Abs(got-want) <= 1e-13*math.Abs(want) || math.IsNaN(got) && math.IsNaN(want)
				assert.True(t, near, "function %d of %g is %g, want about %g", i, x, got, want)
			}
		}
	}
}

func TestExactResults(t *testing.T) {
	assert.Equal(t, []float64{3, -1074, 1e22, -8, 0x1p-1074, math.E, -3 * math.Pi / 4},
		[]float64{Log10(1000), Log2(0x1p-1074), Pow(10, 22), Pow(-2, 3), Exp2(-1074), Exp(1), Atan2(-1, -1)})
	// The square lies halfway between two floats, and the product rounds it to the even one.
	x := float64(1<<27 - 1)
	assert.Equal(t, x*x, Pow(x, 2))
}
