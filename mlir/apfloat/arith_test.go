package apfloat

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/mlir/apint"
)

var bigModes = []big.RoundingMode{big.ToNearestEven, big.ToNearestAway, big.ToZero, big.ToPositiveInf, big.ToNegativeInf}

// TestRoundingMatchesBigFloat covers results in the normal range, since
// big.Float has no other.
func TestRoundingMatchesBigFloat(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for _, f := range Formats() {
		if !f.HasSign() {
			continue
		}
		least, most := bigFloat(f.SmallestNormal(false)), bigFloat(f.Largest(false))
		for range 1000 {
			x, y, z, wide := randomValue(r, f), randomValue(r, f), randomValue(r, f), randomValue(r, F128)
			if !x.IsFinite() || !y.IsFinite() || !z.IsFinite() || !wide.IsFinite() || y.IsZero() {
				continue
			}
			mode, a, b := modes[r.IntN(len(modes))], bigFloat(x), bigFloat(y)
			check := func(name string, want *big.Float) func(Float, Status) {
				return func(got Float, status Status) {
					if size := new(big.Float).Abs(want); size.Cmp(least) <= 0 || size.Cmp(most) > 0 {
						return
					}
					if want.Cmp(bigFloat(got)) != 0 || status != Inexact*Status(count(want.Acc() != big.Exact)) {
						require.Failf(t, name, "%v, %v, %v : %v, %v: got %v, %v; want %v", x, y, z, f, mode, got, status, want)
					}
				}
			}
			result := func() *big.Float { return new(big.Float).SetPrec(uint(f.precision)).SetMode(bigModes[mode]) }
			check("add", result().Add(a, b))(x.Add(y, mode))
			check("sub", result().Sub(a, b))(x.Sub(y, mode))
			check("mul", result().Mul(a, b))(x.Mul(y, mode))
			check("div", result().Quo(a, b))(x.Div(y, mode))
			check("fma", result().Add(new(big.Float).SetPrec(256).Mul(a, b), bigFloat(z)))(x.FMA(y, z, mode))
			check("sqrt", result().Set(new(big.Float).SetPrec(512).Sqrt(bigFloat(x.Abs()))))(x.Abs().Sqrt(mode))
			check("convert", result().Set(bigFloat(wide)))(wide.Convert(f, mode))
			n, signed := wide.Bits().AShr(r.UintN(128)), r.IntN(2) == 0
			check("from int", result().SetInt(n.Big(signed)))(FromInt(f, n, signed, mode))
		}
	}
}

func TestResultsMatchGo(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for _, f := range []*Format{F32, F64} {
		for range 10000 {
			x, y, z := randomValue(r, f), randomValue(r, f), randomValue(r, f)
			a, b := x.Float64(), y.Float64()
			check := func(name string, want float64) func(Float, Status) {
				return func(got Float, _ Status) {
					if got != FromFloat64(f, want) && (!got.IsNaN() || !math.IsNaN(want)) {
						require.Failf(t, name, "%v, %v, %v : %v: got %v, want %v", x, y, z, f, got, want)
					}
				}
			}
			check("add", a+b)(x.Add(y, NearestEven))
			check("sub", a-b)(x.Sub(y, NearestEven))
			check("mul", a*b)(x.Mul(y, NearestEven))
			check("div", a/b)(x.Div(y, NearestEven))
			check("mod", math.Mod(a, b))(x.Mod(y))
			check("sqrt", math.Sqrt(a))(x.Sqrt(NearestEven))
			check("neg", -a)(x.Neg(), OK)
			check("copysign", math.Copysign(a, b))(x.CopySign(y), OK)
			check("minimum", min(a, b))(x.Minimum(y), OK)
			check("maximum", max(a, b))(x.Maximum(y), OK)
			for mode, round := range []func(float64) float64{math.RoundToEven, math.Round, math.Trunc, math.Ceil, math.Floor} {
				check("integral", round(a))(x.RoundToIntegral(modes[mode]))
			}
			if f == F64 {
				check("fma", math.FMA(a, b, z.Float64()))(x.FMA(y, z, NearestEven))
			} else {
				wide := randomValue(r, F64)
				check("convert", wide.Float64())(wide.Convert(F32, NearestEven))
			}
			order := x.Compare(y)
			require.Equal(t, [3]bool{a < b, a == b, a > b}, [3]bool{order == Less, order == Equal, order == Greater})
			require.Equal(t, a == math.Trunc(a) && !math.IsInf(a, 0), x.IsInteger())
		}
	}
}

