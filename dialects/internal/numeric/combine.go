package numeric

import (
	"math"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/internal/neutral"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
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
		arith.RMWMaxNumF: math.Inf(-1), arith.RMWMinNumF: math.Inf(1),
	}
	if x, ok := floats[kind]; ok {
		return interp.Float(neutral.Float(FormatOf(c, v), x, kind == arith.RMWMaxNumF || kind == arith.RMWMinNumF))
	}
	width := c.Width(v.Type())
	return map[arith.RMWKind]interp.Value{
		arith.RMWMulI: interp.Bits(1), arith.RMWAndI: interp.WideInt(apint.MaxUnsigned(width)),
		arith.RMWMinU: interp.WideInt(apint.MaxUnsigned(width)),
		arith.RMWMinS: interp.WideInt(apint.MaxSigned(width)), arith.RMWMaxS: interp.WideInt(apint.MinSigned(width)),
	}[kind]
}
