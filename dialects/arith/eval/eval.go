// Package eval gives the arith dialect its semantics for package interp.
package eval

import (
	"math"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/internal/numeric"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apfloat"
	"github.com/gomlir/gomlir/mlir/apint"
)

// Plugin attaches the semantics.
var Plugin mlir.Plugin = &mlir.Extension{Dialect: arith.Dialect, Attach: attach}

func attach(r *mlir.Registry) {
	numeric.Table{
		arith.AddIDef: numeric.Add, arith.SubIDef: numeric.Sub, arith.MulIDef: numeric.Mul,
		arith.AndIDef: numeric.And, arith.OrIDef: numeric.Or, arith.XOrIDef: numeric.Xor,
		arith.ShLIDef: numeric.Shl, arith.ShRSIDef: numeric.AShr, arith.ShRUIDef: numeric.LShr,
		arith.AddFDef: numeric.FAdd, arith.SubFDef: numeric.FSub, arith.MulFDef: numeric.FMul,
		arith.DivFDef: numeric.FDiv, arith.RemFDef: numeric.FRem,
		arith.CmpIDef: numeric.Compare, arith.CmpFDef: numeric.FCompare, arith.SelectDef: numeric.Select,
		arith.ExtSIDef: numeric.SExt, arith.ExtUIDef: numeric.ZExt, arith.TruncIDef: numeric.ZExt,

		arith.DivSIDef:      numeric.Division(apint.Int.SDiv, true),
		arith.DivUIDef:      numeric.Division(apint.Int.UDiv, false),
		arith.CeilDivSIDef:  numeric.Division(apint.Int.SCeilDiv, true),
		arith.CeilDivUIDef:  numeric.Division(apint.Int.UCeilDiv, false),
		arith.FloorDivSIDef: numeric.Division(apint.Int.SFloorDiv, true),
		arith.RemSIDef:      numeric.Division(apint.Int.SRem, false),
		arith.RemUIDef:      numeric.Division(apint.Int.URem, false),
		arith.MaxSIDef:      numeric.Int2(apint.Int.SMax),
		arith.MaxUIDef:      numeric.Int2(apint.Int.UMax),
		arith.MinSIDef:      numeric.Int2(apint.Int.SMin),
		arith.MinUIDef:      numeric.Int2(apint.Int.UMin),

		arith.AddUIExtendedDef: extended(apint.Int.Add, func(x, y apint.Int) apint.Int { return apint.FromBool(x.Add(y).UCmp(x) < 0) }),
		arith.MulSIExtendedDef: extended(apint.Int.Mul, apint.Int.SMulHigh),
		arith.MulUIExtendedDef: extended(apint.Int.Mul, apint.Int.UMulHigh),

		arith.NegFDef:     numeric.Float1(apfloat.Float.Neg),
		arith.MaximumFDef: numeric.Float2(apfloat.Float.Maximum),
		arith.MinimumFDef: numeric.Float2(apfloat.Float.Minimum),
		arith.MaxNumFDef:  numeric.Float2(apfloat.Float.MaxNum),
		arith.MinNumFDef:  numeric.Float2(apfloat.Float.MinNum),

		arith.IndexCastDef:     onValues(numeric.SExt),
		arith.IndexCastUIDef:   onValues(numeric.ZExt),
		arith.BitcastDef:       numeric.Same,
		arith.SIToFPDef:        numeric.IntToFloat(true),
		arith.UIToFPDef:        numeric.IntToFloat(false),
		arith.FPToSIDef:        numeric.FloatToInt(true, apfloat.TowardZero),
		arith.FPToUIDef:        numeric.FloatToInt(false, apfloat.TowardZero),
		arith.ExtFDef:          convertFloat,
		arith.TruncFDef:        convertFloat,
		arith.ScalingExtFDef:   scaling(1),
		arith.ScalingTruncFDef: scaling(-1),
	}.Define(r)
}

func extended(first, second func(x, y apint.Int) apint.Int) numeric.Semantics {
	return func(c *interp.Compiler, op *mlir.Op) interp.Step {
		width := c.Width(op.Operand(0).Type())
		half := func(i int, apply func(x, y apint.Int) apint.Int) interp.Step {
			return c.Lanes(op.Result(i), op.Operands(), func(_ *interp.Frame, args []interp.Value) interp.Value {
				if numeric.AnyPoison(args) {
					return interp.Poison
				}
				return interp.WideInt(apply(args[0].WideInt(width), args[1].WideInt(width)))
			})
		}
		low, high := half(0, first), half(1, second)
		return func(f *interp.Frame) {
			low(f)
			high(f)
		}
	}
}

// onValues refuses a cast of a memref, whose elements would have to change their size in place.
func onValues(cast numeric.Semantics) numeric.Semantics {
	return func(c *interp.Compiler, op *mlir.Op) interp.Step {
		if mlir.AnyMemRef.Accepts(op.Result(0).Type()) {
			c.Failf(interp.Unsupported, "has no semantics for memrefs")
		}
		return cast(c, op)
	}
}

func roundingOf(op *mlir.Op) apfloat.RoundingMode {
	if mode := op.Prop("roundingmode"); mode != nil {
		return arith.Rounding(mlir.EnumValue(mode)).Mode()
	}
	return apfloat.NearestEven
}

func convertFloat(c *interp.Compiler, op *mlir.Op) interp.Step {
	return numeric.ConvertFloat(roundingOf(op))(c, op)
}

// scaling multiplies, or with a sign of -1 divides, by the power of two that is the exponent of the scale.
func scaling(sign int) numeric.Semantics {
	return func(c *interp.Compiler, op *mlir.Op) interp.Step {
		to, mode := numeric.FormatOf(c, op.Result(0)), roundingOf(op)
		return numeric.Float2(func(x, scale apfloat.Float) apfloat.Float {
			power := math.NaN()
			if scale.IsFinite() {
				power = math.Ldexp(1, sign*min(max(math.Ilogb(scale.Float64()), -127), 127))
			}
			wide := numeric.Rounded(x.Convert(apfloat.F128, mode))
			return numeric.Rounded(numeric.Rounded(wide.Mul(apfloat.FromFloat64(apfloat.F128, power), mode)).Convert(to, mode))
		})(c, op)
	}
}
