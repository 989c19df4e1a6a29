package autodiff_test

import (
	"fmt"
	"math"
	"math/cmplx"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/autodiff/gradcheck"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/tool/standard"
)

// onComplex returns a function of the parts of %z, with %w as a constant, that returns the real part of what the ops leave in %r.
func onComplex(typ, ops string) string {
	return fmt.Sprintf(`!c = complex<%[1]s>
		func.func @f(%%x: %[1]s, %%y: %[1]s) -> %[1]s {
		  %%z = complex.create %%x, %%y : !c
		  %%w = complex.constant [1.25 : %[1]s, -0.5 : %[1]s] : !c
		  %%n = arith.constant -3 : i32
		  %[2]s
		  %%re = complex.re %%r : !c
		  return %%re : %[1]s
		}`, typ, ops)
}

func TestComplexRulesInEachMode(t *testing.T) {
	t.Parallel()
	ctx := mlir.NewContext(standard.Plugins())
	const turned = "\n%r = complex.mul %s, %w : !c"
	for _, group := range [][]string{
		spelled("%s = complex.NAME %z : !c"+turned, "exp expm1 log log1p sqrt rsqrt sin cos tan tanh sign"),
		spelled("%s = complex.NAME %z, %w : !c"+turned, "div pow atan2"),
		spelled("%s = complex.NAME %w, %z : !c"+turned, "div pow atan2"),
		spelled("%s = complex.NAME %z : !c\n%r = complex.create %s, %s : !c", "abs angle"),
		{"%s = complex.powi %z, %n : !c, i32" + turned},
	} {
		for _, ops := range group {
			for i, v := range scalarVariants {
				fn := functionIn(t, ctx, onComplex("f64", ops), "f", nil)
				assert.NoError(t, v.check(fn, []any{0.7 - float64(i), 1.3 - 0.8*float64(i)}), "%s, %s", ops, v.name)
			}
		}
	}
}

// The derivatives in f32 are held against closed forms in float64, where no step overflows.
func TestFormulasKeepInRange(t *testing.T) {
	t.Parallel()
	ctx := mlir.NewContext(standard.Plugins())
	const w = 1.25 - 0.5i
	square := func(z complex128) complex128 { return z * z }
	lifted := func(op string) string { return "%s = " + op + "\n%r = complex.create %s, %s : !c" }
	// Each form has the derivative by x as its real part, and that by y, negated, as its imaginary part.
	for ops, form := range map[string]func(z complex128) complex128{
		"%r = complex.div %w, %z : !c":    func(z complex128) complex128 { return -w / z / z },
		"%r = complex.log %z : !c":        func(z complex128) complex128 { return 1 / z },
		"%r = complex.sqrt %z : !c":       func(z complex128) complex128 { return 0.5 / cmplx.Sqrt(z) },
		"%r = complex.rsqrt %z : !c":      func(z complex128) complex128 { return -0.5 / cmplx.Sqrt(z) / z },
		"%r = complex.tanh %z : !c":       func(z complex128) complex128 { return square(1 / cmplx.Cosh(z)) },
		"%r = complex.tan %z : !c":        func(z complex128) complex128 { return square(1 / cmplx.Cos(z)) },
		"%r = complex.atan2 %z, %w : !c":  func(z complex128) complex128 { return w / (z*z + w*w) },
		lifted("complex.abs %z : !c"):     func(z complex128) complex128 { return cmplx.Conj(z) / complex(cmplx.Abs(z), 0) },
		lifted("complex.angle %z : !c"):   func(z complex128) complex128 { return -1i / z },
		lifted("math.atan2 %y, %x : f32"): func(z complex128) complex128 { return -1i / z },
		lifted("math.atan %x : f32"):      func(z complex128) complex128 { return complex(1/(1+real(z)*real(z)), 0) },
		lifted("math.asinh %x : f32"):     func(z complex128) complex128 { return complex(1/math.Hypot(1, real(z)), 0) },
		lifted("math.acosh %x : f32"):     func(z complex128) complex128 { return complex(1/math.Sqrt(real(z)*real(z)-1), 0) },
		lifted("math.tanh %x : f32"):      func(z complex128) complex128 { return complex(math.Pow(math.Cosh(real(z)), -2), 0) },
		lifted("math.log10 %x : f32"):     func(z complex128) complex128 { return complex(math.Log10E/real(z), 0) },
		lifted("arith.divf %y, %x : f32"): func(z complex128) complex128 { return complex(-imag(z)/real(z)/real(z), -1/real(z)) },
	} {
		fn, tried := functionIn(t, ctx, onComplex("f32", ops), "f", nil), 0
		for _, z := range []complex64{3e-25 + 4e-25i, 3e20 - 4e20i, 3e38 + 2e38i, 12 + 20i, 35 - 9i, 2e-38 + 1e-10i, 1e19 + 1e-19i} {
			want := form(complex128(z))
			if !(cmplx.Abs(want) < math.MaxFloat32) {
				continue
			}
			result, err := gradcheck.Config{}.Gradient(fn, float64(real(z)), float64(imag(z)))
			require.NoError(t, err)
			got := complex(result.Gradient[0].Float(), -result.Gradient[1].Float())
			assert.LessOrEqual(t, cmplx.Abs(got-want), 1e-5*cmplx.Abs(want)+1e-44, "%s at %v: got %v, want %v", ops, z, got, want)
			tried++
		}
		assert.GreaterOrEqual(t, tried, 4, ops)
	}
}
