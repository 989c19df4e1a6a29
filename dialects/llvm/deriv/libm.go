package deriv

import (
	"math"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// mathObservers are the functions of the maths library that return nothing with a derivative.
var mathObservers = strings.Fields(`nan isnan isinf finite __isnan __isinf __finite __fpclassify __signbit __issignaling __iseqsig
	fegetround feclearexcept fetestexcept feraiseexcept`)

// isMath reports whether name is that of a function in one of its precisions.
func isMath(name, base string) bool {
	suffix, ok := strings.CutPrefix(name, base)
	return ok && slices.Contains([]string{"", "f", "l", "f128"}, suffix)
}

// writesAnInteger reports whether op calls a function that returns an integer through its last argument, and gives that function's rule.
func writesAnInteger(name string, op *mlir.Op) (autodiff.Scalar, bool) {
	var like string
	if bare, reentrant := strings.CutSuffix(name, "_r"); reentrant && isMath(bare, "lgamma") {
		like = "lgamma"
	} else if isMath(name, "remquo") {
		like = "remainder"
	}
	rule, ok := autodiff.MathRule(like)
	return rule, ok && rule.Fits(op) && len(op.Operands()) == len(rule)+1 && isPointer(op.Operand(len(rule)))
}

// mathRule returns the rule of a call of the maths library that [autodiff.MathRule] does not have, or nil.
func mathRule(name string, op *mlir.Op) autodiff.Rule {
	if slices.ContainsFunc(mathObservers, func(base string) bool { return isMath(name, base) }) {
		return autodiff.Inactive{}
	}
	if rule, ok := writesAnInteger(name, op); ok {
		return rule
	}
	return nil
}

// intrinsicRule serves the intrinsics that have no op of their own, such as llvm.erf.f64.
func (t *target) intrinsicRule(op *mlir.Op) autodiff.Rule {
	if rule := AMDGPURule(t.module, op, (*llvm.CallIntrinsicOp)(op).Intrin()); rule != nil {
		return rule
	}
	if parts := strings.Split((*llvm.CallIntrinsicOp)(op).Intrin(), "."); len(parts) == 3 {
		if rule, ok := autodiff.MathRule(parts[1]); ok && rule.Fits(op) {
			return rule
		}
	}
	return x86Rule(op)
}

// calledByName lists the functions that derivatives need, and that LLVM has no intrinsic for.
var calledByName = []opcode.Code{"j0", "j1", "jn", "y0", "y1", "yn", "sinpi", "cospi", "scalb", "scalbln", "pown", "compoundn"}

// callMath calls a function of the maths library in the precision of typ, or returns nil if there is none.
func (t *target) callMath(b *mlir.Builder, name opcode.Code, typ mlir.Type, args []*mlir.Value) *mlir.Value {
	suffixes := map[mlir.Type]string{mlir.F32: "f", mlir.F64: "", mlir.F80: "l", mlir.F128: "l"}
	if strings.HasPrefix(t.triple(), "x86_64") {
		suffixes[mlir.F128] = "f128"
	}
	suffix, ok := suffixes[typ]
	if !ok || !slices.Contains(calledByName, name) {
		return nil
	}
	existing := t.symbols.Lookup(string(name) + suffix)
	if fn, ok := mlir.As[*llvm.FuncOp](existing); existing != nil && (!ok || !fn.Body().Empty()) {
		return nil // the program has its own use for the name
	}
	return t.callNamed(b, string(name)+suffix, typ, args...).Result(0)
}

// expandMath takes apart the functions that have two results.
func (t *target) expandMath(b *mlir.Builder, op *mlir.Op) {
	name, x := t.libraryName(op), op.Operands()
	is := func(base string, args int) bool { return len(x) == args && isMath(name, base) }
	_, writes := writesAnInteger(name, op)
	switch {
	case writes:
		// The call's rule knows of no write, so the call gets a cell of its own, which is never read a second time.
		cell, destination := t.Cell(b.At(mlir.AtStart(op.ParentRegion().Entry())), mlir.I32), x[len(x)-1]
		op.SetOperand(len(x)-1, cell)
		b.Point = mlir.After(op)
		llvm.Store(b, llvm.Load(b, mlir.I32, cell, mlir.With("volatile_", mlir.UnitValue)), destination)
	case is("modf", 2):
		fraction, whole := splitFraction(b, x[0])
		llvm.Store(b, whole, x[1])
		replace(op, fraction)
	case strings.HasPrefix(name, "llvm.modf."):
		fraction, whole := splitFraction(b, x[0])
		replace(op, aggregate(b, op.Result(0).Type(), fraction, whole))
	case is("sincos", 3):
		llvm.Store(b, llvm.Sin(b, x[0]), x[1])
		llvm.Store(b, llvm.Cos(b, x[0]), x[2])
		replace(op)
	case op.Def() == llvm.SinCosDef:
		replace(op, aggregate(b, op.Result(0).Type(), llvm.Sin(b, x[0]), llvm.Cos(b, x[0])))
	case is("frexp", 2):
		fraction, exponent := splitExponent(b, x[0], llvm.NewStructType(t.ctx, x[0].Type(), mlir.I32))
		llvm.Store(b, exponent, x[1])
		replace(op, fraction)
	case op.Def() == llvm.FrexpDef:
		fraction, exponent := splitExponent(b, x[0], op.Result(0).Type())
		replace(op, aggregate(b, op.Result(0).Type(), fraction, exponent))
	}
}

func splitFraction(b *mlir.Builder, x *mlir.Value) (fraction, whole *mlir.Value) {
	whole = llvm.FTrunc(b, x)
	exact := llvm.FCmp(b, llvm.FAbs(b, x), llvm.ConstantFloat(b, x.Type(), math.Inf(1)), llvm.FloatOEQ)
	return llvm.Select(b, exact, llvm.ConstantFloat(b, x.Type(), 0), llvm.FSub(b, x, whole)), whole
}

func splitExponent(b *mlir.Builder, x *mlir.Value, both mlir.Type) (fraction, exponent *mlir.Value) {
	exponent = llvm.ExtractValue(b, llvm.Frexp(b, both, x), 1)
	return llvm.Ldexp(b, x.Type(), x, llvm.Sub(b, llvm.ConstantInt(b, exponent.Type(), 0), exponent)), exponent
}
