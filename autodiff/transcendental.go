package autodiff

import (
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir/apfloat"
	"github.com/gomlir/gomlir/mlir/apmath"
)

// The constants of the formulas are worked out in the widest format, so that long double gets all its digits.

func wide(x float64) apfloat.Float { return apfloat.FromFloat64(apfloat.F128, x) }
func widePi() apfloat.Float        { return apmath.Acos(wide(-1)) }

func quotient(x, y apfloat.Float) apfloat.Float {
	q, _ := x.Div(y, apfloat.NearestEven)
	return q
}

func exponentials() map[opcode.Code]Scalar {
	table := map[opcode.Code]Scalar{
		opcode.Exp:   Unary(func(d, _, y Num) Num { return d.Mul(y) }),
		opcode.Expm1: Unary(func(d, x, _ Num) Num { return d.Mul(x.Apply(opcode.Exp)) }),
		opcode.Log:   Unary(func(d, x, _ Num) Num { return d.timesInverse(x) }),
		opcode.Log1p: Unary(func(d, x, _ Num) Num { return d.Div(x.Plus(1)) }),
	}
	for suffix, base := range map[opcode.Code]float64{"2": 2, "10": 10} {
		ln := apmath.Log(wide(base))
		inverse := quotient(wide(1), ln)
		table["exp"+suffix] = Unary(func(d, _, y Num) Num { return d.Mul(y).Mul(d.exact(ln)) })
		table["exp"+suffix+"m1"] = Unary(func(d, x, _ Num) Num { return d.Mul(x.Apply("exp" + suffix)).Mul(d.exact(ln)) })
		table["log"+suffix] = Unary(func(d, x, _ Num) Num { return d.Mul(d.exact(inverse)).Div(x) })
		table["log"+suffix+"p1"] = Unary(func(d, x, _ Num) Num { return d.Mul(d.exact(inverse)).Div(x.Plus(1)) })
	}
	return table
}

func oneMinusSquare(x Num) Num { return x.Const(1).Sub(x).Mul(x.Plus(1)) }

// dwarfsOne reports whether 1 + x² rounds to x², which may overflow.
func dwarfsOne(x Num) Num {
	return x.abs().Compare(opcode.Greater, x.Const(float64(uint64(2)<<(x.format().Precision()/2))))
}

func circular() map[opcode.Code]Scalar {
	angle := func(d, x, other Num) Num {
		u, v, scale := x.Normalize(other)
		return d.Mul(u).Div(u.Mul(u).Add(v.Mul(v))).Div(scale)
	}
	table := map[opcode.Code]Scalar{
		opcode.Sin:  Unary(func(d, x, _ Num) Num { return d.Mul(x.Apply(opcode.Cos)) }),
		opcode.Cos:  Unary(func(d, x, _ Num) Num { return d.Mul(x.Apply(opcode.Sin)).Neg() }),
		opcode.Tan:  Unary(func(d, _, y Num) Num { return d.Mul(y.Mul(y).Plus(1)) }),
		opcode.Asin: Unary(func(d, x, _ Num) Num { return d.Div(oneMinusSquare(x).Apply(opcode.Sqrt)) }),
		opcode.Acos: Unary(func(d, x, _ Num) Num { return d.Div(oneMinusSquare(x).Apply(opcode.Sqrt)).Neg() }),
		opcode.Atan: Unary(func(d, x, _ Num) Num {
			large := dwarfsOne(x)
			return d.Div(large.Select(x, x.Const(1))).Div(large.Select(x, x.Mul(x).Plus(1)))
		}),
		opcode.Atan2: Binary(
			func(d, y, x, _ Num) Num { return angle(d, x, y) },
			func(d, y, x, _ Num) Num { return angle(d, y, x).Neg() }),
	}
	pi := widePi()
	table["sinpi"] = Unary(func(d, x, _ Num) Num { return d.Mul(x.Apply("cospi")).Mul(d.exact(pi)) })
	table["cospi"] = Unary(func(d, x, _ Num) Num { return d.Mul(x.Apply("sinpi")).Mul(d.exact(pi)).Neg() })
	table["tanpi"] = Unary(func(d, _, y Num) Num { return d.Mul(y.Mul(y).Plus(1)).Mul(d.exact(pi)) })
	for _, inverse := range []opcode.Code{opcode.Asin, opcode.Acos, opcode.Atan, opcode.Atan2} {
		for _, partial := range table[inverse] {
			table[inverse+"pi"] = append(table[inverse+"pi"], func(d Num, x []Num, y Num) Num { return partial(d.Div(d.exact(pi)), x, y) })
		}
	}
	return table
}

