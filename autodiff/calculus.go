package autodiff

import (
	"maps"
	"strings"
	"sync"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
)

// Conjugate is the code by which a [Target] is asked for a complex number's conjugate.
const Conjugate opcode.Code = "conj"

// MathRule returns the rule of a real function of C's maths library, such as "cbrt" or
// "sinf", or of an [opcode.Code] on floats. It reports false for any other name.
//
// A rule may need another function of the library, as that of j0 needs j1. It asks the [Target] for that by its name.
func MathRule(name string) (Scalar, bool) {
	if bare, ok := strings.CutSuffix(name, "_finite"); ok {
		name = strings.TrimPrefix(bare, "__")
	}
	for _, suffix := range []string{"", "f", "l", "f32", "f64", "f128"} {
		if base, ok := strings.CutSuffix(name, suffix); ok && functions()[opcode.Code(base)] != nil {
			return functions()[opcode.Code(base)], true
		}
	}
	return nil, false
}

// Fits reports whether op has one result, and an operand of that type for each of the partials.
func (s Scalar) Fits(op *mlir.Op) bool {
	if len(op.Results()) != 1 || len(op.Operands()) < len(s) {
		return false
	}
	for i, partial := range s {
		if t := op.Result(0).Type(); partial != nil && (op.Operand(i).Type() != t || KindOf(t) != Real) {
			return false
		}
	}
	return true
}

// The formulas are arranged so that no step overflows, underflows or cancels where the derivative does not.
var functions = sync.OnceValue(func() map[opcode.Code]Scalar {
	table := arithmetic()
	for _, more := range []map[opcode.Code]Scalar{powers(), piecewise(), exponentials(), circular(), hyperbolic(), special()} {
		maps.Copy(table, more)
	}
	for same, names := range map[opcode.Code]string{
		opcode.FMA: "fmuladd", opcode.FRem: "fmod remainder drem", opcode.Pow: "powr", opcode.Exp10: "pow10",
		opcode.Log1p: "logp1", "lgamma": "gamma",
		opcode.MaxNum: `minnum maximum minimum maximumnum minimumnum fmax fmin fmaximum fminimum fmaximum_num fminimum_num
			fmaxmag fminmag fmaximum_mag fminimum_mag fmaximum_mag_num fminimum_mag_num`,
	} {
		for name := range strings.FieldsSeq(names) {
			table[opcode.Code(name)] = table[same]
		}
	}
	return table
})

func unchanged(d Num, _ []Num, _ Num) Num { return d }

func arithmetic() map[opcode.Code]Scalar {
	times := func(i int) Partial { return func(d Num, x []Num, _ Num) Num { return d.Mul(x[i]) } }
	negated := func(d Num, _ []Num, _ Num) Num { return d.Neg() }
	scaled := func(code opcode.Code) Scalar {
		return Scalar{func(d Num, x []Num, _ Num) Num { return d.Apply(code, x[1]) }}
	}
	return map[opcode.Code]Scalar{
		opcode.FAdd: {unchanged, unchanged},
		opcode.FSub: {unchanged, negated},
		opcode.FNeg: {negated},
		opcode.FMul: {times(1), times(0)},
		opcode.FMA:  {times(1), times(0), unchanged},
		opcode.FDiv: Binary(
			func(d, _, y, _ Num) Num { return d.timesInverse(y) },
			byDivisor),
		opcode.Ldexp: scaled(opcode.Ldexp), "scalbn": scaled(opcode.Ldexp), "scalbln": scaled("scalbln"), "scalb": scaled("scalb"),
		"significand": Unary(func(d, x, y Num) Num { return d.Mul(y).Div(x) }),
		"nextafter":   {unchanged}, "nexttoward": {unchanged}, "nextup": {unchanged}, "nextdown": {unchanged}, "canonicalize": {unchanged},
	}
}

// byDivisor is the derivative of z = x / y by y. A reciprocal needs no second division.
func byDivisor(d, x, y, z Num) Num {
	if !mlir.IsFloat(x.Value, 1) {
		return d.Mul(z).Div(y).Neg()
	}
	inOrder := opcode.Operation{Code: opcode.FMul, Flags: opcode.AllowContract} // z² may overflow
	return d.Mul(z).compute(inOrder, z.Value.Type(), z).Neg()
}

