package apmath_test

import (
	"bytes"
	"flag"
	"fmt"
	"maps"
	"math"
	"math/big"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/internal/test/oracle"
	"github.com/gomlir/gomlir/mlir/apfloat"
	"github.com/gomlir/gomlir/mlir/apint"
	"github.com/gomlir/gomlir/mlir/apmath"
)

var samples = flag.Int("samples", 400, "how many random operands each function gets in f64")

type (
	float       = apfloat.Float
	complexPair = apmath.Complex
)

// A function takes the parts of its operands, and gives those of its result.
type function struct {
	operands int
	apply    func(x []float) []float
}

func real1(f func(float) float) function {
	return function{1, func(x []float) []float { return []float{f(x[0])} }}
}

func real2(f func(x, y float) float) function {
	return function{2, func(x []float) []float { return []float{f(x[0], x[1])} }}
}

func complex1(f func(complexPair) complexPair) function {
	return function{2, func(x []float) []float {
		z := f(complexPair{Re: x[0], Im: x[1]})
		return []float{z.Re, z.Im}
	}}
}

func complex2(f func(z, w complexPair) complexPair) function {
	return function{4, func(x []float) []float {
		z := f(complexPair{Re: x[0], Im: x[1]}, complexPair{Re: x[2], Im: x[3]})
		return []float{z.Re, z.Im}
	}}
}

// everywhere holds the functions that the reference gets right on all operands.
var everywhere = map[string]function{
	"exp": real1(apmath.Exp), "exp2": real1(apmath.Exp2), "exp10": real1(apmath.Exp10), "expm1": real1(apmath.Expm1),
	"log": real1(apmath.Log), "log2": real1(apmath.Log2), "log10": real1(apmath.Log10), "log1p": real1(apmath.Log1p),
	"sin": real1(apmath.Sin), "cos": real1(apmath.Cos), "tan": real1(apmath.Tan),
	"asin": real1(apmath.Asin), "acos": real1(apmath.Acos), "atan": real1(apmath.Atan), "atan2": real2(apmath.Atan2),
	"sinpi": real1(apmath.SinPi), "cospi": real1(apmath.CosPi), "tanpi": real1(apmath.TanPi),
	"asinpi": real1(apmath.AsinPi), "acospi": real1(apmath.AcosPi), "atanpi": real1(apmath.AtanPi), "atan2pi": real2(apmath.Atan2Pi),
	"sinh": real1(apmath.Sinh), "cosh": real1(apmath.Cosh), "tanh": real1(apmath.Tanh),
	"asinh": real1(apmath.Asinh), "acosh": real1(apmath.Acosh), "atanh": real1(apmath.Atanh),
	"cbrt": real1(apmath.Cbrt), "rsqrt": real1(apmath.Rsqrt),
	"pow": real2(apmath.Pow), "powr": real2(apmath.Powr), "hypot": real2(apmath.Hypot),
	"erf": real1(apmath.Erf), "erfc": real1(apmath.Erfc), "tgamma": real1(apmath.Gamma), "lgamma": real1(apmath.Lgamma),
	"j0": real1(apmath.J0), "j1": real1(apmath.J1), "y0": real1(apmath.Y0), "y1": real1(apmath.Y1),

	"cexp": complex1(complexPair.Exp), "clog": complex1(complexPair.Log), "csqrt": complex1(complexPair.Sqrt),
	"csin": complex1(complexPair.Sin), "ccos": complex1(complexPair.Cos), "ctan": complex1(complexPair.Tan),
	"csinh": complex1(complexPair.Sinh), "ccosh": complex1(complexPair.Cosh), "ctanh": complex1(complexPair.Tanh),
	"casin": complex1(complexPair.Asin), "cacos": complex1(complexPair.Acos), "catan": complex1(complexPair.Atan),
	"casinh": complex1(complexPair.Asinh), "cacosh": complex1(complexPair.Acosh), "catanh": complex1(complexPair.Atanh),
}