func hyperbolic() map[opcode.Code]Scalar {
	return map[opcode.Code]Scalar{
		opcode.Sinh: Unary(func(d, x, _ Num) Num { return d.Mul(x.Apply(opcode.Cosh)) }),
		opcode.Cosh: Unary(func(d, x, _ Num) Num { return d.Mul(x.Apply(opcode.Sinh)) }),
		opcode.Tanh: Unary(func(d, x, y Num) Num { return d.Mul(tanhSlope(x, y)) }),
		opcode.Asinh: Unary(func(d, x, _ Num) Num {
			return d.Div(dwarfsOne(x).Select(x.abs(), x.Mul(x).Plus(1).Apply(opcode.Sqrt)))
		}),
		opcode.Acosh: Unary(func(d, x, _ Num) Num { return d.Div(x.Plus(-1).Apply(opcode.Sqrt)).Div(x.Plus(1).Apply(opcode.Sqrt)) }),
		opcode.Atanh: Unary(func(d, x, _ Num) Num { return d.Div(oneMinusSquare(x)) }),
	}
}

// tanhSlope returns 1 - y² for y = tanh(x). Near 1 the difference 1 - |y| has lost its digits, and is exp(-2|x|) * (1 + |y|).
// The exponential is only an operand of the select, so a code generator can skip it.
func tanhSlope(x, y Num) Num {
	size := y.abs()
	saturated := size.Compare(opcode.Greater, y.Const(1-1.0/128))
	sum := size.Plus(1)
	small := saturated.Select(x.abs().Scale(-2).Apply(opcode.Exp), y.Const(1).Sub(size))
	return small.Mul(saturated.Select(sum.Mul(sum), sum))
}

func special() map[opcode.Code]Scalar {
	height := quotient(wide(2), apmath.Pow(widePi(), wide(0.5)))
	gaussian := func(d, x, _ Num) Num { return d.Mul(x.Mul(x).Neg().Apply(opcode.Exp)).Mul(d.exact(height)) }
	ofOrder := func(name opcode.Code, n Num, step float64, x Num) Num {
		return n.Apply(opcode.Add, n.Const(step)).compute(opcode.Operation{Code: name}, x.Value.Type(), x)
	}
	return map[opcode.Code]Scalar{
		opcode.Erf:  Unary(gaussian),
		opcode.Erfc: Unary(func(d, x, y Num) Num { return gaussian(d, x, y).Neg() }),
		"lgamma":    Unary(func(d, x, _ Num) Num { return d.Mul(digamma(x)) }),
		"tgamma":    Unary(func(d, x, y Num) Num { return d.Mul(y.Mul(digamma(x))) }),
		"j0":        Unary(func(d, x, _ Num) Num { return d.Mul(x.Apply("j1")).Neg() }),
		"y0":        Unary(func(d, x, _ Num) Num { return d.Mul(x.Apply("y1")).Neg() }),
		"j1": Unary(func(d, x, y Num) Num {
			tiny := x.Mul(x).isZero()
			return d.Mul(x.Apply("j0").Sub(tiny.Select(x.Const(0.5).Sub(x.Mul(x).Scale(1.0/16)), y.Div(x))))
		}),
		"y1": Unary(func(d, x, y Num) Num { return d.Mul(x.Apply("y0").Sub(y.Div(x))) }),
		"jn": {nil, func(d Num, x []Num, _ Num) Num {
			return d.Mul(ofOrder("jn", x[0], -1, x[1]).Sub(ofOrder("jn", x[0], 1, x[1]))).Scale(0.5)
		}},
		"yn": {nil, func(d Num, x []Num, y Num) Num {
			return d.Mul(ofOrder("yn", x[0], -1, x[1]).Sub(y.Mul(x[0].Convert(opcode.SIToFP, y.Value.Type())).Div(x[1])))
		}},
	}
}

// digammaSeries has the coefficients of the asymptotic series in 1/x², the last first, as fractions.
var digammaSeries = [][2]float64{{-3617, 8160}, {1, 12}, {-691, 32760}, {1, 132}, {-1, 240}, {1, 252}, {-1, 120}, {1, 12}}

// digamma reflects x to above one half, moves it up by the recurrence, and there uses the asymptotic series.
func digamma(x Num) Num {
	reflected := x.Compare(opcode.Less, x.Const(0.5))
	z, sum := reflected.Select(x.Const(1).Sub(x), x), x.Const(0)
	for range x.format().Precision()/4 + 1 {
		z, sum = z.Plus(1), sum.Sub(z.Const(1).Div(z))
	}
	inverse, series := z.Const(1).Div(z), z.Const(0)
	for _, c := range digammaSeries {
		series = series.Add(x.exact(quotient(wide(c[0]), wide(c[1])))).Mul(inverse.Mul(inverse))
	}
	sum = sum.Add(z.Apply(opcode.Log)).Sub(inverse.Scale(0.5)).Sub(series)
	pi := x.exact(widePi())
	turn := reflected.Select(x.Sub(x.Apply(opcode.Round)), x.Const(0.25)) // the other side stays finite
	return sum.Sub(pi.Div(turn.Mul(pi).Apply(opcode.Tan)).If(reflected))
}
