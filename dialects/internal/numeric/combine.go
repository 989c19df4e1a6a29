package numeric

import (
	"math"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apfloat"
	"github.com/gomlir/gomlir/mlir/apint"
)

var (
	intCombiners = map[arith.RMWKind]func(x, y apint.Int) apint.Int{
		arith.RMWAddI: apint.Int.Add, arith.RMWMulI: apint.Int.Mul,
		arith.RMWAndI: apint.Int.And, arith.RMWOrI: apint.Int.Or, arith.RMWXOrI: apint.Int.Xor,
		arith.RMWMaxS: apint.Int.SMax, arith.RMWMaxU: apint.Int.UMax, arith.RMWMinS: apint.Int.SMin, arith.RMWMinU: apint.Int.UMin,
	}
	floatCombiners = map[arith.RMWKind]func(x, y apfloat.Float) apfloat.Float{
		arith.RMWAddF: Nearest(apfloat.Float.Add), arith.RMWMulF: Nearest(apfloat.Float.Mul),
		arith.RMWMaximumF: apfloat.Float.Maximum, arith.RMWMaxNumF: apfloat.Float.MaxNum,
		arith.RMWMinimumF: apfloat.Float.Minimum, arith.RMWMinNumF: apfloat.Float.MinNum,
	}
)

// A Combine makes one scalar of two, for an atomic update or a reduction.
type Combine func(x, y interp.Value) interp.Value

// Combiner returns the function of a kind, for scalars like v or its elements.
func Combiner(c *interp.Compiler, kind arith.RMWKind, v *mlir.Value) Combine {
	if apply := intCombiners[kind]; apply != nil {
		return CombineInts(c, v, apply)
	}
	if apply := floatCombiners[kind]; apply != nil {
		return CombineFloats(c, v, apply)
	}
	return func(_, y interp.Value) interp.Value { return y }
}

// CombineInts is [Combiner] for any function of integers.
func CombineInts(c *interp.Compiler, v *mlir.Value, apply func(x, y apint.Int) apint.Int) Combine {
	width := c.Width(v.Type())
	return func(x, y interp.Value) interp.Value {
		if x.IsPoison() || y.IsPoison() {
			return interp.Poison
		}
		return interp.WideInt(apply(x.WideInt(width), y.WideInt(width)))
	}
}

// CombineFloats is [Combiner] for any function of floats.
func CombineFloats(c *interp.Compiler, v *mlir.Value, apply func(x, y apfloat.Float) apfloat.Float) Combine {
	format := FormatOf(c, v)
	return func(x, y interp.Value) interp.Value {
		if x.IsPoison() || y.IsPoison() {
			return interp.Poison
		}
		return interp.Float(apply(x.Float(format), y.Float(format)))
	}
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
