package apmath

import "github.com/gomlir/gomlir/mlir/apfloat"

// ByName returns a new table of the functions of one number that C and OpenCL both have, under the names that they give them.
// Those that round to an integer, fabs and sqrt are among them.
func ByName() map[string]func(Float) Float {
	rounded := func(x Float, _ apfloat.Status) Float { return x }
	whole := func(mode apfloat.RoundingMode) func(Float) Float {
		return func(x Float) Float { return rounded(x.RoundToIntegral(mode)) }
	}
	return map[string]func(Float) Float{
		"sin": Sin, "cos": Cos, "tan": Tan, "asin": Asin, "acos": Acos, "atan": Atan,
		"sinh": Sinh, "cosh": Cosh, "tanh": Tanh, "asinh": Asinh, "acosh": Acosh, "atanh": Atanh,
		"sinpi": SinPi, "cospi": CosPi, "tanpi": TanPi, "asinpi": AsinPi, "acospi": AcosPi, "atanpi": AtanPi,
		"exp": Exp, "exp2": Exp2, "exp10": Exp10, "expm1": Expm1, "log": Log, "log2": Log2, "log10": Log10, "log1p": Log1p,
		"cbrt": Cbrt, "rsqrt": Rsqrt, "erf": Erf, "erfc": Erfc, "tgamma": Gamma, "lgamma": Lgamma,
		"floor": whole(apfloat.TowardNegative), "ceil": whole(apfloat.TowardPositive), "trunc": whole(apfloat.TowardZero),
		"rint": whole(apfloat.NearestEven), "round": whole(apfloat.NearestAway),
		"fabs": Float.Abs, "sqrt": func(x Float) Float { return rounded(x.Sqrt(apfloat.NearestEven)) },
	}
}
