package numeric

import (
	"math"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apfloat"
	"github.com/gomlir/gomlir/mlir/apint"
)

// A Combine makes one scalar of two, for an atomic update or a reduction.
type Combine func(x, y interp.Value) interp.Value

// Combiner returns the function of a kind, for scalars like v or its elements.
func Combiner(c *interp.Compiler, kind arith.RMWKind, v *mlir.Value) Combine {
	if kind != arith.RMWAssign {
		return c.Combine(kind.Code(), v.Type())
	}
	return func(_, y interp.Value) interp.Value { return y }
}

// Identity returns what a reduction of a kind starts from, for scalars like v.
func Identity(c *interp.Compiler, kind arith.RMWKind, v *mlir.Value) interp.Value {
	floats := map[arith.RMWKind]float64{
		arith.RMWAddF: 0, arith.RMWMulF: 1, arith.RMWMaximumF: math.Inf(-1), arith.RMWMinimumF: math.Inf(1),
		arith.RMWMaxNumF: math.NaN(), arith.RMWMinNumF: math.NaN(),
	}
	if x, ok := floats[kind]; ok {
		return interp.Float(apfloat.FromFloat64(FormatOf(c, v), x))
	}
	width := c.Width(v.Type())
	return map[arith.RMWKind]interp.Value{
		arith.RMWMulI: interp.Bits(1), arith.RMWAndI: interp.WideInt(apint.MaxUnsigned(width)),
		arith.RMWMinU: interp.WideInt(apint.MaxUnsigned(width)),
		arith.RMWMinS: interp.WideInt(apint.MaxSigned(width)), arith.RMWMaxS: interp.WideInt(apint.MinSigned(width)),
	}[kind]
}
