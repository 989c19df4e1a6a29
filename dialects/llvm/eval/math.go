package eval

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/dialects/internal/numeric"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apfloat"
	"github.com/gomlir/gomlir/mlir/apint"
	"github.com/gomlir/gomlir/mlir/apmath"
)

func defineMath(r *mlir.Registry) {
	interp.Define(r, constrainedFPTrunc)
	interp.Define(r, numeric.As(opcode.FPExt), llvm.ConstrainedFPExtDef)
	interp.Define(r, constrainedToFloat, llvm.ConstrainedSIToFPDef, llvm.ConstrainedUIToFPDef)
	DefineIntrinsics(r, func(name string) Intrinsic { return mathIntrinsics[name] })
	interp.Define(r, roundToInt(apfloat.NearestAway), llvm.LRoundDef, llvm.LLRoundDef)
	interp.Define(r, roundToInt(apfloat.NearestEven), llvm.LRintDef, llvm.LLRintDef)
	numeric.Table{llvm.IsFPClassDef: isFPClass, llvm.SinCosDef: sinCos, llvm.FrexpDef: frexp}.Define(r)
}

// roundToInt gives the most negative integer, as x86 does, for what does not fit. That may be any number, but is not poison.
func roundToInt(mode apfloat.RoundingMode) numeric.Semantics {
	return func(c *interp.Compiler, op *mlir.Op) interp.Step {
		format, width := numeric.FormatOf(c, op.Operand(0)), c.Width(op.Result(0).Type())
		return c.Unary(op, func(x interp.Value) interp.Value {
			n, status := x.Float(format).ToInt(width, true, mode)
			if status&apfloat.Invalid != 0 {
				n = apint.MinSigned(width)
			}
			return interp.WideInt(n)
		})
	}
}

func isFPClass(c *interp.Compiler, op *mlir.Op) interp.Step {
	classes := mlir.IntValue(op.Prop("bit"))
	return numeric.OnFloats(func(x []apfloat.Float) interp.Value { return interp.Bool(classes>>classOf(x[0])&1 != 0) })(c, op)
}

// classOf returns the number of x's bit: the two kinds of NaN, then from minus to plus infinity.
func classOf(x apfloat.Float) int {
	if x.IsNaN() {
		return int(interp.Bool(!x.IsSignaling()).Bits())
	}
	magnitude := slices.Index([]bool{x.IsZero(), x.IsSubnormal(), x.IsNormal(), x.IsInf()}, true)
	if x.IsNegative() {
		return 5 - magnitude
	}
	return 6 + magnitude
}

func sinCos(c *interp.Compiler, op *mlir.Op) interp.Step {
	format := numeric.FormatOf(c, op.Operand(0))
	return pair(c, op, func(args []interp.Value) (interp.Value, interp.Value) {
		x := args[0].Float(format)
		return interp.Float(apmath.Sin(x)), interp.Float(apmath.Cos(x))
	})
}

func frexp(c *interp.Compiler, op *mlir.Op) interp.Step {
	format, width := numeric.FormatOf(c, op.Operand(0)), c.Width(pairTypes(c, op)[1])
	return pair(c, op, func(args []interp.Value) (interp.Value, interp.Value) {
		fraction, exponent := args[0].Float(format).Frexp()
		return interp.Float(fraction), interp.WideInt(apint.New(width, int64(exponent)))
	})
}

func pairTypes(c *interp.Compiler, op *mlir.Op) []mlir.Type {
	t, ok := op.Result(0).Type().(*llvm.StructType)
	operand := op.Operand(0).Type()
	if !ok || len(t.Elems()) != 2 || t.Elems()[0] != operand || !mlir.CompatibleShapes(t.Elems()[1], operand) {
		c.Failf(interp.Unsupported, "has a result that is not a pair in the shape of its operand")
	}
	return t.Elems()
}

// pair returns the step of an op whose result is a struct of two scalars, or of two vectors.
func pair(c *interp.Compiler, op *mlir.Op, apply func(args []interp.Value) (first, second interp.Value)) interp.Step {
	operands, result, n := c.Slots(op.Operands()), c.Slot(op.Result(0)), c.Codec(pairTypes(c, op)[0]).Len()
	args := make([]interp.Value, len(operands))
	at := func(f *interp.Frame, i int) (first, second interp.Value) {
		f.Poll()
		for j, slot := range operands {
			args[j] = f.Get(slot).Elem(i)
		}
		if numeric.AnyPoison(args) {
			return interp.Poison, interp.Poison
		}
		return apply(args)
	}
	if n == 0 {
		return func(f *interp.Frame) { f.Set(result, interp.Aggregate(at(f, 0))) }
	}
	return func(f *interp.Frame) {
		firsts, seconds := f.NewElems(int64(n)), f.NewElems(int64(n))
		for i := range n {
			firsts[i], seconds[i] = at(f, i)
		}
		f.Set(result, interp.Aggregate(interp.Aggregate(firsts...), interp.Aggregate(seconds...)))
	}
}

// A constrained op says how it rounds.
type constrained interface {
	mlir.OpLike
	Roundingmode() llvm.RoundingMode
}

func roundingOf(op constrained) apfloat.RoundingMode {
	return map[llvm.RoundingMode]apfloat.RoundingMode{
		llvm.RoundTowardZero: apfloat.TowardZero, llvm.RoundToNearestAway: apfloat.NearestAway,
		llvm.RoundUpward: apfloat.TowardPositive, llvm.RoundDownward: apfloat.TowardNegative,
		llvm.RoundToNearest: apfloat.NearestEven, llvm.RoundDynamic: apfloat.NearestEven,
	}[op.Roundingmode()]
}

func constrainedFPTrunc(c *interp.Compiler, op *llvm.ConstrainedFPTruncOp) interp.Step {
	return c.Compute(op, opcode.Operation{Code: opcode.FPTrunc, Rounding: roundingOf(op)})
}

func constrainedToFloat(c *interp.Compiler, op constrained) interp.Step {
	from, to := op.Op().Operand(0), op.Op().Result(0)
	if !mlir.CompatibleShapes(from.Type(), to.Type()) {
		c.Failf(interp.Undefined, "has a result that is not in the shape of its operand")
	}
	width, format := c.Width(from.Type()), numeric.FormatOf(c, to)
	mode, signed := roundingOf(op), op.Op().Def() == llvm.ConstrainedSIToFPDef
	return c.Unary(op, func(n interp.Value) interp.Value {
		return interp.Float(numeric.Rounded(apfloat.FromInt(format, n.WideInt(width), signed, mode)))
	})
}

// mathIntrinsics has the one intrinsic that clang makes of libm and that has no op.
var mathIntrinsics = map[string]Intrinsic{"llvm.modf": modf}

func modf(c *interp.Compiler, op *mlir.Op) interp.Step {
	if len(op.Operands()) != 1 || len(op.Results()) != 1 {
		c.Failf(interp.Undefined, "needs an argument and a result")
	}
	format := numeric.FormatOf(c, op.Operand(0))
	return pair(c, op, func(args []interp.Value) (interp.Value, interp.Value) {
		whole, fraction := args[0].Float(format).Modf()
		return interp.Float(fraction), interp.Float(whole)
	})
}
