package libcalls

import (
	"sync"

	"github.com/gomlir/gomlir/mlir/apfloat"
	"github.com/gomlir/gomlir/mlir/apint"
	"github.com/gomlir/gomlir/mlir/apmath"
)

// A Function is what a builtin computes in one lane.
type Function struct {
	// Arity is the number of operands.
	Arity int
	// TakesInteger says that the second operand is an i32.
	TakesInteger bool
	// Apply is given floats of one format, except that an integer operand is an f64.
	Apply func(x []apfloat.Float) apfloat.Float
}

// FunctionNamed returns the mathematical builtin of a plain name, such as "pown".
func FunctionNamed(name string) (Function, bool) {
	f, ok := functions()[name]
	return f, ok
}

var functions = sync.OnceValue(func() map[string]Function {
	type float = apfloat.Float
	const nearest = apfloat.NearestEven
	rounded := func(x float, _ apfloat.Status) float { return x }
	integer := func(n float) apint.Int { return apint.New(64, int64(n.Float64())) }

	fma := Function{Arity: 3, Apply: func(x []float) float { return rounded(x[0].FMA(x[1], x[2], nearest)) }}
	table := map[string]Function{"fma": fma, "mad": fma}
	unary := apmath.ByName()
	unary["recip"] = func(x float) float { return rounded(apfloat.FromFloat64(x.Format(), 1).Div(x, nearest)) }
	for name, f := range unary {
		table[name] = Function{Arity: 1, Apply: func(x []float) float { return f(x[0]) }}
	}
	for name, f := range map[string]func(x, y float) float{
		"pow": apmath.Pow, "powr": apmath.Powr, "atan2": apmath.Atan2, "atan2pi": apmath.Atan2Pi, "hypot": apmath.Hypot,
		"copysign": float.CopySign, "fmin": float.MinimumNum, "fmax": float.MaximumNum,
		"fmod":   func(x, y float) float { return rounded(x.Mod(y)) },
		"divide": func(x, y float) float { return rounded(x.Div(y, nearest)) },
		"pown":   func(x, n float) float { return apmath.Pown(x, integer(n)) },
		"rootn":  func(x, n float) float { return apmath.Rootn(x, integer(n)) },
		"ldexp":  func(x, n float) float { return rounded(x.Scale(int(n.Float64()), nearest)) },
	} {
		takesInteger := name == "pown" || name == "rootn" || name == "ldexp"
		table[name] = Function{2, takesInteger, func(x []float) float { return f(x[0], x[1]) }}
	}
	return table
})
