package libc

import (
	"math"
	"math/big"
	"slices"

	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apfloat"
	"github.com/gomlir/gomlir/mlir/apint"
	"github.com/gomlir/gomlir/mlir/apmath"
)

type float = apfloat.Float

const nearest = apfloat.NearestEven

func rounded(x float, _ apfloat.Status) float { return x }

// mathFunctions has each function for double, and with a suffix for the other types. The declaration gives the types.
func mathFunctions() map[string]function {
	doubles := map[string]function{
		"fma": {3, fma}, "frexp": {2, frexp}, "modf": {2, modf}, "sincos": {3, sincos}, "remquo": {3, remquo},
		"logb": {1, logb}, "ilogb": {1, ilogb}, "nextafter": {2, nextAfter}, "nexttoward": {2, nextAfter}, "lgamma": {1, lgamma},
		"lround": toInteger(apfloat.NearestAway), "llround": toInteger(apfloat.NearestAway),
		"lrint": toInteger(nearest), "llrint": toInteger(nearest),
		"ldexp": withInteger(ldexp), "scalbn": withInteger(ldexp), "scalbln": withInteger(ldexp),
		"pown": withInteger(apmath.Pown), "rootn": withInteger(apmath.Rootn),
		"pow": binary(apmath.Pow, true), "powr": binary(apmath.Powr, true), "atan2": binary(apmath.Atan2, true),
	}
	ofOne := apmath.ByName()
	ofOne["j0"], ofOne["j1"], ofOne["y0"], ofOne["y1"] = apmath.J0, apmath.J1, apmath.Y0, apmath.Y1
	ofOne["roundeven"], ofOne["nearbyint"] = ofOne["rint"], ofOne["rint"]
	delete(ofOne, "lgamma") // It also sets signgam.
	for name, apply := range ofOne {
		// A zero from one of these is an underflow, unless the operand is zero or infinite.
		doubles[name] = unary(apply, slices.Contains([]string{"exp", "exp2", "exp10", "erfc", "tgamma", "j1"}, name))
	}
	for name, apply := range map[string]func(x, y float) float{
		"hypot": apmath.Hypot, "atan2pi": apmath.Atan2Pi, "copysign": float.CopySign, "fdim": fdim,
		"fmax": float.MaxNum, "fmin": float.MinNum, "fmaximum": float.Maximum, "fminimum": float.Minimum,
		"fmaximum_num": float.MaximumNum, "fminimum_num": float.MinimumNum,
		"fmod": func(x, y float) float { return rounded(x.Mod(y)) },
		"remainder": func(x, y float) float {
			rest, _ := remainder(x, y)
			return rest
		},
	} {
		doubles[name] = binary(apply, false)
	}
	addComplexFunctions(doubles)
	all := map[string]function{}
	for _, suffix := range []string{"", "f", "l", "f128"} {
		for name, fn := range doubles {
			all[name+suffix] = fn
		}
		all["lgamma"+suffix+"_r"] = function{2, func(c call) interp.Value { return lgammaWithSign(c, c.args[1]) }}
	}
	return all
}

// floatParam returns the type of a parameter that must be a float.
func (c call) floatParam(i int) *mlir.FloatType {
	t, ok := c.paramType(i).(*mlir.FloatType)
	if !ok {
		c.Failf(interp.Unsupported, "calls a function of libm that is not declared for floats")
	}
	return t
}

// float returns an argument whose type is that of the first one, and of the result if that is a float.
func (c call) float(i int) float {
	t := c.floatParam(i)
	if result, ok := c.resultType().(*mlir.FloatType); t != c.paramType(0) || ok && result != t {
		c.Failf(interp.Unsupported, "calls a function of libm that is not declared for one type of float")
	}
	return c.args[i].Float(t.Format())
}

// reported returns the result y of some operands, and sets errno if it is an error.
func (c call) reported(y float, zeroIsUnderflow bool, operands ...float) interp.Value {
	switch {
	case y.IsFinite() && !y.IsZero() || slices.ContainsFunc(operands, float.IsNaN):
	case y.IsNaN():
		c.setErrno(domainError)
	case slices.ContainsFunc(operands, float.IsInf):
	case y.IsInf() || zeroIsUnderflow && !slices.ContainsFunc(operands, float.IsZero):
		c.setErrno(rangeError)
	}
	return interp.Float(y)
}

func unary(apply func(float) float, zeroIsUnderflow bool) function {
	return function{1, func(c call) interp.Value {
		x := c.float(0)
		return c.reported(apply(x), zeroIsUnderflow, x)
	}}
}

func binary(apply func(x, y float) float, zeroIsUnderflow bool) function {
	return function{2, func(c call) interp.Value {
		x, y := c.float(0), c.float(1)
		return c.reported(apply(x, y), zeroIsUnderflow, x, y)
	}}
}

func withInteger(apply func(x float, n apint.Int) float) function {
	return function{2, func(c call) interp.Value {
		x := c.float(0)
		return c.reported(apply(x, apint.New(64, c.signed(1))), true, x)
	}}
}

// toInteger gives the most negative integer for what does not fit, as x86 does.
func toInteger(mode apfloat.RoundingMode) function {
	return function{1, func(c call) interp.Value {
		n, status := c.float(0).ToInt(c.resultWidth(), true, mode)
		if status&apfloat.Invalid != 0 {
			n = apint.MinSigned(n.Width())
		}
		return interp.WideInt(n)
	}}
}

