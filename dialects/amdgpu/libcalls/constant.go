package libcalls

import (
	"math"
	"slices"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apfloat"
	"github.com/gomlir/gomlir/rewrite"
)

// lanesOf returns each lane of a constant of floats or integers, or nil if v is no such.
func lanesOf(v *mlir.Value) []float64 {
	count := 1
	if vector, ok := v.Type().(*mlir.VectorType); ok {
		count = int(vector.NumElements())
	}
	constant := mlir.ConstantOf(v)
	lanes := make([]float64, count)
	for i := range lanes {
		lane := constant
		if dense, ok := constant.(*mlir.DenseAttr); ok {
			lane = dense.At(v.Context(), i)
		}
		switch lane := lane.(type) {
		case *llvm.ZeroAttr:
		case *mlir.FloatAttr:
			lanes[i] = lane.Value().Float64()
		case *mlir.IntegerAttr:
			if !mlir.IsSignless(mlir.ElemType(v.Type())) {
				return nil
			}
			lanes[i] = float64(llvm.IntValue(lane, mlir.BitWidth(mlir.ElemType(v.Type()))).Int64())
		default:
			return nil
		}
	}
	return lanes
}

// splatOf returns the value of a constant that is the same in all lanes.
func splatOf(v *mlir.Value) (float64, bool) {
	lanes := lanesOf(v)
	if lanes == nil || slices.ContainsFunc(lanes, func(x float64) bool { return x != lanes[0] }) {
		return 0, false
	}
	return lanes[0], true
}

// floats builds the constant of type t whose lane i is lane(i), rounded.
func floats(b mlir.Creator, t mlir.Type, lane func(i int) float64) *mlir.Value {
	vector, ok := t.(*mlir.VectorType)
	if !ok {
		return llvm.ConstantFloat(b, t, lane(0))
	}
	lanes := make([]float64, vector.NumElements())
	for i := range lanes {
		lanes[i] = lane(i)
	}
	return llvm.Constant(b, t, b.Context().DenseFloats(vector, lanes...))
}

type point struct{ in, out float64 }

var negativeZero = math.Copysign(0, -1)

// odd returns the points of a function with f(-x) = -f(x), from any for positive x.
func odd(points ...point) []point {
	all := []point{{0, 0}, {negativeZero, negativeZero}}
	for _, p := range points {
		all = append(all, p, point{-p.in, -p.out})
	}
	return all
}

// atZeros returns the points of a function that has one value at both zeros.
func atZeros(out float64, others ...point) []point {
	return append(others, point{0, out}, point{negativeZero, out})
}

// exactValues holds the points at which any implementation gives the same result.
var exactValues = map[string][]point{
	"asinh": odd(), "atanh": odd(), "erf": odd(), "expm1": odd(), "sin": odd(), "sinh": odd(), "sinpi": odd(),
	"tan": odd(), "tanh": odd(), "tanpi": odd(),
	"asin": odd(point{1, math.Pi / 2}), "asinpi": odd(point{1, 0.5}),
	"atan": odd(point{1, math.Pi / 4}), "atanpi": odd(point{1, 0.25}), "cbrt": odd(point{1, 1}),

	"cos": atZeros(1), "cosh": atZeros(1), "cospi": atZeros(1), "erfc": atZeros(1),
	"exp": atZeros(1, point{1, math.E}), "exp2": atZeros(1, point{1, 2}), "exp10": atZeros(1, point{1, 10}),
	"acos": atZeros(math.Pi/2, point{1, 0}, point{-1, math.Pi}), "acospi": atZeros(0.5, point{1, 0}, point{-1, 1}),

	"acosh": {{1, 0}}, "log": {{1, 0}, {math.E, 1}}, "log2": {{1, 0}, {2, 1}}, "log10": {{1, 0}, {10, 1}},
	"sqrt": {{0, 0}, {1, 1}, {2, math.Sqrt2}}, "rsqrt": {{1, 1}, {2, 1 / math.Sqrt2}},
	"tgamma": {{1, 1}, {2, 1}, {3, 2}, {4, 6}},
}

func exactValue(r *rewrite.Rewriter, c *call) {
	points := exactValues[c.name]
	if points == nil {
		return
	}
	lanes := lanesOf(c.args[0])
	if lanes == nil {
		r.Decline("the operand is not constant")
		return
	}
	format := c.elem().Format()
	for i, x := range lanes {
		at := slices.IndexFunc(points, func(p point) bool { return apfloat.FromFloat64(format, p.in) == apfloat.FromFloat64(format, x) })
		if at < 0 {
			r.Decline("the result for this operand is not known exactly")
			return
		}
		lanes[i] = points[at].out
	}
	r.Replace(c.op, floats(r, c.typ(), func(i int) float64 { return lanes[i] }))
}

func overPi(f func(float64) float64) func(float64) float64 {
	return func(x float64) float64 { return f(x) / math.Pi }
}

func ofHalfTurns(f func(float64) float64) func(float64) float64 {
	return func(x float64) float64 { return f(math.Pi * math.Mod(x, 2)) }
}

var (
	ofOneOperand = map[string]func(float64) float64{
		"acos": math.Acos, "acosh": math.Acosh, "acospi": overPi(math.Acos),
		"asin": math.Asin, "asinh": math.Asinh, "asinpi": overPi(math.Asin),
		"atan": math.Atan, "atanh": math.Atanh, "atanpi": overPi(math.Atan),
		"cos": math.Cos, "cosh": math.Cosh, "cospi": ofHalfTurns(math.Cos),
		"sin": math.Sin, "sinh": math.Sinh, "sinpi": ofHalfTurns(math.Sin), "sincos": math.Sin,
		"tan": math.Tan, "tanh": math.Tanh, "tanpi": ofHalfTurns(math.Tan),
		"exp": math.Exp, "exp2": math.Exp2, "exp10": func(x float64) float64 { return math.Pow(10, x) },
		"log": math.Log, "log2": math.Log2, "log10": math.Log10,
		"cbrt": math.Cbrt, "rsqrt": func(x float64) float64 { return 1 / math.Sqrt(x) },
	}
	ofTwoOperands = map[string]func(x, y float64) float64{"pow": math.Pow, "powr": math.Pow, "pown": math.Pow, "rootn": root}
)

func root(x, n float64) float64 {
	if math.Mod(n, 2) != 0 {
		return math.Copysign(math.Pow(math.Abs(x), 1/n), x)
	}
	return math.Pow(x, 1/n)
}

func evaluate(r *rewrite.Rewriter, c *call) {
	unary, binary := ofOneOperand[c.name], ofTwoOperands[c.name]
	if unary == nil && binary == nil || !c.has(r, llvm.FastMathFast) {
		return
	}
	x := lanesOf(c.args[0])
	y := x
	if binary != nil {
		y = lanesOf(c.args[1])
	} else {
		binary = func(x, _ float64) float64 { return unary(x) }
	}
	if x == nil || y == nil {
		r.Decline("an operand is not constant")
		return
	}
	if c.is("sincos") {
		llvm.Store(r, floats(r, c.typ(), func(i int) float64 { return math.Cos(x[i]) }), c.args[1])
	}
	r.Replace(c.op, floats(r, c.typ(), func(i int) float64 { return binary(x[i], y[i]) }))
}
