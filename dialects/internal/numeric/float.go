package numeric

import (
	"math"
	"slices"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apfloat"
	"github.com/gomlir/gomlir/mlir/apint"
	"github.com/gomlir/gomlir/mlir/apmath"
)

// FormatOf returns the format of a float, or of the elements of a vector or tensor.
func FormatOf(c *interp.Compiler, v *mlir.Value) *apfloat.Format {
	t, ok := mlir.ElemType(v.Type()).(*mlir.FloatType)
	if !ok {
		c.Failf(interp.Unsupported, "works on %s, which is not a float to the interpreter", v.Type())
	}
	return t.Format()
}

// Rounded drops the status of a result.
func Rounded(x apfloat.Float, _ apfloat.Status) apfloat.Float { return x }

// Forbidden returns the test for the floats that op's fast-math flags turn into poison, or nil if there are none.
func Forbidden(op *mlir.Op) func(apfloat.Float) bool {
	nan, inf := hasFlag(op, "nnan", "fastmath", "fastmathFlags"), hasFlag(op, "ninf", "fastmath", "fastmathFlags")
	if !nan && !inf {
		return nil
	}
	return func(x apfloat.Float) bool { return nan && x.IsNaN() || inf && x.IsInf() }
}

// OnFloats returns the semantics of a function of all operands, which are floats. The result may be of any type.
func OnFloats(apply func(x []apfloat.Float) interp.Value) Semantics {
	return func(c *interp.Compiler, op *mlir.Op) interp.Step {
		formats, floats := make([]*apfloat.Format, len(op.Operands())), make([]apfloat.Float, len(op.Operands()))
		for i, v := range op.Operands() {
			formats[i] = FormatOf(c, v)
		}
		result, _ := mlir.ElemType(op.Result(0).Type()).(*mlir.FloatType)
		isForbidden := Forbidden(op)
		return c.Elementwise(op, func(f *interp.Frame, args []interp.Value) interp.Value {
			f.Poll()
			for i, arg := range args {
				floats[i] = arg.Float(formats[i])
			}
			if AnyPoison(args) || isForbidden != nil && slices.ContainsFunc(floats, isForbidden) {
				return interp.Poison
			}
			z := apply(floats)
			if isForbidden != nil && result != nil && isForbidden(z.Float(result.Format())) {
				return interp.Poison
			}
			return z
		})
	}
}

// Float1 returns the semantics of a function of a float.
func Float1(apply func(x apfloat.Float) apfloat.Float) Semantics {
	return OnFloats(func(x []apfloat.Float) interp.Value { return interp.Float(apply(x[0])) })
}

// Float2 returns the semantics of a function of two floats.
func Float2(apply func(x, y apfloat.Float) apfloat.Float) Semantics {
	return OnFloats(func(x []apfloat.Float) interp.Value { return interp.Float(apply(x[0], x[1])) })
}

// Nearest returns an operation that rounds to the nearest float.
func Nearest(
	apply func(x, y apfloat.Float, mode apfloat.RoundingMode) (apfloat.Float, apfloat.Status),
) func(x, y apfloat.Float) apfloat.Float {
	return func(x, y apfloat.Float) apfloat.Float { return Rounded(apply(x, y, apfloat.NearestEven)) }
}

// native uses the machine's arithmetic for f32 and f64, unless the result is a NaN, on which machines disagree.
// A float64 has enough bits for an f32 result to round as if only once.
func native(exact func(x, y apfloat.Float) apfloat.Float, quick func(x, y float64) float64) Semantics {
	return func(c *interp.Compiler, op *mlir.Op) interp.Step {
		format := FormatOf(c, op.Result(0))
		slow := func(x, y interp.Value) interp.Value { return interp.Float(exact(x.Float(format), y.Float(format))) }
		switch plain := Forbidden(op) == nil; {
		case plain && format == apfloat.F64:
			return c.Binary(op, func(x, y interp.Value) interp.Value {
				if z := quick(x.Float64(), y.Float64()); !math.IsNaN(z) {
					return interp.Float64(z)
				}
				return slow(x, y)
			})
		case plain && format == apfloat.F32:
			return c.Binary(op, func(x, y interp.Value) interp.Value {
				if z := quick(float64(x.Float32()), float64(y.Float32())); !math.IsNaN(z) {
					return interp.Float32(float32(z))
				}
				return slow(x, y)
			})
		}
		return Float2(exact)(c, op)
	}
}

// The operations that IEEE 754 defines exactly.
var (
	FAdd = native(Nearest(apfloat.Float.Add), func(x, y float64) float64 { return x + y })
	FSub = native(Nearest(apfloat.Float.Sub), func(x, y float64) float64 { return x - y })
	FMul = native(Nearest(apfloat.Float.Mul), func(x, y float64) float64 { return x * y })
	FDiv = native(Nearest(apfloat.Float.Div), func(x, y float64) float64 { return x / y })
	FRem = Float2(func(x, y apfloat.Float) apfloat.Float { return Rounded(x.Mod(y)) })
	Sqrt = Float1(func(x apfloat.Float) apfloat.Float { return Rounded(x.Sqrt(apfloat.NearestEven)) })
	FMA  = OnFloats(func(x []apfloat.Float) interp.Value {
		return interp.Float(Rounded(x[0].FMA(x[1], x[2], apfloat.NearestEven)))
	})
)

// Round returns the semantics of rounding a float to a whole one.
func Round(mode apfloat.RoundingMode) Semantics {
	return Float1(func(x apfloat.Float) apfloat.Float { return Rounded(x.RoundToIntegral(mode)) })
}

// FCompare compares floats by a predicate that is numbered as arith's are.
func FCompare(c *interp.Compiler, op *mlir.Op) interp.Step {
	predicate := arith.FloatPredicate(mlir.EnumValue(op.PropAt(0)))
	return OnFloats(func(x []apfloat.Float) interp.Value { return interp.Bool(predicate.Holds(x[0], x[1])) })(c, op)
}

// FloatAndInt returns the semantics of a function of a float and a signed integer.
func FloatAndInt(apply func(x apfloat.Float, n apint.Int) apfloat.Float) Semantics {
	return func(c *interp.Compiler, op *mlir.Op) interp.Step {
		format, width, isForbidden := FormatOf(c, op.Operand(0)), c.Width(op.Operand(1).Type()), Forbidden(op)
		return c.Elementwise(op, func(f *interp.Frame, args []interp.Value) interp.Value {
			f.Poll()
			x := args[0].Float(format)
			y := apply(x, args[1].WideInt(width))
			if AnyPoison(args) || isForbidden != nil && (isForbidden(x) || isForbidden(y)) {
				return interp.Poison
			}
			return interp.Float(y)
		})
	}
}

// PowI raises a float to an integer power.
var PowI = FloatAndInt(apmath.Pown)
