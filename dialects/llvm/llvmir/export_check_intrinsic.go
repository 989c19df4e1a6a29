package llvmir

import (
	"slices"
	"strings"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// checkIntrinsic holds an op against its intrinsic, which often accepts less than the dialect's verifier does.
func (x *Exporter) checkIntrinsic(op *mlir.Op, name string) {
	switch op.Def() {
	case llvm.LifetimeStartDef, llvm.LifetimeEndDef:
		x.require(mlir.Is[*llvm.AllocaOp](op.Operand(0)) || mlir.Is[*llvm.PoisonOp](op.Operand(0)),
			"needs the result of an alloca in LLVM IR")
	case llvm.CoroIDDef:
		x.require(x.constantOf(op.Operand(3)) != nil, "needs a constant as its last operand")
	case llvm.VAStartDef:
		x.require(x.fn.op.FunctionType().Variadic(), "needs a variadic function")
	case llvm.ThreadLocalAddressDef:
		address, ok := mlir.As[*llvm.AddressOfOp](op.Operand(0))
		x.require(ok && x.symbols.Lookup(address.GlobalName()).Prop("thread_local_") != nil, "needs the address of a thread-local global")
	}
	if !(signature{x, op}).fits(strings.TrimPrefix(name, "llvm.")) {
		x.failf("has types or constants that the intrinsic %s does not take", name)
	}
}

// A signature is the types of an op that stands for an intrinsic.
type signature struct {
	x  *Exporter
	op *mlir.Op
}

func (s signature) arg(i int) mlir.Type      { return s.op.Operand(i).Type() }
func (s signature) number(name string) int64 { return mlir.IntValue(s.op.Prop(name)) }

// like returns elem with the lanes of t.
func (s signature) like(t, elem mlir.Type) mlir.Type { return s.x.ctx.WithElem(t, elem) }

func (s signature) isPair(t, first, second mlir.Type) bool {
	return t == llvm.NewStructType(s.x.ctx, first, second)
}

func hasInts(t mlir.Type) bool   { return mlir.IsSignless(mlir.ElemType(t)) }
func hasFloats(t mlir.Type) bool { return llvm.AnyFloat.Accepts(mlir.ElemType(t)) }
func elemBits(t mlir.Type) int   { return mlir.BitWidth(mlir.ElemType(t)) }

func (s signature) fits(name string) bool {
	result, def := resultTypeOf(s.op), s.op.Def()
	if cast, ok := strings.CutPrefix(name, "experimental.constrained."); ok {
		return s.x.sameLanes(s.arg(0), result) && castFits(cast, s.arg(0), result)
	}
	switch {
	case strings.HasPrefix(name, "vp."), strings.HasPrefix(name, "experimental.vp."), strings.HasPrefix(name, "masked."):
		return s.lanesAgree() && s.fitsMasked(name)
	case strings.HasPrefix(name, "vector.reduce."):
		return result == mlir.ElemType(s.arg(len(s.op.Operands())-1))
	case strings.HasSuffix(name, ".with.overflow"):
		return s.arg(0) == s.arg(1) && s.isPair(result, s.arg(0), s.like(s.arg(0), mlir.I1))
	case strings.HasPrefix(name, "matrix."):
		return s.fitsMatrix()
	}
	switch def {
	case llvm.AbsDef, llvm.PowIDef, llvm.ThreadLocalAddressDef:
		return result == s.arg(0)
	case llvm.LdexpDef:
		return result == s.arg(0) && s.x.sameLanes(result, s.arg(1))
	case llvm.LRoundDef, llvm.LLRoundDef, llvm.LRintDef, llvm.LLRintDef:
		return hasInts(result) && s.x.sameLanes(result, s.arg(0))
	case llvm.SCmpDef, llvm.UCmpDef:
		return elemBits(result) > 1 && s.x.sameLanes(result, s.arg(0))
	case llvm.FrexpDef:
		exponent, err := llvm.ElemAt(result, 1)
		return err == nil && hasInts(exponent) && s.isPair(result, s.arg(0), exponent)
	case llvm.SinCosDef:
		return s.isPair(result, s.arg(0), s.arg(0))
	case llvm.IsFPClassDef:
		return result == s.like(s.arg(0), mlir.I1) && uint64(s.number("bit")) <= allFloatClasses
	case llvm.ByteSwapDef:
		return elemBits(result)%16 == 0
	case llvm.PtrMaskDef:
		pointer, _ := llvm.DataLayoutOf(s.op).Of(mlir.ElemType(result))
		return s.x.sameLanes(result, s.arg(1)) && int64(elemBits(s.arg(1))) == pointer.IndexBits
	case llvm.PrefetchDef:
		return uint64(s.number("rw")) < 2 && uint64(s.number("hint")) < 4 && uint64(s.number("cache")) < 2
	case llvm.VScaleDef, llvm.CoroSizeDef, llvm.CoroAlignDef:
		return mlir.IsSignless(result)
	case llvm.StepVectorDef:
		return elemBits(result) >= 8
	case llvm.ActiveLaneMaskDef:
		return s.arg(0) == s.arg(1) && llvm.VectorOf(mlir.I1).Accepts(result)
	case llvm.VectorInsertDef:
		return s.holdsRun(result, s.arg(1))
	case llvm.VectorExtractDef:
		return s.holdsRun(s.arg(0), result)
	case llvm.Deinterleave2Def:
		whole := s.arg(0).(*mlir.VectorType)
		half := s.x.ctx.ScalableVectorType([]int64{(whole.NumElements() + 1) / 2}, whole.ScalableDims(), whole.Elem())
		return whole.NumElements()%2 == 0 && s.isPair(result, half, half)
	case llvm.VACopyDef:
		return s.arg(0) == s.arg(1)
	case llvm.StackSaveDef:
		return llvm.PtrDef.Accepts(result)
	case llvm.EHTypeIDForDef:
		return result == mlir.I32
	}
	return !strings.HasPrefix(name, "coro.") || s.fitsCoroutine()
}

func castFits(cast string, from, to mlir.Type) bool {
	switch cast {
	case "trunc":
		return hasInts(to) && elemBits(to) < elemBits(from)
	case "zext", "sext":
		return hasInts(to) && elemBits(to) > elemBits(from)
	case "fptrunc":
		return hasFloats(from) && hasFloats(to) && (elemBits(to) < elemBits(from) || elemBits(from) == 0)
	case "fpext":
		return hasFloats(from) && hasFloats(to) && (elemBits(to) > elemBits(from) || elemBits(to) == 0)
	case "uitofp", "sitofp":
		return hasInts(from) && hasFloats(to)
	case "fptoui", "fptosi", "ptrtoint":
		return hasInts(to)
	}
	return llvm.PtrDef.Accepts(mlir.ElemType(to))
}

// lanesAgree reports whether all vectors among the operands and results have one length.
func (s signature) lanesAgree() bool {
	var first mlir.Type
	for _, t := range mlir.TypesOf(slices.Concat(s.op.Operands(), s.op.Results())) {
		if _, ok := t.(*mlir.VectorType); ok && first == nil {
			first = t
		} else if ok && !s.x.sameLanes(first, t) {
			return false
		}
	}
	return true
}

func (s signature) fitsMasked(name string) bool {
	result, operands := resultTypeOf(s.op), mlir.TypesOf(s.op.Operands())
	allAreResult := func(types []mlir.Type) bool {
		return !slices.ContainsFunc(types, func(t mlir.Type) bool { return t != result })
	}
	switch name {
	case "masked.expandload":
		return s.arg(0) == llvm.Ptr(s.x.ctx) && allAreResult(operands[2:])
	case "masked.compressstore":
		return s.arg(1) == llvm.Ptr(s.x.ctx)
	case "masked.load", "masked.gather":
		return len(operands) <= 3 && allAreResult(operands[2:])
	case "vp.load", "experimental.vp.strided.load":
		return llvm.AnyVector.Accepts(result)
	case "vp.select", "vp.merge":
		return allAreResult(operands[1:3])
	}
	switch {
	case result == nil:
		return true
	case strings.HasPrefix(name, "vp.reduce."):
		return result == s.arg(0) && result == mlir.ElemType(s.arg(1))
	case s.op.Def().Operands[0].Name == "src":
		return llvm.AnyVector.Accepts(result) && castFits(strings.TrimPrefix(name, "vp."), s.arg(0), result)
	}
	return allAreResult(operands[:len(operands)-2])
}

// holdsRun reports whether part can be the lanes of whole from the op's position on.
func (s signature) holdsRun(whole, part mlir.Type) bool {
	all, run, at := whole.(*mlir.VectorType), part.(*mlir.VectorType), s.number("pos")
	inside := all.Scalable() != run.Scalable() || at+run.NumElements() <= all.NumElements()
	return all.Elem() == run.Elem() && at >= 0 && at%run.NumElements() == 0 && inside
}

func (s signature) fitsMatrix() bool {
	result := resultTypeOf(s.op)
	holds := func(t mlir.Type, rows, columns string) bool {
		lanes := t.(*mlir.VectorType)
		return !lanes.Scalable() && lanes.NumElements() == s.number(rows)*s.number(columns) && (hasInts(t) || hasFloats(t))
	}
	switch s.op.Def() {
	case llvm.MatrixLoadDef:
		return holds(result, "rows", "columns") && s.arg(0) == llvm.Ptr(s.x.ctx)
	case llvm.MatrixStoreDef:
		return holds(s.arg(0), "rows", "columns") && s.arg(1) == llvm.Ptr(s.x.ctx)
	case llvm.MatrixTransposeDef:
		return holds(result, "rows", "columns") && result == s.arg(0)
	}
	sameElems := mlir.ElemType(s.arg(0)) == mlir.ElemType(result) && mlir.ElemType(s.arg(1)) == mlir.ElemType(result)
	return sameElems && holds(s.arg(0), "lhs_rows", "lhs_columns") && holds(s.arg(1), "lhs_columns", "rhs_columns") &&
		holds(result, "lhs_rows", "rhs_columns")
}

func (s signature) fitsCoroutine() bool {
	result, pointer := resultTypeOf(s.op), llvm.Ptr(s.x.ctx)
	for _, v := range s.op.Operands() {
		if llvm.PtrDef.Accepts(v.Type()) && v.Type() != pointer {
			return false
		}
	}
	switch s.op.Def() {
	case llvm.CoroIDDef, llvm.CoroSaveDef:
		return llvm.TokenDef.Accepts(result)
	case llvm.CoroSuspendDef:
		return result == mlir.I8
	case llvm.CoroEndDef:
		return llvm.VoidDef.Accepts(result) || result == mlir.I1 // LLVM still reads the older form.
	}
	return result == nil || result == pointer
}