func powers() map[opcode.Code]Scalar {
	wholePower := func(code opcode.Code) Scalar {
		return Scalar{func(d Num, x []Num, _ Num) Num {
			n := x[1]
			factor := n.Convert(opcode.SIToFP, d.Value.Type())
			return d.Mul(factor.Mul(x[0].Apply(code, n.Apply(opcode.Sub, n.Const(1))))).Unless(factor.isZero())
		}}
	}
	side := func(d, x, y Num) Num {
		u, v, scale := x.Normalize(y)
		return d.Mul(u.Div(u.Mul(u).Add(v.Mul(v)).Apply(opcode.Sqrt))).Unless(scale.isZero())
	}
	return map[opcode.Code]Scalar{
		opcode.Sqrt:  Unary(func(d, x, y Num) Num { return d.Scale(0.5).Div(y).Unless(x.isZero()) }),
		opcode.Rsqrt: Unary(func(d, x, y Num) Num { return d.Mul(y).Scale(-0.5).Div(x) }),
		opcode.Cbrt:  Unary(func(d, _, y Num) Num { return d.Div(y.Scale(3)).Div(y) }),
		"rootn": {func(d Num, x []Num, y Num) Num {
			n := x[1].Convert(opcode.SIToFP, d.Value.Type())
			return n.Compare(opcode.Equal, n.Const(1)).Select(d, d.Mul(y).Div(n).Div(x[0]).Unless(x[0].isZero()))
		}},
		"hypot": Binary(
			func(d, x, y, _ Num) Num { return side(d, x, y) },
			func(d, x, y, _ Num) Num { return side(d, y, x) }),
		opcode.Pow: Binary(
			func(d, x, y, z Num) Num { return d.Mul(powerByBase(x, y, z)).Unless(y.isZero()) },
			func(d, x, _, z Num) Num { return d.Mul(z.Mul(x.Apply(opcode.Log))).Unless(z.isZero()) }),
		opcode.PowI: wholePower(opcode.PowI),
		"pown":      wholePower("pown"),
		"compoundn": wholePower("compoundn"),
	}
}

// powerByBase returns the derivative of z = x^y by x.
func powerByBase(x, y, z Num) Num {
	lower := y.Plus(-1)
	slope := y.Mul(x.Apply(opcode.Pow, lower))
	if c, ok := mlir.ConstFloat(y.Value); ok && c.Float64() >= 0.5 && c.Float64() <= 256 {
		return slope
	}
	// The lower power may overflow before a small y scales it back, and a large y loses the 1 that is taken from it.
	overflows := slope.abs().Compare(opcode.Equal, slope.infinity())
	inexact := y.Sub(lower).Compare(opcode.Less|opcode.Greater, y.Const(1))
	quotient := y.Mul(z).Div(x)
	return x.isZero().Select(slope, overflows.Select(quotient, inexact.Select(quotient, slope)))
}

func piecewise() map[opcode.Code]Scalar {
	table := map[opcode.Code]Scalar{
		opcode.FAbs:     Unary(func(d, x, _ Num) Num { return d.Mul(x.sign()) }),
		opcode.CopySign: {func(d Num, x []Num, _ Num) Num { return d.Mul(x[0].sign().Mul(x[1].sign())) }},
		opcode.MaxNum: Binary(
			func(d, x, _, z Num) Num { return d.If(z.Compare(opcode.Equal, x)) },
			func(d, x, _, z Num) Num { return d.Unless(z.Compare(opcode.Equal, x)) }),
		opcode.FRem: {unchanged, func(d Num, x []Num, z Num) Num { return d.Mul(z.Div(x[1]).Sub(x[0].Div(x[1])).Apply(opcode.Round)) }},
		"fdim": Binary(
			func(d, x, y, _ Num) Num { return d.If(x.Compare(opcode.Greater, y)) },
			func(d, x, y, _ Num) Num { return d.Neg().If(x.Compare(opcode.Greater, y)) }),
	}
	for _, flat := range []opcode.Code{
		opcode.Floor, opcode.Ceil, opcode.FTrunc, opcode.Rint, opcode.NearbyInt, opcode.Round, opcode.RoundEven,
		"trunc", "logb", "ilogb", "llogb", "lrint", "llrint", "lround", "llround", "fromfp", "ufromfp", "fromfpx", "ufromfpx",
	} {
		table[flat] = Scalar{}
	}
	return table
}
