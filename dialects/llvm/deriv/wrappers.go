package deriv

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// Unoptimised code has a function for each SIMD instruction and each cast of bits. Only with those inlined can a
// trick on the bits of floats be seen whole, with its constants.

// Bounds on inlining, in ops.
const (
	largestWrapper  = 128
	largestAccessor = 16
	mostInlined     = 1 << 16
)

// InlineWrappers makes the target an [autodiff.Unwrapper].
func (t *target) InlineWrappers(fn *mlir.Op, hasRule func(call mlir.Call, name string) bool) {
	b, budget := mlir.NewBuilder(t.ctx), mostInlined
	onVectors := slices.ContainsFunc(slices.Collect(fn.Region(0).Walk()), makesVector)
	for work := slices.Collect(mlir.All[*llvm.CallOp](fn)); len(work) > 0 && budget > 0; work = work[1:] {
		call := work[0]
		name, _ := call.Callee()
		callee, ok := mlir.As[*llvm.FuncOp](t.symbols.Lookup(name))
		if !ok || !isInlinable(call, callee) {
			continue
		}
		ops := slices.Collect(callee.Body().Ops())
		wraps := len(ops) <= largestWrapper && (slices.ContainsFunc(ops, makesVector) || castsBits(callee)) ||
			onVectors && len(ops) <= largestAccessor
		if !wraps || hasRule(call, name) {
			continue
		}
		var copies mlir.Mapping
		for i, arg := range callee.Body().Args() {
			copies.Set(arg, call.CallArgs()[i])
		}
		for _, op := range ops[:len(ops)-1] {
			b.Point = mlir.Before(call.Op())
			if op.Def() == llvm.AllocaDef {
				b.Point = mlir.AtStart(fn.Region(0).Entry())
				b.Clone(op.Operand(0).Op(), &copies)
			}
			if inner, ok := mlir.As[*llvm.CallOp](b.Clone(op, &copies)); ok {
				work = append(work, inner)
			}
		}
		var results []*mlir.Value
		for _, v := range ops[len(ops)-1].Operands() {
			results = append(results, copies.Value(v))
		}
		replace(call.Op(), results...)
		budget -= len(ops)
	}
}

func makesVector(op *mlir.Op) bool {
	return slices.ContainsFunc(op.Results(), func(v *mlir.Value) bool { return mlir.AnyVector.Accepts(v.Type()) })
}

// castsBits reports whether a function, which calls no other, touches both floats and integers of one width.
func castsBits(fn *llvm.FuncOp) bool {
	var floats, integers []int
	note := func(t mlir.Type) {
		if mlir.AnyFloat.Accepts(t) {
			floats = append(floats, mlir.BitWidth(t))
		} else {
			integers = append(integers, mlir.BitWidth(t))
		}
	}
	for op := range fn.Body().Ops() {
		switch op.Def() {
		case llvm.LoadDef, llvm.StoreDef:
			_, t := accessed(op)
			note(t)
		case llvm.BitcastDef:
			note(op.Operand(0).Type())
			note(op.Result(0).Type())
		case llvm.CallDef:
			return false
		}
	}
	return slices.ContainsFunc(floats, func(width int) bool { return slices.Contains(integers, width) })
}

// isInlinable reports whether a callee is one plain block, which no optimiser was told to keep apart.
func isInlinable(call *llvm.CallOp, callee *llvm.FuncOp) bool {
	body := callee.Body()
	if !body.HasOneBlock() || body.Entry().Last().Def() != llvm.ReturnDef || call.CalleeType() != callee.FunctionType() ||
		callee.FunctionType().Variadic() || callee.NoInline() && !callee.OptimizeNone() {
		return false
	}
	for i := range body.Args() {
		if mlir.ArgAttrs(callee, i).Get("llvm.byval") != nil {
			return false
		}
	}
	for op := range body.Ops() {
		inner, calls := mlir.As[*llvm.CallOp](op)
		if op.Def() == llvm.AllocaDef && mlir.ConstantOf(op.Operand(0)) == nil || calls && inner.CallTarget() == call.CallTarget() {
			return false
		}
	}
	return true
}
