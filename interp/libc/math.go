package libc

import (
	"maps"
	"math"

	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apfloat"
)

var unary = map[string]func(float64) float64{
	"sin": math.Sin, "cos": math.Cos, "tan": math.Tan, "asin": math.Asin, "acos": math.Acos, "atan": math.Atan,
	"sinh": math.Sinh, "cosh": math.Cosh, "tanh": math.Tanh, "asinh": math.Asinh, "acosh": math.Acosh, "atanh": math.Atanh,
	"exp": math.Exp, "exp2": math.Exp2, "expm1": math.Expm1, "exp10": func(x float64) float64 { return math.Pow(10, x) },
	"log": math.Log, "log2": math.Log2, "log10": math.Log10, "log1p": math.Log1p, "logb": math.Logb,
	"sqrt": math.Sqrt, "cbrt": math.Cbrt, "fabs": math.Abs, "erf": math.Erf, "erfc": math.Erfc,
	"ceil": math.Ceil, "floor": math.Floor, "trunc": math.Trunc, "round": math.Round,
	"roundeven": math.RoundToEven, "rint": math.RoundToEven, "nearbyint": math.RoundToEven,
	"j0": math.J0, "j1": math.J1, "y0": math.Y0, "y1": math.Y1,
	"tgamma": math.Gamma, "lgamma": func(x float64) float64 {
		y, _ := math.Lgamma(x)
		return y
	},
}

var binaries = map[string]func(x, y float64) float64{
	"pow": math.Pow, "atan2": math.Atan2, "hypot": math.Hypot, "fmod": math.Mod, "remainder": math.Remainder,
	"copysign": math.Copysign, "fdim": math.Dim,
	"fmax": exactly(apfloat.Float.MaxNum), "fmin": exactly(apfloat.Float.MinNum),
}

func exactly(apply func(x, y apfloat.Float) apfloat.Float) func(x, y float64) float64 {
	return func(x, y float64) float64 {
		return apply(apfloat.FromFloat64(apfloat.F64, x), apfloat.FromFloat64(apfloat.F64, y)).Float64()
	}
}

// mathFunctions has each function for double and, with the suffix f, for float. The declaration gives the types.
func mathFunctions() map[string]function {
	doubles := map[string]function{
		"fma": {3, fma}, "ldexp": {2, ldexp}, "scalbn": {2, ldexp}, "frexp": {2, frexp}, "modf": {2, modf}, "sincos": {3, sincos},
		"lround": toInteger(math.Round), "llround": toInteger(math.Round),
		"lrint": toInteger(math.RoundToEven), "llrint": toInteger(math.RoundToEven),
	}
	for name, apply := range unary {
		doubles[name] = function{1, func(c call) interp.Value { return c.rounded(apply(c.float(0))) }}
	}
	for name, apply := range binaries {
		doubles[name] = function{2, func(c call) interp.Value { return c.rounded(apply(c.float(0), c.float(1))) }}
	}
	all := maps.Clone(doubles)
	for name, fn := range doubles {
		all[name+"f"] = fn
	}
	return all
}

// floatType returns the type of the first parameter, which is that of all the function's floats.
func (c call) floatType() *mlir.FloatType {
	t, ok := c.paramType(0).(*mlir.FloatType)
	if !ok || t.Width() > 64 || mlir.AnyFloat.Accepts(c.resultType()) && c.resultType() != t {
		c.Failf(interp.Unsupported, "calls a function of libm that is not declared for one type of float")
	}
	return t
}

func (c call) float(i int) float64 { return c.args[i].Float(c.floatType().Format()).Float64() }

func (c call) rounded(x float64) interp.Value {
	return interp.Float(apfloat.FromFloat64(c.floatType().Format(), x))
}

func toInteger(round func(float64) float64) function {
	return function{1, func(c call) interp.Value {
		n, _ := apfloat.FromFloat64(apfloat.F64, round(c.float(0))).ToInt(64, true, apfloat.TowardZero)
		return c.integer(n.Int64())
	}}
}

func fma(c call) interp.Value {
	format := c.floatType().Format()
	z, _ := c.args[0].Float(format).FMA(c.args[1].Float(format), c.args[2].Float(format), apfloat.NearestEven)
	return interp.Float(z)
}

func ldexp(c call) interp.Value { return c.rounded(math.Ldexp(c.float(0), int(c.args[1].Int(32)))) }

func frexp(c call) interp.Value {
	fraction, exponent := math.Frexp(c.float(0))
	c.Codec(mlir.I32).Store(c.Frame, c.args[1], interp.Int(32, int64(exponent)))
	return c.rounded(fraction)
}

func modf(c call) interp.Value {
	whole, fraction := math.Modf(c.float(0))
	if math.IsInf(whole, 0) {
		fraction = math.Copysign(0, whole)
	}
	c.Codec(c.floatType()).Store(c.Frame, c.args[1], c.rounded(whole))
	return c.rounded(fraction)
}

func sincos(c call) interp.Value {
	sin, cos := math.Sincos(c.float(0))
	c.Codec(c.floatType()).Store(c.Frame, c.args[1], c.rounded(sin))
	c.Codec(c.floatType()).Store(c.Frame, c.args[2], c.rounded(cos))
	return interp.Value{}
}
