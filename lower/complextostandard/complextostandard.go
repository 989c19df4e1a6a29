// Package complextostandard lowers the complex dialect to arith and math. Only the ops that make
// complex numbers and take them apart remain.
package complextostandard

import (
	"errors"
	"strings"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/complex"
	"github.com/gomlir/gomlir/dialects/math"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/lower/internal/complexmath"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/rewrite"
	"github.com/gomlir/gomlir/rewrite/convert"
)

var divisionRange = complexmath.RangeOption()

// Plugin has lower-to-llvm run [Pass].
var Plugin mlir.Plugin = mlir.Plugins{math.Dialect, pass.Prepare(complex.Dialect, pass.Preparation{
	Pass: Pass,
	Before: map[*mlir.Dialect]string{
		arith.Dialect:  "it makes casts, maybe of small floats",
		math.Dialect:   "it makes math ops",
		memref.Dialect: "expand-strided-metadata also merges the constants that it repeats",
	},
})}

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
	divide := binary(func(b builder, x, y number) number { return division.Div(b, x, y) })
	if division == complexmath.Improved {
		divide = carefully(divide)
	}
	list := []*rewrite.Pattern{
		expand.For(complex.AddDef, complex.SubDef, complex.MulDef, complex.NegDef, complex.ConjDef, complex.EqDef, complex.NeqDef),
		lower(complex.DivDef, divide), lower(complex.AngleDef, measure(builder.angle)), lowerBitcast,
	}
	for _, function := range []struct {
		def   *mlir.OpDef
		build formula
	}{
		{complex.AbsDef, measure(func(b builder, z number) *mlir.Value { return complexmath.Improved.Abs(b, z) })},
		{complex.SignDef, unary(builder.sign)}, {complex.SqrtDef, unary(builder.sqrt)}, {complex.RsqrtDef, unary(builder.rsqrt)},
		{complex.ExpDef, unary(builder.exp)}, {complex.Expm1Def, unary(builder.expm1)},
		{complex.LogDef, unary(builder.log)}, {complex.Log1pDef, unary(builder.log1p)},
		{complex.SinDef, unary(builder.sin)}, {complex.CosDef, unary(builder.cos)},
		{complex.TanDef, unary(builder.tan)}, {complex.TanhDef, unary(builder.tanh)},
		{complex.PowDef, binary(builder.pow)}, {complex.PowIDef, powI}, {complex.Atan2Def, binary(builder.atan2)},
	} {
		list = append(list, lower(function.def, carefully(function.build)))
	}
	return list
}

var vocabulary = opcode.In(arith.Dialect, complex.Dialect)

var expand = rewrite.On("complex-expand", func(r *rewrite.Rewriter, op *mlir.Op) {
	results, err := vocabulary.Expand(r.Builder, op)
	if err != nil {
		r.Decline(err.Error())
		return
	}
	r.Replace(op, results...)
})

// A formula builds the result of an op from its operands.
type formula func(b builder, operands []*mlir.Value) *mlir.Value

func lower(def *mlir.OpDef, build formula) *rewrite.Pattern {
	return rewrite.On(strings.ReplaceAll(def.Name, ".", "-")+"-to-standard", func(r *rewrite.Rewriter, op *mlir.Op) {
		part := op.Operand(0).Type().(*mlir.ComplexType).Elem()
		r.Replace(op, build(builder{r, part, part, arith.FastMathOf(op)}, op.Operands()))
	}).For(def)
}

func carefully(build formula) formula {
	return func(b builder, x []*mlir.Value) *mlir.Value { return build(b.careful(), x) }
}

func unary(f func(builder, number) number) formula {
	return func(b builder, x []*mlir.Value) *mlir.Value { return b.join(f(b, b.split(x[0]))) }
}

func binary(f func(b builder, x, y number) number) formula {
	return func(b builder, x []*mlir.Value) *mlir.Value { return b.join(f(b, b.split(x[0]), b.split(x[1]))) }
}

func measure(f func(builder, number) *mlir.Value) formula {
	return func(b builder, x []*mlir.Value) *mlir.Value { return b.convert(f(b, b.split(x[0])), b.part) }
}

func powI(b builder, x []*mlir.Value) *mlir.Value {
	return b.join(b.pow(b.split(x[0]), b.number(arith.SIToFP(b.to, b.t, x[1]), b.Const(0))))
}
