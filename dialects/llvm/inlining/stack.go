package inlining

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass/inline"
)

// frame returns a builder at the start of the region whose stack frame the call is in.
func frame(site *inline.Site) *mlir.Builder {
	op := site.Call.Op()
	for parent := op.Parent(); parent.Parent() != nil && !parent.MightHave(mlir.AllocationScope) && !parent.MightHave(mlir.IsolatedFromAbove); {
		op, parent = parent, parent.Parent()
	}
	return site.Builder.At(mlir.AtStart(op.ParentRegion().Entry()))
}

// scopeAllocas keeps the stack from growing when the call is in a loop. Fixed allocas become part of the
// caller's frame, live only in the body; if there are others, the body restores the stack pointer.
func scopeAllocas(site *inline.Site) {
	var fixed, bounded []*llvm.AllocaOp
	dynamic := false
	for i, b := range site.Blocks {
		for op := range b.Ops() {
			if alloca, ok := mlir.As[*llvm.AllocaOp](op); ok {
				if _, constant := mlir.ConstantOf(alloca.ArraySize()).(*mlir.IntegerAttr); !constant {
					dynamic = true
				} else if i == 0 {
					fixed = append(fixed, alloca)
				}
			}
		}
	}
	var stack *mlir.Value
	if dynamic {
		stack = llvm.StackSave(site.Builder.At(mlir.AtStart(site.Blocks[0])), llvm.Ptr(site.Builder.Context()))
	}
	entry := frame(site)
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

// copyByValue gives the body its own copy of each byval argument, unless it only reads memory that is
// aligned well enough.
func copyByValue(site *inline.Site) {
	effects, _ := site.Callee.Op().Prop("memory_effects").(*llvm.MemoryEffectsAttr)
	readOnly := effects != nil && slices.Contains([]llvm.ModRef{llvm.ModRefNone, llvm.ModRefRead}, effects.ArgMem())
	for i, arg := range site.Args {
		attrs := mlir.ArgAttrs(site.Callee, i)
		pointee, ok := attrs.Get("llvm.byval").(mlir.Type)
		if !ok {
			continue
		}
		target := mlir.DataLayoutOf(site.Callee)
		layout, _ := target.Of(pointee)
		align := max(layout.Align, mlir.IntValue(attrs.Get("llvm.align")))
		if readOnly && (align == layout.Align || tryToAlign(arg, align, target)) {
			continue
		}
		entry := frame(site)
		entry.Loc = arg.Loc()
		site.Args[i] = llvm.Alloca(entry, pointee, llvm.ConstantInt(entry, mlir.I64, 1), llvm.Align(align))
		site.Args[i].SetType(arg.Type())
		b := site.Builder.At(site.Builder.Point)
		b.Loc = arg.Loc()
		llvm.Memcpy(b, site.Args[i], arg, llvm.ConstantInt(b, mlir.I64, layout.Size()), false)
	}
}

// tryToAlign reports whether ptr is known to have an alignment. It raises that of an alloca, unless this
// would be the first reason to realign the stack.
func tryToAlign(ptr *mlir.Value, align int64, target *mlir.DataLayout) bool {
	if ptr.IsArg() {
		return ptr.Block().IsEntry() && mlir.IntValue(mlir.ArgAttrs(ptr.Block().Parent(), ptr.Index()).Get("llvm.align")) >= align
	}
	switch op := ptr.Op().View().(type) {
	case *llvm.AddressOfOp:
		global, ok := mlir.As[*llvm.GlobalOp](new(mlir.Symbols).Lookup(op, op.GlobalName()))
		return ok && mlir.IntValue(global.Op().Prop("alignment")) >= align
	case *llvm.AllocaOp:
		has, _ := op.Alignment()
		natural := mlir.IntValue(target.Named("dlti.stack_alignment")) / 8
		if has < align && (natural == 0 || align <= natural || has > natural) {
			op.SetAlignment(align)
			return true
		}
		return has >= align
	}
	return false
}
