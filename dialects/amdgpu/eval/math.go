package eval

import (
	"math"
	"sync"

	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apfloat"
)

// A mathFunction is computed in float64 for each lane, and rounded once.
type mathFunction struct {
	arity int
	apply func(x []float64) float64
}

var mathFunctions = sync.OnceValue(func() map[string]mathFunction {
	fma := mathFunction{3, func(x []float64) float64 { return math.FMA(x[0], x[1], x[2]) }}
	table := map[string]mathFunction{"fma": fma, "mad": fma}
	for name, f := range map[string]func(float64) float64{
		"sin": math.Sin, "cos": math.Cos, "tan": math.Tan, "asin": math.Asin, "acos": math.Acos, "atan": math.Atan,
		"sinh": math.Sinh, "cosh": math.Cosh, "tanh": math.Tanh, "asinh": math.Asinh, "acosh": math.Acosh, "atanh": math.Atanh,
		"sinpi": sinPi, "cospi": cosPi, "tanpi": func(x float64) float64 { return sinPi(x) / cosPi(x) },
		"asinpi": overPi(math.Asin), "acospi": overPi(math.Acos), "atanpi": overPi(math.Atan),
		"exp": math.Exp, "exp2": math.Exp2, "exp10": func(x float64) float64 { return math.Pow(10, x) }, "expm1": math.Expm1,
		"log": math.Log, "log2": math.Log2, "log10": math.Log10, "log1p": math.Log1p,
		"sqrt": math.Sqrt, "cbrt": math.Cbrt, "rsqrt": func(x float64) float64 { return 1 / math.Sqrt(x) }, "recip": func(x float64) float64 { return 1 / x },
		"erf": math.Erf, "erfc": math.Erfc, "tgamma": math.Gamma,
		"fabs": math.Abs, "floor": math.Floor, "ceil": math.Ceil, "trunc": math.Trunc, "rint": math.RoundToEven, "round": math.Round,
	} {
		table[name] = mathFunction{1, func(x []float64) float64 { return f(x[0]) }}
	}
	for name, f := range map[string]func(x, y float64) float64{
		"pow": math.Pow, "pown": math.Pow, "powr": powr, "rootn": rootn, "atan2": math.Atan2, "hypot": math.Hypot, "fmod": math.Mod,
		"copysign": math.Copysign, "fmin": ignoringNaN(math.Min), "fmax": ignoringNaN(math.Max),
		"divide": func(x, y float64) float64 { return x / y }, "ldexp": func(x, n float64) float64 { return ldexp(x, int64(n)) },
	} {
		table[name] = mathFunction{2, func(x []float64) float64 { return f(x[0], x[1]) }}
	}
	return table
})

func (m mathFunction) call(f *interp.Frame, declared mlir.Function, args []interp.Value) []interp.Value {
	params, results := declared.Signature()
	if len(params) != m.arity || len(results) != 1 {
		f.Failf(interp.Undefined, "calls a function of the library that needs %d arguments and a result", m.arity)
	}
	return []interp.Value{m.onLanes(f, results[0], params, args)}
}

// sincos returns the sine, and stores the cosine.
func sincos(f *interp.Frame, declared mlir.Function, args []interp.Value) []interp.Value {
	params, results := declared.Signature()
	if len(params) != 2 || len(results) != 1 {
		f.Failf(interp.Undefined, "calls a sincos that needs 2 arguments and a result")
	}
	f.Codec(results[0]).Store(f, args[1], mathFunctions()["cos"].onLanes(f, results[0], params[:1], args))
	return []interp.Value{mathFunctions()["sin"].onLanes(f, results[0], params[:1], args)}
}

func (m mathFunction) onLanes(f *interp.Frame, result mlir.Type, params []mlir.Type, args []interp.Value) interp.Value {
	float, ok := mlir.ElemType(result).(*mlir.FloatType)
	if !ok {
		f.Failf(interp.Unsupported, "calls a function of the library for %s, which is no float", mlir.Brief(result))
	}
	lane := func(i int) interp.Value {
		x := make([]float64, len(params))
		for j, t := range params {
			arg := args[j].Elem(i)
			if arg.IsPoison() {
				return interp.Poison
			}
			if t, ok := mlir.ElemType(t).(*mlir.FloatType); ok {
				x[j] = arg.Float(t.Format()).Float64()
			} else {
				x[j] = float64(arg.Int(32))
			}
		}
		return interp.Float(apfloat.FromFloat64(float.Format(), m.apply(x)))
	}
	row, ok := result.(*mlir.VectorType)
	if !ok {
		return lane(0)
	}
	lanes := f.NewElems(row.NumElements())
	for i := range lanes {
		lanes[i] = lane(i)
	}
	return interp.Aggregate(lanes...)
}

func overPi(f func(float64) float64) func(float64) float64 {
	return func(x float64) float64 { return f(x) / math.Pi }
}

// sinPi reduces its argument before it multiplies, so that whole numbers give exactly zero.
func sinPi(x float64) float64 {
	turn := math.Remainder(x, 2)
	if turn == math.Trunc(turn) {
		return math.Copysign(0, x)
	}
	return math.Sin(math.Pi * turn)
}

func cosPi(x float64) float64 { return sinPi(0.5 - math.Abs(math.Remainder(x, 2))) }

func ldexp(x float64, n int64) float64 { return math.Ldexp(x, int(n)) }

func ignoringNaN(choose func(x, y float64) float64) func(x, y float64) float64 {
	return func(x, y float64) float64 {
		switch {
		case math.IsNaN(x):
			return y
		case math.IsNaN(y):
			return x
		}
		return choose(x, y)
	}
}

// powr is exp(y * log(x)), with the special values that follow from that.
func powr(x, y float64) float64 {
	if math.IsNaN(y * math.Log(x)) {
		return math.NaN()
	}
	return math.Pow(math.Abs(x), y)
}

func rootn(x, n float64) float64 {
	odd := int64(n)%2 != 0
	if n == 0 || x < 0 && !odd {
		return math.NaN()
	}
	root := math.Pow(math.Abs(x), 1/n)
	if odd {
		return math.Copysign(root, x)
	}
	return root
}