func TestSpecialResults(t *testing.T) {
	show := func(x Float, status Status) string { return fmt.Sprint(x, " ", status) }
	half := func(bits uint64) Float { return FromBits(F16, apint.NewUnsigned(16, bits)) }
	of, even := FromFloat64, NearestEven
	one, zero, inf, quiet, signaling := of(F16, 1), F16.Zero(false), F16.Inf(false), half(0xFE05), half(0x7C03)
	largest, smallest := F16.Largest(false), F16.Smallest(false)
	for i, c := range [][2]string{
		{show(inf.Sub(inf, even)), "0x7E00 Invalid"},
		{show(zero.Neg().Mul(inf, even)), "0x7E00 Invalid"},
		{show(zero.Div(zero, even)), "0x7E00 Invalid"},
		{show(one.Mod(zero)), "0x7E00 Invalid"},
		{show(one.Neg().Sqrt(even)), "0x7E00 Invalid"},
		{show(one.Neg().Div(zero, even)), "0xFC00 DivideByZero"},
		{show(one.Sub(quiet, even)), "0xFE05 OK"},
		{show(quiet.Mul(signaling, even)), "0xFE05 Invalid"},
		{show(signaling.Add(quiet, even)), "0x7E03 Invalid"},
		{show(zero.FMA(inf, quiet, even)), "0x7E00 Invalid"},
		{show(largest.FMA(largest, inf.Neg(), even)), "0xFC00 OK"},
		{show(one.Sub(one, TowardNegative)), "-0.000000e+00 OK"},
		{show(largest.Add(largest, even)), "0x7C00 Overflow|Inexact"},
		{show(largest.Add(largest, TowardZero)), "6.550400e+04 Inexact"},
		{show(smallest.Mul(smallest, even)), "0.000000e+00 Underflow|Inexact"},
		{show(smallest.Mul(smallest, TowardPositive)), "5.960460e-08 Underflow|Inexact"},
		{show(smallest.Mul(one, even)), "5.960460e-08 OK"},
		{show(signaling.Convert(F32, even)), "0x7FC06000 Invalid"},
		{show(quiet.Convert(F80, even)), "0xFFFFC0A0000000000000 OK"},
		{show(inf.Convert(F8E4M3FN, even)), "0x7F Inexact"},
		{show(quiet.Convert(F4E2M1FN, even)), "0.000000e+00 Invalid"},
		{show(zero.Neg().Convert(F8E5M2FNUZ, even)), "0.000000e+00 Inexact"},
		{show(one.Neg().Convert(F8E8M0FNU, even)), "0xFF Invalid"},
		{show(F8E8M0FNU.NaN().Convert(F32, even)), "0x7FC00000 OK"},
		{show(of(F16, 464).Convert(F8E4M3FN, even)), "4.480000e+02 Inexact"},
		{show(of(F16, 465).Convert(F8E4M3FN, even)), "0x7F Overflow|Inexact"},
		{show(of(F6E2M3FN, 7.5).RoundToIntegral(TowardPositive)), "7.000000e+00 Inexact"},
		{F8E4M3FNUZ.Zero(false).Neg().String(), "0.000000e+00"},
		{fmt.Sprint(quiet.MinNum(one), one.MaxNum(signaling)), "1.000000e+00 0x7E03"},
		{fmt.Sprint(signaling.MinimumNum(one), zero.Neg().MaximumNum(zero)), "1.000000e+00 0.000000e+00"},
		{fmt.Sprint(of(F32, 1.5).ConvertExact(F4E2M1FN)), "1.500000e+00 true"},
		{fmt.Sprint(of(F32, 0.1).ConvertExact(F16)), "9.997550e-02 false"},
		{fmt.Sprint(quiet.ConvertExact(F32)), "0xFFC0A000 true"},
		{fmt.Sprint(quiet.ConvertExact(BF16)), "0xFFC0 false"},
		{fmt.Sprint(of(F16, -128.5).ToInt(8, true, TowardZero)), "-128 Inexact"},
		{fmt.Sprint(of(F16, -128.5).ToInt(8, true, TowardNegative)), "-128 Invalid"},
		{fmt.Sprint(of(F16, 128).ToInt(8, true, TowardZero)), "127 Invalid"},
		{fmt.Sprint(of(F16, 255).ToInt(8, false, TowardZero)), "-1 OK"},
		{fmt.Sprint(of(F16, -0.5).ToInt(8, false, TowardZero)), "0 Inexact"},
		{fmt.Sprint(of(F16, -1).ToInt(8, false, TowardZero)), "0 Invalid"},
		{fmt.Sprint(quiet.ToInt(8, true, TowardZero)), "0 Invalid"},
		{fmt.Sprint(of(F32, -0x1p100).ToInt(101, true, even)), "-1267650600228229401496703205376 OK"},
	} {
		assert.Equal(t, c[1], c[0], "case %d", i)
	}
	assert.Panics(t, func() { one.Add(of(F32, 1), even) })
}

func TestValuesSurviveWidening(t *testing.T) {
	for _, f := range Formats() {
		for _, x := range sample(f, 1000) {
			kinds := count(x.IsNaN()) + count(x.IsInf()) + count(x.IsZero()) + count(x.IsSubnormal()) + count(x.IsNormal())
			wide, widens := x.ConvertExact(F128)
			back, narrows := wide.ConvertExact(f)
			if kinds != 1 || FromBits(f, x.Bits()) != x || !x.IsNaN() && (!widens || !narrows || back != x) {
				require.Failf(t, "value changed", "%v : %v", x, f)
			}
		}
	}
}

func BenchmarkAdd(b *testing.B) {
	for _, f := range []*Format{F16, F32, F64, F128} {
		x, y := FromFloat64(f, 0.1), FromFloat64(f, 3.7)
		b.Run(f.name, func(b *testing.B) {
			for b.Loop() {
				x.Add(y, NearestEven)
			}
		})
	}
}
