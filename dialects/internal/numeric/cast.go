package numeric

import (
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apfloat"
	"github.com/gomlir/gomlir/mlir/apint"
)

func resultWidth(c *interp.Compiler, op *mlir.Op) int { return c.Width(op.Result(0).Type()) }

// SExt widens an integer with its sign, or cuts it.
func SExt(c *interp.Compiler, op *mlir.Op) interp.Step {
	from, to := widthOf(c, op), resultWidth(c, op)
	if from > 64 || to > 64 {
		return Int1(func(x apint.Int) apint.Int { return x.SExt(to) })(c, op)
	}
	return c.Unary(op, func(x interp.Value) interp.Value { return interp.Int(to, x.Int(from)) })
}

// ZExt widens an integer or the address in a pointer with zeros, or cuts it.
func ZExt(c *interp.Compiler, op *mlir.Op) interp.Step {
	from, to, nonNegative := widthOf(c, op), resultWidth(c, op), op.Prop("nonNeg") != nil
	nsw, nuw := overflowFlags(op)
	m := mask(to)
	if from <= 64 && !nsw && !nuw && !nonNegative {
		return c.Unary(op, func(x interp.Value) interp.Value { return interp.Bits(x.Bits() & m) })
	}
	return c.Unary(op, func(v interp.Value) interp.Value {
		x := v.WideInt(from)
		if nonNegative && x.IsNegative() || nsw && x.SignedBitLen() > to || nuw && x.BitLen() > to {
			return interp.Poison
		}
		return interp.WideInt(x.ZExt(to))
	})
}

// IntToFloat returns the semantics of rounding an integer to a float.
func IntToFloat(signed bool) Semantics {
	return func(c *interp.Compiler, op *mlir.Op) interp.Step {
		width, format, nonNegative := widthOf(c, op), FormatOf(c, op.Result(0)), op.Prop("nonNeg") != nil
		return c.Unary(op, func(v interp.Value) interp.Value {
			if nonNegative && v.WideInt(width).IsNegative() {
				return interp.Poison
			}
			x, _ := apfloat.FromInt(format, v.WideInt(width), signed, apfloat.NearestEven)
			return interp.Float(x)
		})
	}
}

// FloatToInt returns the semantics of rounding a float to an integer, which is poison if that does not fit.
func FloatToInt(signed bool, mode apfloat.RoundingMode) Semantics {
	return func(c *interp.Compiler, op *mlir.Op) interp.Step {
		format, width := FormatOf(c, op.Operand(0)), resultWidth(c, op)
		return c.Unary(op, func(x interp.Value) interp.Value {
			n, status := x.Float(format).ToInt(width, signed, mode)
			if status&apfloat.Invalid != 0 {
				return interp.Poison
			}
			return interp.WideInt(n)
		})
	}
}

// ConvertFloat returns the semantics of converting a float to another format.
func ConvertFloat(mode apfloat.RoundingMode) Semantics {
	return func(c *interp.Compiler, op *mlir.Op) interp.Step {
		to := FormatOf(c, op.Result(0))
		return Float1(func(x apfloat.Float) apfloat.Float { return Rounded(x.Convert(to, mode)) })(c, op)
	}
}

// Reinterpret reads the bytes of its operand as its result's type.
func Reinterpret(c *interp.Compiler, op *mlir.Op) interp.Step {
	source, result, from, to := c.Slot(op.Operand(0)), c.Slot(op.Result(0)), c.Codec(op.Operand(0).Type()), c.Codec(op.Result(0).Type())
	return func(f *interp.Frame) { f.Set(result, from.Reinterpret(f, f.Get(source), to)) }
}
