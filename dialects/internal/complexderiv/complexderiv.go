// Package complexderiv has the derivatives of complex functions, for the complex dialect and for C's library.
// No step of a formula overflows or underflows where the derivative does not.
package complexderiv

import (
	"math"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/autodiff"
)

// A Number is a complex value in a rule.
type Number struct{ Re, Im autodiff.Num }

// Add returns z + w.
func (z Number) Add(w Number) Number { return Number{z.Re.Add(w.Re), z.Im.Add(w.Im)} }

// Mul returns z * w.
func (z Number) Mul(w Number) Number {
	return Number{z.Re.Mul(w.Re).Sub(z.Im.Mul(w.Im)), z.Re.Mul(w.Im).Add(z.Im.Mul(w.Re))}
}

// Conj returns the conjugate of z.
func (z Number) Conj() Number { return Number{z.Re, z.Im.Neg()} }

// Unless returns z where the condition is false, and elsewhere zero.
func (z Number) Unless(condition autodiff.Num) Number {
	return Number{z.Re.Unless(condition), z.Im.Unless(condition)}
}

// IsZero returns whether both parts are zero.
func (z Number) IsZero() autodiff.Num { return z.size().Compare(opcode.Equal, z.Re.Const(0)) }

func (z Number) size() autodiff.Num { return z.Re.Apply(opcode.FAbs).Add(z.Im.Apply(opcode.FAbs)) }

func (z Number) neg() Number            { return Number{z.Re.Neg(), z.Im.Neg()} }
func (z Number) timesI() Number         { return Number{z.Im.Neg(), z.Re} }
func (z Number) scale(c float64) Number { return Number{z.Re.Scale(c), z.Im.Scale(c)} }
func (z Number) real(c float64) Number  { return Number{z.Re.Const(c), z.Re.Const(0)} }

// plus keeps the sign of a zero imaginary part, which tells the sides of a branch cut apart.
func (z Number) plus(c float64) Number { return Number{z.Re.Plus(c), z.Im} }

func (z Number) div(w Number) Number {
	u, v, scale := w.Re.Normalize(w.Im)
	norm := u.Mul(u).Add(v.Mul(v))
	turned := z.Mul(Number{u.Div(norm), v.Div(norm).Neg()})
	return Number{turned.Re.Div(scale), turned.Im.Div(scale)}
}

func (z Number) inverse() Number {
	u, v, scale := z.Re.Normalize(z.Im)
	norm := u.Mul(u).Add(v.Mul(v))
	return Number{u.Div(norm).Div(scale), v.Div(norm).Div(scale).Neg()}
}

func choose(condition autodiff.Num, then, otherwise Number) Number {
	return Number{condition.Select(then.Re, otherwise.Re), condition.Select(then.Im, otherwise.Im)}
}

// A Library builds a call of a complex function, such as "exp".
type Library func(name string, args ...Number) Number

// A Partial returns the derivative of y = f(x...) by one of its arguments.
type Partial func(call Library, x []Number, y Number) Number

func unary(slope func(call Library, z, y Number) Number) []Partial {
	return []Partial{func(call Library, x []Number, y Number) Number { return slope(call, x[0], y) }}
}

