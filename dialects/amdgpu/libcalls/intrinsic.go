package libcalls

import (
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

var (
	// sameIntrinsics holds the functions that an intrinsic computes just as well.
	sameIntrinsics = map[string]*mlir.OpDef{
		"fabs": llvm.FAbsDef, "copysign": llvm.CopySignDef, "floor": llvm.FloorDef, "ceil": llvm.CeilDef, "trunc": llvm.FTruncDef,
		"rint": llvm.RintDef, "round": llvm.RoundDef, "sqrt": llvm.SqrtDef, "fma": llvm.FMADef, "ldexp": llvm.LdexpDef,
		"fmin": llvm.MinNumDef, "fmax": llvm.MaxNumDef, "mad": llvm.FMulAddDef,
	}
	// expandedIntrinsics holds those that the backend expands in line, and cannot for doubles.
	expandedIntrinsics = map[string]*mlir.OpDef{
		"exp": llvm.ExpDef, "exp2": llvm.Exp2Def, "log": llvm.LogDef, "log2": llvm.Log2Def, "log10": llvm.Log10Def,
	}
)

// mayInline reports whether ordinary ops may take the call's place, and otherwise declines.
func (c *call) mayInline(r *rewrite.Rewriter) bool {
	switch {
	case c.op.NoInline() || c.callee.NoInline():
		r.Decline("the call is noinline")
	case llvm.HasAttr(c.caller, "strictfp") && !c.is("fabs", "copysign"):
		r.Decline("the caller is strictfp")
	default:
		return true
	}
	return false
}

func (c *call) mayExpand(r *rewrite.Rewriter) bool {
	switch {
	case c.elem() == mlir.F64:
		r.Decline("the backend has no such intrinsic for doubles")
	case c.flags == llvm.FastMathNone:
		r.Decline("the call has no fast-math flag")
	case c.elem() == mlir.F32 && llvm.HasAttr(c.caller, "minsize"):
		return c.has(r, llvm.FastMathApprox)
	default:
		return true
	}
	return false
}

func toIntrinsic(r *rewrite.Rewriter, c *call) {
	def := sameIntrinsics[c.name]
	if expanded := expandedIntrinsics[c.name]; expanded != nil && c.mayExpand(r) {
		def = expanded
	}
	if def == nil || !c.mayInline(r) {
		return
	}
	operands := make([]*mlir.Value, len(c.args))
	for i, arg := range c.args {
		operands[i] = inShapeOf(r, c.typ(), arg)
	}
	if def == llvm.LdexpDef && c.Params[0].Lanes > 0 { // the op takes only a scalar exponent
		r.ReplaceWithOp(c.op, llvm.CallIntrinsic(r, c.typ(), "llvm.ldexp", operands, c.flags))
		return
	}
	r.ReplaceWithOp(c.op, r.Create(def, mlir.Parts{Operands: operands, Results: []mlir.Type{c.typ()}}, c.flags))
}

// inShapeOf repeats a scalar in each lane, if t is a vector.
func inShapeOf(b mlir.Creator, t mlir.Type, v *mlir.Value) *mlir.Value {
	vector, ok := t.(*mlir.VectorType)
	if !ok || v.Type() != mlir.ElemType(v.Type()) {
		return v
	}
	poison := llvm.Poison(b, b.Context().WithElem(t, v.Type()))
	first := llvm.InsertElement(b, poison, v, llvm.ConstantInt(b, mlir.I64, 0))
	return llvm.ShuffleVector(b, first, poison, make([]int64, vector.NumElements())...)
}
