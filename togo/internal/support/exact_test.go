package support

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/mlir/apfloat"
	"github.com/gomlir/gomlir/mlir/apint"
	"github.com/gomlir/gomlir/mlir/apmath"
)

func samples() []float64 {
	random := rand.New(rand.NewPCG(1, 2))
	list := []float64{0, 1, 2, 0.5, 3, 10, 23, 1000, 27.2, 709.5, 710.2, 740, 745.1, 1074, 1075, 5e-324, 1e-310, math.Pi, 1e22,
		math.Nextafter(1, 0), math.Nextafter(1, 2), math.MaxFloat64, math.Inf(1), math.NaN()}
	for range 60 {
		list = append(list, random.Float64(), 8*random.Float64(), math.Ldexp(random.Float64(), random.IntN(90)-70),
			math.Float64frombits(random.Uint64()))
	}
	for _, x := range list {
		list = append(list, -x)
	}
	return list
}

func float(x float64) apfloat.Float { return apfloat.FromFloat64(apfloat.F64, x) }

func same(want apfloat.Float, got float64) bool {
	return want.IsNaN() && math.IsNaN(got) || want.Bits().Uint64() == math.Float64bits(got)
}

func TestExactFunctionsRoundAsTheInterpreterDoes(t *testing.T) {
	inputs := samples()
	for i, c := range []struct {
		ours func(float64) float64
		want func(apfloat.Float) apfloat.Float
	}{
		{exactExp, apmath.Exp}, {exactExp2, apmath.Exp2}, {exactExp10, apmath.Exp10}, {exactExpm1, apmath.Expm1},
		{exactLog, apmath.Log}, {exactLog2, apmath.Log2}, {exactLog10, apmath.Log10}, {exactLog1p, apmath.Log1p},
		{exactSin, apmath.Sin}, {exactCos, apmath.Cos}, {exactTan, apmath.Tan},
		{exactAsin, apmath.Asin}, {exactAcos, apmath.Acos}, {exactAtan, apmath.Atan},
		{exactSinh, apmath.Sinh}, {exactCosh, apmath.Cosh}, {exactTanh, apmath.Tanh},
		{exactAsinh, apmath.Asinh}, {exactAcosh, apmath.Acosh}, {exactAtanh, apmath.Atanh},
		{exactErf, apmath.Erf}, {exactErfc, apmath.Erfc}, {exactCbrt, apmath.Cbrt}, {exactRsqrt, apmath.Rsqrt},
	} {
		for _, x := range inputs {
			if want, got := c.want(float(x)), c.ours(x); !same(want, got) {
				t.Errorf("function %d of %g is %g, not %g", i, x, got, want.Float64())
			}
		}
	}
	for i, x := range inputs {
		for _, y := range []float64{inputs[i%24], -inputs[i%23], inputs[i*7%len(inputs)]} {
			require.True(t, same(apmath.Pow(float(x), float(y)), exactPow(x, y)), "pow(%g, %g)", x, y)
			require.True(t, same(apmath.Atan2(float(x), float(y)), exactAtan2(x, y)), "atan2(%g, %g)", x, y)
		}
		n := int64(i%141 - 70)
		require.True(t, same(apmath.Pown(float(x), apint.New(64, n)), exactPowi(x, n)), "powi(%g, %d)", x, n)
	}
}

func TestQuickPathsSettleRightly(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 60_000 {
		x := math.Ldexp(random.Float64()-0.5, random.IntN(20)-10)
		size, y := math.Abs(x), 8*random.Float64()-4
		sin, cos := sineAndCosine(x)
		e := pairOf(2 * min(size, 40)).expm1()
		want := [...]float64{
			pairOf(x).roundedExp(), pairOf(size).log().hi, sin.hi, cos.hi, e.div(e.offset(2)).hi, pairOf(size).log().mul(pairOf(y)).roundedExp(),
		}
		if got := [...]float64{exactExp(x), exactLog(size), exactSin(x), exactCos(x), exactTanh(size), exactPow(size, y)}; got != want {
			t.Fatalf("at %g and %g they give %g, not %g", x, y, got, want)
		}
	}
}