// Holomorphic has the partials of the functions that have a complex derivative, by the names of their real counterparts.
var Holomorphic = map[string][]Partial{
	"mul": {
		func(_ Library, x []Number, _ Number) Number { return x[1] },
		func(_ Library, x []Number, _ Number) Number { return x[0] },
	},
	"div": {
		func(_ Library, x []Number, _ Number) Number { return x[1].inverse() },
		func(_ Library, x []Number, y Number) Number { return y.div(x[1]).neg() },
	},
	"pow": {
		func(call Library, x []Number, y Number) Number { return powerByBase(call, x[0], x[1], y) },
		func(call Library, x []Number, y Number) Number { return y.Mul(call("log", x[0])).Unless(y.IsZero()) },
	},
	"atan2": {
		func(_ Library, x []Number, _ Number) Number { return overSquares(x[1], x[0]) },
		func(_ Library, x []Number, _ Number) Number { return overSquares(x[0], x[1]).neg() },
	},
	"proj":  unary(func(_ Library, z, _ Number) Number { return z.real(1) }),
	"exp":   unary(func(_ Library, _, y Number) Number { return y }),
	"expm1": unary(func(call Library, z, _ Number) Number { return call("exp", z) }),
	"log":   unary(func(_ Library, z, _ Number) Number { return z.inverse() }),
	"log1p": unary(func(_ Library, z, _ Number) Number { return z.plus(1).inverse() }),
	"sqrt":  unary(func(_ Library, z, y Number) Number { return y.scale(2).inverse().Unless(z.IsZero()) }),
	"rsqrt": unary(func(_ Library, z, y Number) Number { return y.scale(-0.5).div(z) }),
	"sin":   unary(func(call Library, z, _ Number) Number { return call("cos", z) }),
	"cos":   unary(func(call Library, z, _ Number) Number { return call("sin", z).neg() }),
	"tan":   unary(func(call Library, z, y Number) Number { return tanhSlope(call, z.timesI(), y.timesI()) }),
	"sinh":  unary(func(call Library, z, _ Number) Number { return call("cosh", z) }),
	"cosh":  unary(func(call Library, z, _ Number) Number { return call("sinh", z) }),
	"tanh":  unary(tanhSlope),
	"asin":  unary(func(call Library, z, _ Number) Number { return asinSlope(call, z) }),
	"acos":  unary(func(call Library, z, _ Number) Number { return asinSlope(call, z).neg() }),
	"atan":  unary(func(_ Library, z, _ Number) Number { return atanhSlope(z.timesI()) }),
	"asinh": unary(func(call Library, z, _ Number) Number { return asinSlope(call, z.timesI()) }),
	"acosh": unary(func(call Library, z, _ Number) Number {
		return call("sqrt", z.plus(-1)).inverse().div(call("sqrt", z.plus(1)))
	}),
	"atanh": unary(func(_ Library, z, _ Number) Number { return atanhSlope(z) }),
}

func asinSlope(call Library, z Number) Number {
	return call("sqrt", z.neg().plus(1)).inverse().div(call("sqrt", z.plus(1)))
}

func atanhSlope(z Number) Number { return z.neg().plus(1).inverse().div(z.plus(1)) }

// overSquares returns z / (z² + w²).
func overSquares(z, w Number) Number {
	z, w = z.scale(0.5), w.scale(0.5)
	return z.div(z.Add(w.timesI())).scale(0.5).div(z.Add(w.timesI().neg()))
}

// tanhSlope returns 1 - y² for y = tanh(z). Far from the imaginary axis y has lost the digits of that.
func tanhSlope(call Library, z, y Number) Number {
	size := z.Re.Apply(opcode.FAbs)
	decay := call("exp", choose(z.Re.Compare(opcode.Less, size.Const(0)), z, z.neg()))
	secant := decay.scale(2).div(decay.Mul(decay).plus(1))
	return choose(size.Compare(opcode.Greater, size.Const(1)), secant.Mul(secant), y.Mul(y).neg().plus(1))
}

// powerByBase returns the derivative of y = z^w by z. The lower power may overflow before a small w scales it back.
func powerByBase(call Library, z, w, y Number) Number {
	slope := w.Mul(call("pow", z, w.plus(-1)))
	finite := slope.size().Compare(opcode.Less, z.Re.Const(math.Inf(1)))
	// C's cpow(0, 0) is NaN.
	return choose(w.plus(-1).IsZero(), z.real(1), choose(finite, slope, w.Mul(y).div(z))).Unless(w.IsZero())
}

// Gradients has the real functions of a complex number. The parts of a result are the derivatives by the parts of z.
var Gradients = map[string]func(z Number) Number{
	"abs": func(z Number) Number {
		u, v, _ := z.Re.Normalize(z.Im)
		length := u.Mul(u).Add(v.Mul(v)).Apply(opcode.Sqrt)
		return Number{u.Div(length), v.Div(length)}.Unless(z.IsZero())
	},
	"arg": func(z Number) Number { return z.inverse().Conj().timesI() },
}

// Dot returns the sum of the products of the parts of z and w.
func (z Number) Dot(w Number) autodiff.Num { return z.Re.Mul(w.Re).Add(z.Im.Mul(w.Im)) }

// Times returns z scaled by a real number.
func (z Number) Times(c autodiff.Num) Number { return Number{z.Re.Mul(c), z.Im.Mul(c)} }

// TurnOfSign returns the change of y = z/|z| for a change d of z: the part of d that is across y, over |z|.
// That map is its own transpose.
func TurnOfSign(z, y, d Number) Number {
	return y.timesI().Times(Gradients["arg"](z).Dot(d)).Unless(z.IsZero())
}