func ldexp(x float, n apint.Int) float {
	return rounded(x.Scale(int(min(max(n.Int64(), math.MinInt32), math.MaxInt32)), nearest))
}

func fdim(x, y float) float {
	if order := x.Compare(y); order == apfloat.Less || order == apfloat.Equal {
		return x.Format().Zero(false)
	}
	return rounded(x.Sub(y, nearest))
}

// remainder subtracts the nearest multiple of y from x, the even one on a tie. It also returns the low three bits of the multiplier.
func remainder(x, y float) (rest float, count int64) {
	if !x.IsFinite() || !y.IsFinite() || x.IsZero() || y.IsZero() {
		return rounded(x.Mod(y)), 0
	}
	a, _ := x.Abs().Big().Rat(nil)
	b, _ := y.Abs().Big().Rat(nil)
	ratio := a.Quo(a, b)
	multiplier, left := new(big.Int).QuoRem(ratio.Num(), ratio.Denom(), new(big.Int))
	rest, count = rounded(x.Mod(y)), int64(multiplier.Bit(0)+2*multiplier.Bit(1)+4*multiplier.Bit(2))
	if order := left.Lsh(left, 1).Cmp(ratio.Denom()); order > 0 || order == 0 && count%2 == 1 {
		rest, count = rounded(rest.Sub(y.CopySign(x), nearest)), count+1
	}
	if x.IsNegative() != y.IsNegative() {
		return rest, -(count % 8)
	}
	return rest, count % 8
}

func (c call) storeInt(pointer interp.Value, n int64) {
	c.Codec(mlir.I32).Store(c.Frame, pointer, interp.Int(32, n))
}

func (c call) storeFloat(pointer interp.Value, x float) {
	c.Codec(c.paramType(0)).Store(c.Frame, pointer, interp.Float(x))
}

func remquo(c call) interp.Value {
	rest, count := remainder(c.float(0), c.float(1))
	c.storeInt(c.args[2], count)
	return interp.Float(rest)
}

func fma(c call) interp.Value {
	return interp.Float(rounded(c.float(0).FMA(c.float(1), c.float(2), nearest)))
}

func frexp(c call) interp.Value {
	fraction, exponent := c.float(0).Frexp()
	c.storeInt(c.args[1], int64(exponent))
	return interp.Float(fraction)
}

func modf(c call) interp.Value {
	integer, fraction := c.float(0).Modf()
	c.storeFloat(c.args[1], integer)
	return interp.Float(fraction)
}

func sincos(c call) interp.Value {
	x := c.float(0)
	sine := apmath.Sin(x)
	c.storeFloat(c.args[1], sine)
	c.storeFloat(c.args[2], apmath.Cos(x))
	return c.reported(sine, false, x)
}

func logb(c call) interp.Value {
	x := c.float(0)
	_, exponent := x.Frexp()
	switch {
	case x.IsZero():
		return interp.Float(x.Format().Inf(true))
	case x.IsFinite():
		return interp.Float(apfloat.FromFloat64(x.Format(), float64(exponent-1)))
	}
	return interp.Float(x.Abs())
}

func ilogb(c call) interp.Value {
	x := c.float(0)
	_, exponent := x.Frexp()
	if x.IsFinite() && !x.IsZero() {
		return c.integer(int64(exponent - 1))
	}
	c.setErrno(domainError)
	if x.IsInf() {
		return c.integer(math.MaxInt32)
	}
	return c.integer(math.MinInt32)
}

func nextAfter(c call) interp.Value {
	x, y := c.float(0), c.args[1].Float(c.floatParam(1).Format())
	f := x.Format()
	var next float
	switch order := rounded(x.Convert(apfloat.F128, nearest)).Compare(rounded(y.Convert(apfloat.F128, nearest))); {
	case order == apfloat.Unordered:
		return interp.Float(x.Maximum(rounded(y.Convert(f, nearest))))
	case order == apfloat.Equal:
		return interp.Float(x.CopySign(y))
	case x.IsInf():
		return interp.Float(f.Largest(x.IsNegative()))
	case x.IsZero():
		return interp.Float(f.Smallest(order == apfloat.Greater))
	case order == apfloat.Less:
		next = rounded(x.Add(f.Smallest(false), apfloat.TowardPositive))
	default:
		next = rounded(x.Sub(f.Smallest(false), apfloat.TowardNegative))
	}
	if !next.IsNormal() {
		c.setErrno(rangeError)
	}
	return interp.Float(next.CopySign(x))
}

func lgamma(c call) interp.Value { return lgammaWithSign(c, c.LibraryMemory("signgam", 4)) }

// lgammaWithSign stores the sign of the gamma function, which below zero is that of sin(πx).
func lgammaWithSign(c call, sign interp.Value) interp.Value {
	x := c.float(0)
	c.storeInt(sign, 1)
	if x.IsNegative() && x.IsFinite() && (x.IsZero() || !x.IsInteger()) && apmath.SinPi(x).IsNegative() {
		c.storeInt(sign, -1)
	}
	return c.reported(apmath.Lgamma(x), false, x)
}
