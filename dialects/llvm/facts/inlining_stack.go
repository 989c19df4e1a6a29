package facts

import (
	"math"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass/inline"
)

// isFixed reports whether an alloca is part of the frame of a function with this entry block.
func isFixed(alloca *llvm.AllocaOp, entry *mlir.Block) bool {
	_, constant := mlir.ConstantOf(alloca.ArraySize()).(*mlir.IntegerAttr)
	return constant && alloca.Op().Block() == entry && !alloca.Inalloca()
}

func (b *body) addAlloca(dl *mlir.DataLayout, alloca *llvm.AllocaOp, entry *mlir.Block) {
	b.allocates = true
	if isFixed(alloca, entry) {
		count, _ := mlir.ConstInt(alloca.ArraySize())
		b.fixedBytes += sizeOf(dl, alloca.ElemType(), count.Uint64())
	} else if alloca.Op().Block() == entry && !alloca.Inalloca() {
		b.variableSizes = append(b.variableSizes, alloca.ArraySize())
	}
}

// sizeOf returns the bytes of an array, up to 2 GiB.
func sizeOf(dl *mlir.DataLayout, elem mlir.Type, count uint64) int64 {
	layout, _ := dl.Of(elem)
	return int64(min(float64(layout.Stride())*float64(count), math.MaxInt32))
}

func stackGain(site *inline.Site) int64 {
	bytes := bodyOf(site).fixedBytes
	for i := range site.Call.CallArgs() {
		if pointee, ok := mlir.ArgAttrs(site.Callee, i).Get("llvm.byval").(mlir.Type); ok {
			bytes += sizeOf(layoutOf(site), pointee, 1)
		}
	}
	return bytes
}

// willBeConstant reports whether a value of the callee's entry block follows from constants alone at this call.
func willBeConstant(site *inline.Site, v *mlir.Value) bool {
	seen := map[*mlir.Value]bool{v: true}
	for pending := []*mlir.Value{v}; len(pending) > 0; pending = pending[1:] {
		v := pending[0]
		if v.IsArg() {
			if mlir.ConstantOf(site.Call.CallArgs()[v.Index()]) == nil {
				return false
			}
			continue
		}
		if len(v.Op().Regions()) > 0 || !mlir.IsEffectFree(v.Op()) {
			return false
		}
		for _, operand := range v.Op().Operands() {
			if !seen[operand] {
				pending, seen[operand] = append(pending, operand), true
			}
		}
	}
	return true
}

// frame returns a builder for the body's fixed allocas, and whether that is in the caller's frame. Where several
// threads may run the call, it is at the start of the body.
func frame(site *inline.Site) (b *mlir.Builder, shared bool) {
	entry, _ := inline.FrameOf(site.Call)
	if entry == nil {
		return site.Builder.At(mlir.AtStart(site.Blocks[0])), false
	}
	return site.Builder.At(mlir.AtStart(entry)), true
}

// scopeAllocas keeps the stack from growing when the call is in a loop. Fixed allocas become part of the
// caller's frame, live only in the body; if there are others, the body restores the stack pointer.
func scopeAllocas(site *inline.Site) {
	entry, shared := frame(site)
	var fixed, bounded []*llvm.AllocaOp
	dynamic := false
	for op := range inlined(site) {
		if alloca, ok := mlir.As[*llvm.AllocaOp](op); ok && shared && isFixed(alloca, site.Blocks[0]) {
			fixed = append(fixed, alloca)
		} else if ok {
			dynamic = true
		}
	}
	var stack *mlir.Value
	if dynamic {
		space := mlir.IntValue(layoutOf(site).Named("dlti.alloca_memory_space"))
		stack = llvm.StackSave(site.Builder.At(mlir.AtStart(site.Blocks[0])), llvm.NewPtrType(site.Builder.Context(), space))
	}
	for _, alloca := range fixed {
		op, count := alloca.Op(), alloca.ArraySize()
		if !mlir.IsInt(count, 0) && !hasLifetime(alloca.Res()) {
			llvm.LifetimeStart(site.Builder.At(mlir.Before(op)), alloca.Res(), op.Loc())
			bounded = append(bounded, alloca)
		}
		op.SetOperand(0, llvm.Constant(entry, count.Type(), mlir.ConstantOf(count), op.Loc()))
		entry.Insert(op)
	}
	for _, b := range site.Blocks {
		if b.Last().Has(mlir.ReturnLike) {
			exit := site.Builder.At(mlir.Before(b.Last()))
			if dynamic {
				llvm.StackRestore(exit, stack)
			}
			for _, alloca := range bounded {
				llvm.LifetimeEnd(exit, alloca.Res(), alloca.Op().Loc())
			}
		}
	}
}

func hasLifetime(ptr *mlir.Value) bool {
	for pending := []*mlir.Value{ptr}; len(pending) > 0; pending = pending[1:] {
		for user := range pending[0].Users() {
			switch user.Def() {
			case llvm.LifetimeStartDef, llvm.LifetimeEndDef:
				return true
			case llvm.BitcastDef:
				pending = append(pending, user.Result(0))
			}
		}
	}
	return false
}