// moderately holds those for which it has only a plain formula, which serves for operands near 1.
var moderately = map[string]function{
	"cexpm1": complex1(complexPair.Expm1), "clog1p": complex1(complexPair.Log1p), "crsqrt": complex1(complexPair.Rsqrt),
	"csign": complex1(complexPair.Sign), "cdiv": complex2(complexPair.Div), "cpow": complex2(complexPair.Pow),
	"catan2": complex2(complexPair.Atan2),
}

// A reference is the path of a program that computes with glibc's functions of 128 bits.
type reference string

func newReference(t *testing.T) reference {
	oracle.Path(t, "clang")
	if runtime.GOOS != "linux" || runtime.GOARCH != "amd64" {
		t.Skip("the reference needs glibc's functions for the __float128 of x86-64")
	}
	program := filepath.Join(t.TempDir(), "reference")
	oracle.Run(t, "clang", "", "-w", "-fno-builtin", "testdata/reference.c", "-lm", "-o", program)
	return reference(program)
}

func convert(x float, to *apfloat.Format) float {
	y, _ := x.Convert(to, apfloat.NearestEven)
	return y
}

// check compares a function with the reference on each list of operands.
func (r reference) check(t *testing.T, name string, f function, calls [][]float) {
	var input []byte
	for _, operands := range calls {
		record := make([]byte, 5*16)
		copy(record, name)
		for i, x := range operands {
			field := record[16*(i+1):][:16]
			slices.Reverse(convert(x, apfloat.F128).Bits().Big(false).FillBytes(field))
		}
		input = append(input, record...)
	}
	command := exec.CommandContext(t.Context(), string(r))
	command.Stdin = bytes.NewReader(input)
	output, err := command.Output()
	require.NoError(t, err)
	require.Len(t, output, 32*len(calls))

	var faults []string
	for i, operands := range calls {
		for part, got := range f.apply(operands) {
			field := output[32*i+16*part:][:16]
			slices.Reverse(field)
			want := apfloat.FromBits(apfloat.F128, apint.FromBig(128, new(big.Int).SetBytes(field)))
			if !rounds(want, got) && (!signIsFree(name, operands) || !rounds(want.Neg(), got)) {
				faults = append(faults, fmt.Sprintf("%s%v in %s: part %d is %v, not %v", name, operands, got.Format(), part, got, want))
			}
		}
	}
	if len(faults) > 0 {
		t.Errorf("%d faults:\n%s", len(faults), strings.Join(faults[:min(len(faults), 8)], "\n"))
	}
}

// rounds reports whether got is what becomes of want, or of a number within the reference's error of it.
func rounds(want, got float) bool {
	if want.IsNaN() {
		return got.IsNaN() || got == got.Format().NaN()
	}
	if want.IsInf() || want.IsZero() && got.Format() != apfloat.F128 {
		return got == convert(want, got.Format())
	}
	margin, _ := want.Abs().Scale(-96, apfloat.NearestEven)
	margin = margin.Maximum(apfloat.FromBits(apfloat.F128, apint.New(128, 4)))
	low, _ := want.Sub(margin, apfloat.NearestEven)
	high, _ := want.Add(margin, apfloat.NearestEven)
	low, high = convert(low, got.Format()), convert(high, got.Format())
	return got == low || got == high || got.Compare(low) == apfloat.Greater && got.Compare(high) == apfloat.Less
}

// signIsFree reports whether C leaves the sign of a zero or infinite part open, as it does when the other part is unknown.
func signIsFree(name string, operands []float) bool {
	if !strings.HasPrefix(name, "c") || len(operands) < 2 {
		return name == "j1" && operands[0].IsInf()
	}
	x, y := operands[0], operands[1]
	if name == "csin" || name == "ccos" || name == "ctan" {
		x, y = y, x
	}
	periodic := slices.Contains([]string{"cexp", "csin", "ccos", "ctan", "csinh", "ccosh", "ctanh"}, name)
	return x.IsNaN() || y.IsNaN() || periodic && y.IsInf()
}

