package complextostandard_test

import (
	gomath "math"
	"math/cmplx"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	dialect "github.com/gomlir/gomlir/dialects/complex"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/dialects/math"
	"github.com/gomlir/gomlir/lower/complextostandard"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apfloat"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/pass/canonicalize"
)

// evaluate runs a lowered op on numbers.
func evaluate(t *testing.T, def *mlir.OpDef, operands ...complex128) complex128 {
	t.Helper()
	s := newSubject(t, strings.TrimPrefix(def.Name, "complex."), "none", apfloat.F64, complextostandard.Pass)
	first, last := operands[0], operands[len(operands)-1]
	parts := s.run(t, s.after, [4]float64{real(first), imag(first), real(last), imag(last)})
	if def == dialect.AbsDef || def == dialect.AngleDef {
		return complex(parts[0], 0)
	}
	return complex(parts[0], parts[1])
}

func assertNear(t *testing.T, want complex128, def *mlir.OpDef, operands ...complex128) {
	t.Helper()
	if got := evaluate(t, def, operands...); got != want && !(cmplx.Abs(got-want) <= 1e-13*cmplx.Abs(want) && !cmplx.IsInf(want)) {
		t.Errorf("%s%v = %v, want %v", def.Name, operands, got, want)
	}
}

var samples = []complex128{0.75 + 0.5i, -2 + 3i, -1.5 - 0.25i, 4, -4, 2i, 0.5 - 7i}

func TestUnary(t *testing.T) {
	for def, f := range map[*mlir.OpDef]func(complex128) complex128{
		dialect.ExpDef: cmplx.Exp, dialect.LogDef: cmplx.Log, dialect.SqrtDef: cmplx.Sqrt, dialect.ConjDef: cmplx.Conj,
		dialect.SinDef: cmplx.Sin, dialect.CosDef: cmplx.Cos, dialect.TanDef: cmplx.Tan, dialect.TanhDef: cmplx.Tanh,
		dialect.NegDef:   func(z complex128) complex128 { return -z },
		dialect.Expm1Def: func(z complex128) complex128 { return cmplx.Exp(z) - 1 },
		dialect.RsqrtDef: func(z complex128) complex128 { return 1 / cmplx.Sqrt(z) },
		dialect.SignDef:  func(z complex128) complex128 { return cmplx.Rect(1, cmplx.Phase(z)) },
		dialect.AbsDef:   func(z complex128) complex128 { return cmplx.Rect(cmplx.Abs(z), 0) },
	} {
		for _, z := range samples {
			assertNear(t, f(z), def, z)
		}
	}
	assertNear(t, cmplx.Log(1.75+0.5i), dialect.Log1pDef, 0.75+0.5i)
	assertNear(t, cmplx.Log(0.5+3i), dialect.Log1pDef, -0.5+3i)
	assertNear(t, gomath.Pi/2, dialect.AngleDef, 2i)
}

func TestBinary(t *testing.T) {
	for i, x := range samples {
		y := samples[(i+2)%len(samples)]
		assertNear(t, x+y, dialect.AddDef, x, y)
		assertNear(t, x-y, dialect.SubDef, x, y)
		assertNear(t, x*y, dialect.MulDef, x, y)
		assertNear(t, x/y, dialect.DivDef, x, y)
		assertNear(t, cmplx.Pow(x, y), dialect.PowDef, x, y)
	}
	assertNear(t, cmplx.Atan(0.75+0.5i), dialect.Atan2Def, 0.75+0.5i, 1)
}

func TestExtremes(t *testing.T) {
	inf := gomath.Inf(1)
	assertNear(t, 5e300, dialect.AbsDef, 3e300+4e300i)
	assertNear(t, 0, dialect.AbsDef, 0)
	assertNear(t, 0, dialect.SignDef, 0)
	assertNear(t, 0, dialect.SqrtDef, 0)
	assertNear(t, 2e150+1e150i, dialect.SqrtDef, 3e300+4e300i)
	assertNear(t, 1i, dialect.DivDef, -1e300+1e300i, 1e300+1e300i)
	assertNear(t, complex(inf, inf), dialect.DivDef, 1+1i, 0)
	assertNear(t, 0, dialect.DivDef, 1+1i, complex(inf, inf))
	assertNear(t, complex(inf, 0), dialect.ExpDef, 2000)
	assertNear(t, 1e-20+2e-20i, dialect.Expm1Def, 1e-20+2e-20i)
	assertNear(t, 1e-20+2e-20i, dialect.Log1pDef, 1e-20+2e-20i)
	assertNear(t, -1, dialect.TanhDef, -900+1i)
	assertNear(t, 1, dialect.PowDef, 0, 0)
	assertNear(t, 1.3456077332491151e154+5.573689727459013e153i, dialect.SqrtDef, 1.5e308+1.5e308i)
	require.False(t, gomath.Signbit(imag(evaluate(t, dialect.ExpDef, complex(gomath.Copysign(gomath.NaN(), -1), 0)))))
	assertNear(t, 0, dialect.PowDef, 0, 2)
}

func TestBitcast(t *testing.T) {
	module, err := asm.Parse(mlir.NewContext(dialect.Dialect, math.Dialect, funcs.Dialect), "casts", `func.func @f() -> (i32, f16) {
		%z = complex.constant [1.0 : f16, 2.0 : f16] : complex<f16>
		%packed = complex.bitcast %z : complex<f16> to i32
		%bits = arith.constant 0x42003C00 : i32
		%unpacked = complex.bitcast %bits : i32 to complex<f16>
		%im = complex.im %unpacked : complex<f16>
		return %packed, %im : i32, f16
	}`)
	require.NoError(t, err)
	require.NoError(t, pass.Apply(module, complextostandard.Pass, canonicalize.Pass))
	results := module.Region(0).Entry().First().Region(0).Entry().Last().Operands()
	require.True(t, mlir.IsInt(results[0], 0x40003C00) && mlir.IsFloat(results[1], 3), module)
}
