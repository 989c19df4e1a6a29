package apmath_test

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gomlir/gomlir/mlir/apfloat"
	"github.com/gomlir/gomlir/mlir/apint"
	"github.com/gomlir/gomlir/mlir/apmath"
)

func Example() {
	fmt.Println(apmath.Exp(apfloat.FromFloat64(apfloat.F64, 709.6)))
	fmt.Println(apmath.Log(apfloat.FromFloat64(apfloat.F128, 2)))
	z := apmath.Complex{Re: apfloat.FromFloat64(apfloat.F32, -4), Im: apfloat.F32.Zero(true)}
	fmt.Println(z.Sqrt())
	// Output:
	// 1.4974914744969295E+308
	// 0.693147180559945309417232121458176575
	// {0.000000e+00 -2.000000e+00}
}

var (
	inf, nan  = math.Inf(1), math.NaN()
	minusZero = math.Copysign(0, -1)
)

func f64(v float64) float { return apfloat.FromFloat64(apfloat.F64, v) }

func allFunctions() map[string]function {
	all := maps.Clone(everywhere)
	maps.Copy(all, moderately)
	return all
}

func TestKnownValues(t *testing.T) {
	type list = []float64
	for _, test := range []struct {
		name           string
		operands, want list
	}{
		{"log", list{0x1p-1074}, list{-1074 * math.Ln2}},
		{"log10", list{1e15}, list{15}},
		{"atan2", list{-1e-320, -1e10}, list{-math.Pi}},
		{"atan2", list{0, minusZero}, list{math.Pi}},
		{"sin", list{math.Pi}, list{math.Pi - 0x1.921fb54442d18p1}},
		{"tgamma", list{0.5}, list{math.SqrtPi}},
		{"lgamma", list{-inf}, list{inf}},

		// Ties go to the even neighbour.
		{"exp10", list{23}, list{1e23}},
		{"exp2", list{-1075}, list{0}},
		{"pow", list{94906267, 2}, list{94906267 * 94906267}},
		{"pow", list{208065 * 208065, 1.5}, list{208065 * 208065 * 208065}},

		{"cdiv", list{0x1p1023, 0x1p1023, 1, 1}, list{0x1p1023, 0}},
		{"cdiv", list{0x1p1023, 0x1p-1023, 0x1p677, 0x1p-677}, list{0x1p346, -0x1p-1008}},
		{"cdiv", list{1, -1, 0, 0}, list{inf, -inf}},
		{"cdiv", list{inf, nan, 1, 1}, list{inf, -inf}},
		{"cdiv", list{1, 2, nan, -inf}, list{minusZero, 0}},
		{"cexpm1", list{0x1p-600, 0x1p-290}, list{0x1p-600 - 0x1p-581, 0x1p-290}},
		{"cexpm1", list{-inf, 1}, list{-1, 0}},
		{"clog1p", list{-0x1p-81, 0x1p-40}, list{0x1p-163, 0x1p-40}},
		{"clog1p", list{-1, 0}, list{-inf, 0}},
		{"crsqrt", list{0, 0x1p-1073}, list{0x1p536, -0x1p536}},
		{"crsqrt", list{-inf, nan}, list{0, minusZero}},
		{"csign", list{math.MaxFloat64, -math.MaxFloat64}, list{1 / math.Sqrt2, -1 / math.Sqrt2}},
		{"cpow", list{1, 1, 2, 0}, list{0, 2}},
		{"cpow", list{3, 4, 3, 0}, list{-117, 44}},
		{"cpow", list{-4, minusZero, 0.5, 0}, list{0, -2}},
		{"cpow", list{0, 0, 2, 0}, list{0, 0}},
		{"cpow", list{nan, 0, 0, 0}, list{1, 0}},
		{"catan2", list{0, 0, -1, 0}, list{math.Pi, 0}},
		{"catan2", list{0, 0, -1, 1}, list{math.Pi, 0}},
		{"catan2", list{1e300, 1e300, 1e300, 1e300}, list{math.Pi / 4, 0}},
	} {
		var operands []float
		for _, v := range test.operands {
			operands = append(operands, f64(v))
		}
		for i, got := range allFunctions()[test.name].apply(operands) {
			assert.Equal(t, f64(test.want[i]).String(), got.String(), "part %d of %s%v", i, test.name, test.operands)
		}
	}
}

func TestIntegerExponents(t *testing.T) {
	huge := apint.MaxSigned(200)
	for _, test := range [][2]float{
		{apmath.Pown(f64(-1), apint.New(64, 1<<53+1)), f64(-1)},
		{apmath.Pown(f64(-2), huge), f64(-inf)},
		{apmath.Pown(f64(2), apint.New(32, -1074)), f64(0x1p-1074)},
		{apmath.Pown(f64(minusZero), apint.New(32, -3)), f64(-inf)},
		{apmath.Pown(f64(nan), apint.New(1, 0)), f64(1)},
		{apmath.Pown(f64(4), apint.New(1, -1)), f64(0.25)},
		{apmath.Rootn(f64(-0x1p-1070), apint.New(32, -5)), f64(-0x1p214)},
		{apmath.Rootn(f64(minusZero), apint.New(32, 2)), f64(0)},
		{apmath.Rootn(f64(-1), apint.New(32, 2)), apfloat.F64.NaN()},
		{apmath.Rootn(f64(1), apint.New(32, 0)), apfloat.F64.NaN()},
		{complexPair{Re: f64(0), Im: f64(1)}.Pown(apint.New(64, 1<<60+3)).Im, f64(-1)},
	} {
		assert.Equal(t, test[1].String(), test[0].String())
	}
}

func TestNaNsKeepTheirPayload(t *testing.T) {
	signaling, quiet := apfloat.FromBits(apfloat.F32, apint.New(32, 0x7F800123)), apfloat.FromBits(apfloat.F32, apint.New(32, 0x7FC00123))
	assert.Equal(t, quiet, apmath.Exp(signaling))
	assert.Equal(t, quiet.Neg(), apmath.Pow(apfloat.FromFloat64(apfloat.F32, -2), signaling.Neg()))
	assert.Equal(t, apfloat.F32.NaN(), apmath.Log(apfloat.FromFloat64(apfloat.F32, -2)))
}

// An f128 is never computed with pairs, so this holds the two kinds of number against each other, on the whole range.
func TestFormatsAgree(t *testing.T) {
	for name, f := range allFunctions() {
		rng := rand.New(rand.NewPCG(3, 4))
		for _, operands := range tuples(*samples/10, f.operands, func() float { return random(rng, apfloat.F64) }) {
			var widened []float
			for _, x := range operands {
				widened = append(widened, convert(x, apfloat.F128))
			}
			want := f.apply(widened)
			for i, got := range f.apply(operands) {
				assert.True(t, rounds(want[i], got), "part %d of %s%v is %v, not %v", i, name, operands, got, want[i])
			}
		}
	}
}
