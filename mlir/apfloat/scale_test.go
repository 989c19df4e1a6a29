package apfloat_test

import (
	"math"
	"math/big"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gomlir/gomlir/mlir/apfloat"
)

func TestScalingAsFloat64Does(t *testing.T) {
	for _, v := range []float64{0, math.Copysign(0, -1), 1, -2.75, 0x1.8p-1070, math.MaxFloat64, -1e-310, 1e18} {
		x := apfloat.FromFloat64(apfloat.F64, v)
		for _, n := range []int{0, 1, -4, -1074, 1074, -2098, 1 << 30, -1 << 30} {
			scaled, _ := x.Scale(n, apfloat.NearestEven)
			assert.Equal(t, apfloat.FromFloat64(apfloat.F64, math.Ldexp(v, n)), scaled, "%v by %d", v, n)
		}
		wantFraction, wantExp := math.Frexp(v)
		fraction, exp := x.Frexp()
		assert.Equal(t, apfloat.FromFloat64(apfloat.F64, wantFraction), fraction, v)
		assert.Equal(t, wantExp, exp, v)

		wantWhole, wantFraction := math.Modf(v)
		whole, fraction := x.Modf()
		assert.Equal(t, apfloat.FromFloat64(apfloat.F64, wantWhole), whole, v)
		assert.Equal(t, apfloat.FromFloat64(apfloat.F64, wantFraction), fraction, v)
	}
}

func TestBigFloats(t *testing.T) {
	for _, f := range apfloat.Formats() {
		for _, x := range []apfloat.Float{f.Zero(true), f.Smallest(true), f.SmallestNormal(false), f.Largest(true)} {
			back, status := apfloat.FromBig(f, x.Big(), apfloat.NearestEven)
			assert.Equal(t, x, back, f)
			assert.Equal(t, apfloat.OK, status, f)
		}
	}
	assert.Nil(t, apfloat.F32.NaN().Big())
	assert.True(t, apfloat.F80.Inf(true).Big().IsInf())

	// Rounding to a float64 first would make this a tie.
	v := new(big.Float).SetPrec(300).SetFloat64(1 + 0x1p-24)
	x, _ := apfloat.FromBig(apfloat.F32, v.Add(v, big.NewFloat(0x1p-200)), apfloat.NearestEven)
	assert.Equal(t, 1+0x1p-23, x.Float64())
}
