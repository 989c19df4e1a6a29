// Package complextostandard lowers the complex dialect to arith and math. Only the ops that make
// complex numbers and take them apart remain.
package complextostandard

import (
	"errors"
	"strings"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/complex"
	"github.com/gomlir/gomlir/dialects/math"
	"github.com/gomlir/gomlir/lower/internal/complexmath"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/rewrite"
	"github.com/gomlir/gomlir/rewrite/convert"
)

var divisionRange = complexmath.RangeOption(complexmath.Improved)

// Pass is convert-complex-to-standard.
var Pass = &pass.Pass{
	Name:    "convert-complex-to-standard",
	Doc:     "computes with the parts of complex numbers, in the arith and math dialects.",
	Options: pass.Options{divisionRange},
	Run:     run,
}

func run(r *pass.Run) error {
	if r.Op.Context().Dialect(math.Dialect.Name) == nil {
		return errors.New("cannot be lowered in a context without the math dialect")
	}
	legal := []mlir.Definition{arith.Dialect, math.Dialect, complex.CreateDef, complex.ReDef, complex.ImDef, complex.ConstantDef}
	return r.Convert(convert.Conversion{Target: convert.Target{Legal: legal}, Patterns: convert.Plain(patterns(divisionRange.Get(r))...)})
}

type number = complexmath.Number

func patterns(division complexmath.Range) []*rewrite.Pattern {
	return []*rewrite.Pattern{
		binary(complex.AddDef, builder.add), binary(complex.SubDef, builder.sub), binary(complex.MulDef, builder.mul),
		binary(complex.DivDef, func(b builder, x, y number) number { return division.Div(b, x, y) }),
		binary(complex.PowDef, builder.pow), binary(complex.Atan2Def, builder.atan2),
		unary(complex.NegDef, builder.neg), unary(complex.ConjDef, builder.conj), unary(complex.SignDef, builder.sign),
		unary(complex.ExpDef, builder.exp), unary(complex.Expm1Def, builder.expm1),
		unary(complex.LogDef, builder.log), unary(complex.Log1pDef, builder.log1p),
		unary(complex.SqrtDef, builder.sqrt), unary(complex.RsqrtDef, builder.rsqrt),
		unary(complex.SinDef, builder.sin), unary(complex.CosDef, builder.cos),
		unary(complex.TanDef, builder.tan), unary(complex.TanhDef, builder.tanh),
		measure(complex.AbsDef, builder.abs), measure(complex.AngleDef, builder.angle),
		comparison(complex.EqDef, arith.FloatOEQ, builder.And), comparison(complex.NeqDef, arith.FloatUNE, builder.Or),
		lowerBitcast,
		lower(complex.PowIDef, func(b builder, x []*mlir.Value) *mlir.Value {
			return b.join(b.pow(b.split(x[0]), b.number(arith.SIToFP(b.to, b.t, x[1]), b.Const(0))))
		}),
	}
}

func lower(def *mlir.OpDef, build func(b builder, operands []*mlir.Value) *mlir.Value) *rewrite.Pattern {
	return rewrite.On(strings.ReplaceAll(def.Name, ".", "-")+"-to-standard", func(r *rewrite.Rewriter, op *mlir.Op) {
		r.Replace(op, build(builder{r, op.Operand(0).Type().(*mlir.ComplexType).Elem(), arith.FastMathOf(op)}, op.Operands()))
	}).For(def)
}

func unary(def *mlir.OpDef, f func(builder, number) number) *rewrite.Pattern {
	return lower(def, func(b builder, x []*mlir.Value) *mlir.Value { return b.join(f(b, b.split(x[0]))) })
}

func binary(def *mlir.OpDef, f func(b builder, x, y number) number) *rewrite.Pattern {
	return lower(def, func(b builder, x []*mlir.Value) *mlir.Value { return b.join(f(b, b.split(x[0]), b.split(x[1]))) })
}

func measure(def *mlir.OpDef, f func(builder, number) *mlir.Value) *rewrite.Pattern {
	return lower(def, func(b builder, x []*mlir.Value) *mlir.Value { return f(b, b.split(x[0])) })
}

func comparison(def *mlir.OpDef, p arith.FloatPredicate, combine func(b builder, re, im *mlir.Value) *mlir.Value) *rewrite.Pattern {
	return lower(def, func(b builder, operands []*mlir.Value) *mlir.Value {
		x, y := b.split(operands[0]), b.split(operands[1])
		return combine(b, b.Compare(x.Re, p, y.Re), b.Compare(x.Im, p, y.Im))
	})
}
