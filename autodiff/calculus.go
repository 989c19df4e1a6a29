package autodiff

import (
	"math"
	"strings"
	"sync"

	"github.com/gomlir/gomlir/analysis/opcode"
)

// Conjugate is the code by which a [Target] is asked for a complex number's conjugate.
const Conjugate opcode.Code = "conj"

// MathRule returns the rule of a function of C's maths library, such as "cbrt" or
// "sinf", or of an [opcode.Code] on floats. It reports false for any other name.
func MathRule(name string) (Scalar, bool) {
	rule, ok := functions()[opcode.Code(name)]
	if !ok && (strings.HasSuffix(name, "f") || strings.HasSuffix(name, "l")) {
		rule, ok = functions()[opcode.Code(name[:len(name)-1])]
	}
	return rule, ok
}

var functions = sync.OnceValue(func() map[opcode.Code]Scalar {
	table := elementary()
	for _, more := range []map[opcode.Code]Scalar{transcendental(), piecewise()} {
		for code, rule := range more {
			table[code] = rule
		}
	}
	for name, same := range map[opcode.Code]opcode.Code{
		opcode.FMulAdd: opcode.FMA, "fmod": opcode.FRem, "remainder": opcode.FRem, "scalbn": "ldexp", "cabs": "hypot",
		"fmax": opcode.MaxNum, "fmin": opcode.MinNum, opcode.Maximum: opcode.MaxNum, opcode.Minimum: opcode.MinNum,
	} {
		table[name] = table[same]
	}
	return table
})

func unchanged(d Num, _ []Num, _ Num) Num { return d }

func elementary() map[opcode.Code]Scalar {
	times := func(i int) Partial { return func(d Num, x []Num, _ Num) Num { return d.Mul(x[i]) } }
	negated := func(d Num, _ []Num, _ Num) Num { return d.Neg() }
	return map[opcode.Code]Scalar{
		opcode.FAdd: {unchanged, unchanged},
		opcode.FSub: {unchanged, negated},
		opcode.FNeg: {negated},
		opcode.FMul: {times(1), times(0)},
		opcode.FMA:  {times(1), times(0), unchanged},
		opcode.FDiv: Binary(
			func(d, _, y, _ Num) Num { return d.Div(y) },
			func(d, _, y, z Num) Num { return d.Div(y).Mul(z).Neg() }),
		opcode.Sqrt: Unary(func(d, x, y Num) Num { return d.Scale(0.5).Div(y).Unless(x.isZero()) }),
		"rsqrt":     Unary(func(d, x, y Num) Num { return d.Mul(y).Div(x).Scale(-0.5) }),
		"cbrt":      Unary(func(d, _, y Num) Num { return d.Div(y.Mul(y).Scale(3)) }),
		"hypot": Binary(
			func(d, x, _, z Num) Num { return d.Mul(x.Div(z)).Unless(z.isZero()) },
			func(d, _, y, z Num) Num { return d.Mul(y.Div(z)).Unless(z.isZero()) }),
		opcode.Pow: Binary(
			func(d, x, y, _ Num) Num { return d.Mul(y.Mul(x.Apply(opcode.Pow, y.Plus(-1)))).Unless(y.isZero()) },
			func(d, x, _, z Num) Num { return d.Mul(z.Mul(x.Apply(opcode.Log))).Unless(z.isZero()) }),
		opcode.PowI: {func(d Num, x []Num, _ Num) Num {
			n, t := x[1], d.Value.Type()
			factor := n.Convert(opcode.SIToFP, t)
			return d.Mul(factor.Mul(x[0].Apply(opcode.PowI, n.Apply(opcode.Sub, n.Const(1))))).Unless(factor.isZero())
		}},
		"ldexp": {func(d Num, x []Num, _ Num) Num { return d.Apply("ldexp", x[1]) }},
	}
}