// landmarks returns the values at which functions have special cases, overflow, underflow or exact results.
func landmarks(f *apfloat.Format) []float {
	list := []float{f.NaN(), f.Largest(false), f.Smallest(false), f.SmallestNormal(false)}
	for _, v := range []float64{0, 0.25, 0.5, 1, 1.5, 2, 3, 23, 1000, math.Pi / 2, 709.7, 710.4, 745, 1075, 0x1p52 + 1, math.Inf(1)} {
		list = append(list, apfloat.FromFloat64(f, v))
	}
	for _, x := range list[1:] {
		list = append(list, x.Neg())
	}
	return list
}

// random returns a float with a random significand: of any size, of an everyday size, or very near a small whole number.
func random(rng *rand.Rand, f *apfloat.Format) float {
	switch rng.IntN(6) {
	case 0:
		return scattered(rng, f, f.MinExponent()-f.Precision(), f.MaxExponent())
	case 1:
		return scattered(rng, f, -70, 70)
	case 2:
		x, _ := scattered(rng, f, -f.Precision(), -1).Add(apfloat.FromFloat64(f, float64(rng.IntN(6)-3)), apfloat.NearestEven)
		return x
	case 3:
		return scattered(rng, f, 3, 11)
	}
	return scattered(rng, f, -3, 3)
}

// scattered returns a float whose exponent is at least low and below high.
func scattered(rng *rand.Rand, f *apfloat.Format, low, high int) float {
	v := new(big.Float).SetPrec(128).SetUint64(rng.Uint64() | 1<<63)
	v.Add(v, big.NewFloat(rng.Float64()))
	x, _ := apfloat.FromBig(f, v.SetMantExp(v, low+rng.IntN(high-low)-63), apfloat.TowardZero)
	if rng.IntN(2) == 0 {
		return x.Neg()
	}
	return x
}

func tuples(count, size int, next func() float) [][]float {
	calls := make([][]float, count)
	for i := range calls {
		for range size {
			calls[i] = append(calls[i], next())
		}
	}
	return calls
}

// grid returns all lists of so many of the values.
func grid(values []float, size int) (calls [][]float) {
	if size == 0 {
		return [][]float{nil}
	}
	for _, rest := range grid(values, size-1) {
		for _, x := range values {
			calls = append(calls, append([]float{x}, rest...))
		}
	}
	return calls
}

func TestAgainstTheCLibrary(t *testing.T) {
	r := newReference(t)
	for _, name := range slices.Sorted(maps.Keys(everywhere)) {
		f, rng := everywhere[name], rand.New(rand.NewPCG(1, 2))
		calls := grid(landmarks(apfloat.F64), f.operands)
		for _, use := range []struct {
			format *apfloat.Format
			share  int
		}{{apfloat.F64, 1}, {apfloat.F32, 2}, {apfloat.F16, 4}, {apfloat.BF16, 4}, {apfloat.F80, 20}, {apfloat.F128, 40}} {
			calls = append(calls, tuples(*samples/use.share, f.operands, func() float { return random(rng, use.format) })...)
		}
		for _, format := range apfloat.Formats() {
			if format.Width() <= 8 && f.operands == 1 {
				for bits := range int64(1) << format.Width() {
					calls = append(calls, []float{apfloat.FromBits(format, apint.New(8, bits))})
				}
			}
		}
		t.Run(name, func(t *testing.T) { r.check(t, name, f, calls) })
	}
	for _, name := range slices.Sorted(maps.Keys(moderately)) {
		f, rng := moderately[name], rand.New(rand.NewPCG(1, 2))
		calls := tuples(*samples, f.operands, func() float { return scattered(rng, apfloat.F64, -4, 3) })
		t.Run(name, func(t *testing.T) { r.check(t, name, f, calls) })
	}
}
