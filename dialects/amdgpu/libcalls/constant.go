package libcalls

import (
	"math"
	"slices"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apfloat"
	"github.com/gomlir/gomlir/rewrite"
)

// lanesOf returns each lane of a constant of floats or integers, or nil if v is no such.
func lanesOf(v *mlir.Value) []float64 {
	constant := mlir.ConstantOf(v)
	lanes := make([]float64, shaped.Lanes(v.Type()))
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

// evaluated lists the functions that are worked out for any constants.
var evaluated = []string{
	"acos", "acosh", "acospi", "asin", "asinh", "asinpi", "atan", "atanh", "atanpi", "cbrt", "cos", "cosh", "cospi", "exp", "exp2", "exp10",
	"log", "log2", "log10", "pow", "pown", "powr", "rootn", "rsqrt", "sin", "sincos", "sinh", "sinpi", "tan", "tanh", "tanpi",
}

func evaluate(r *rewrite.Rewriter, c *call) {
	if !c.is(evaluated...) || !c.has(r, llvm.FastMathFast) {
		return
	}
	var operands [][]float64
	for i, p := range c.Params {
		if p.Pointer {
			continue
		}
		operands = append(operands, lanesOf(c.args[i]))
		if operands[i] == nil {
			r.Decline("an operand is not constant")
			return
		}
	}
	name := c.name
	if c.is("sincos") {
		llvm.Store(r, c.valueOf(r, "cos", operands...), c.args[1])
		name = "sin"
	}
	r.Replace(c.op, c.valueOf(r, name, operands...))
}

// valueOf builds the constant that a function gives for the lanes of operands that are typed as the call's.
func (c *call) valueOf(b mlir.Creator, name string, operands ...[]float64) *mlir.Value {
	x := make([]apfloat.Float, len(operands))
	return floats(b, c.typ(), func(lane int) float64 {
		for i, lanes := range operands {
			format := c.elem().Format()
			if c.Params[i].Elem == mlir.I32 {
				format = apfloat.F64
			}
			x[i] = apfloat.FromFloat64(format, lanes[lane])
		}
		return functions()[name].Apply(x).Float64()
	})
}