func transcendental() map[opcode.Code]Scalar {
	exponential := func(logBase float64) Scalar {
		return Unary(func(d, _, y Num) Num { return d.Mul(y).Scale(logBase) })
	}
	logarithm := func(logBase float64) Scalar {
		return Unary(func(d, x, _ Num) Num { return d.Div(x.Scale(logBase)) })
	}
	gaussian := func(factor float64) Scalar {
		return Unary(func(d, x, _ Num) Num { return d.Mul(x.Mul(x).Neg().Apply(opcode.Exp)).Scale(factor) })
	}
	oneMinusSquare := func(x Num) Num { return x.Const(1).Sub(x.Mul(x)) }
	return map[opcode.Code]Scalar{
		opcode.Exp:   Unary(func(d, _, y Num) Num { return d.Mul(y) }),
		opcode.Exp2:  exponential(math.Ln2),
		opcode.Exp10: exponential(math.Ln10),
		"expm1":      Unary(func(d, x, _ Num) Num { return d.Mul(x.Apply(opcode.Exp)) }),
		opcode.Log:   Unary(func(d, x, _ Num) Num { return d.Div(x) }),
		opcode.Log2:  logarithm(math.Ln2),
		opcode.Log10: logarithm(math.Ln10),
		"log1p":      Unary(func(d, x, _ Num) Num { return d.Div(x.Plus(1)) }),
		opcode.Sin:   Unary(func(d, x, _ Num) Num { return d.Mul(x.Apply(opcode.Cos)) }),
		opcode.Cos:   Unary(func(d, x, _ Num) Num { return d.Mul(x.Apply(opcode.Sin)).Neg() }),
		opcode.Tan:   Unary(func(d, _, y Num) Num { return d.Mul(y.Mul(y).Plus(1)) }),
		opcode.Asin:  Unary(func(d, x, _ Num) Num { return d.Div(oneMinusSquare(x).Apply(opcode.Sqrt)) }),
		opcode.Acos:  Unary(func(d, x, _ Num) Num { return d.Div(oneMinusSquare(x).Apply(opcode.Sqrt)).Neg() }),
		opcode.Atan:  Unary(func(d, x, _ Num) Num { return d.Div(x.Mul(x).Plus(1)) }),
		opcode.Atan2: Binary(
			func(d, y, x, _ Num) Num { return d.Mul(x).Div(x.Mul(x).Add(y.Mul(y))) },
			func(d, y, x, _ Num) Num { return d.Mul(y).Div(x.Mul(x).Add(y.Mul(y))).Neg() }),
		opcode.Sinh: Unary(func(d, x, _ Num) Num { return d.Mul(x.Apply(opcode.Cosh)) }),
		opcode.Cosh: Unary(func(d, x, _ Num) Num { return d.Mul(x.Apply(opcode.Sinh)) }),
		opcode.Tanh: Unary(func(d, _, y Num) Num { return d.Mul(oneMinusSquare(y)) }),
		"asinh":     Unary(func(d, x, _ Num) Num { return d.Div(x.Mul(x).Plus(1).Apply(opcode.Sqrt)) }),
		"acosh":     Unary(func(d, x, _ Num) Num { return d.Div(x.Mul(x).Plus(-1).Apply(opcode.Sqrt)) }),
		"atanh":     Unary(func(d, x, _ Num) Num { return d.Div(oneMinusSquare(x)) }),
		"erf":       gaussian(2 / math.SqrtPi),
		"erfc":      gaussian(-2 / math.SqrtPi),
		"lgamma":    Unary(func(d, x, _ Num) Num { return d.Mul(digamma(x)) }),
		"tgamma":    Unary(func(d, x, y Num) Num { return d.Mul(y.Mul(digamma(x))) }),
	}
}

// digamma reflects x to above one half, moves it up by the recurrence, and there uses the asymptotic series.
func digamma(x Num) Num {
	const steps = 12
	reflected := x.Compare(opcode.Less, x.Const(0.5))
	z, sum := reflected.Select(x.Const(1).Sub(x), x), x.Const(0)
	for range steps {
		z, sum = z.Plus(1), sum.Sub(z.Const(1).Div(z))
	}
	inverse, series := z.Const(1).Div(z), z.Const(0)
	for _, c := range []float64{-691.0 / 32760, 1.0 / 132, -1.0 / 240, 1.0 / 252, -1.0 / 120, 1.0 / 12} {
		series = series.Plus(c).Mul(inverse.Mul(inverse))
	}
	sum = sum.Add(z.Apply(opcode.Log)).Sub(inverse.Scale(0.5)).Sub(series)
	angle := reflected.Select(x, x.Const(0.25)).Scale(math.Pi) // the other side stays finite
	return sum.Sub(x.Const(math.Pi).Div(angle.Apply(opcode.Tan)).If(reflected))
}

func piecewise() map[opcode.Code]Scalar {
	sign := func(x Num) Num { return x.Const(1).Apply(opcode.CopySign, x) }
	choice := Binary(
		func(d, x, _, z Num) Num { return d.If(z.Compare(opcode.Equal, x)) },
		func(d, x, _, z Num) Num { return d.Unless(z.Compare(opcode.Equal, x)) })
	table := map[opcode.Code]Scalar{
		opcode.FAbs:     Unary(func(d, x, _ Num) Num { return d.Mul(sign(x)) }),
		opcode.CopySign: {func(d Num, x []Num, _ Num) Num { return d.Mul(sign(x[0]).Mul(sign(x[1]))) }},
		opcode.MaxNum:   choice,
		opcode.MinNum:   choice,
		opcode.FRem:     {unchanged, func(d Num, x []Num, z Num) Num { return d.Mul(z.Sub(x[0]).Div(x[1]).Apply(opcode.Round)) }},
		"fdim": Binary(
			func(d, x, y, _ Num) Num { return d.If(x.Compare(opcode.Greater, y)) },
			func(d, x, y, _ Num) Num { return d.Neg().If(x.Compare(opcode.Greater, y)) }),
	}
	for _, flat := range []opcode.Code{
		opcode.Floor, opcode.Ceil, opcode.FTrunc, opcode.Rint, opcode.NearbyInt, opcode.Round, opcode.RoundEven,
		"trunc", "logb", "ilogb", "lrint", "llrint", "lround", "llround",
	} {
		table[flat] = Scalar{}
	}
	return table
}
