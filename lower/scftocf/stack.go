package scftocf

import (
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// The body of a counted loop frees its stack memory each time that it ends. Blocks do not, so that must be spelled out.

// freeStack makes a body that is about to become part of the region around it use no more stack when it runs again.
func freeStack(r *rewrite.Rewriter, body *mlir.Region) {
	loop := body.Parent()
	var left *mlir.Op
	top := mlir.AtStart(loop.ParentRegion().Entry())
	eachAlloca(body, true, func(alloca *mlir.Op, once bool) {
		if once && isSmall(alloca) {
			r.Move(alloca, top)
		} else {
			left = alloca
		}
	})
	if left != nil {
		saved := llvm.StackSave(r.At(mlir.AtStart(body.Entry())), stackPointer(left))
		llvm.StackRestore(r.At(mlir.Before(body.Entry().Last())), saved)
	}
}

// checkStack refuses a loop whose stack only the llvm dialect could free, in a context that lacks it.
func checkStack(op *mlir.Op) (err error) {
	if !op.Has(mlir.AllocationScope) || op.Context().Dialect(llvm.Dialect.Name) != nil {
		return nil
	}
	eachAlloca(op.Region(0), true, func(alloca *mlir.Op, once bool) {
		if err == nil && (!once || !isSmall(alloca)) {
			err = alloca.Errorf("cannot be freed in each round of its loop in a context without the llvm dialect")
		}
	})
	return err
}

// eachAlloca visits the allocations that no scope inside the region frees. It tells whether each runs at most once in the region.
func eachAlloca(region *mlir.Region, once bool, visit func(alloca *mlir.Op, once bool)) {
	once = once && region.Entry() == region.Last()
	for op := range region.Ops() {
		switch def := op.Def(); {
		case def == memref.AllocaDef || def == llvm.AllocaDef:
			visit(op, once)
		case !op.Has(mlir.AllocationScope) && !op.Has(mlir.IsolatedFromAbove):
			for _, inner := range op.Regions() {
				eachAlloca(inner, once && (def == scf.IfDef || def == scf.IndexSwitchDef || def == scf.ExecuteRegionDef), visit)
			}
		}
	}
}

// maxHoisted is the size in bytes of the largest buffer that may hold on to its room for the whole function.
const maxHoisted = 4096

func isSmall(alloca *mlir.Op) bool {
	t, ok := alloca.Result(0).Type().(*mlir.MemRefType)
	if !ok || len(alloca.Operands()) > 0 {
		return false
	}
	elem, sized := mlir.DataLayoutOf(alloca).Of(t.Elem())
	return sized && t.NumElements() <= maxHoisted/max(elem.Stride(), 1)
}

// stackPointer returns the type of pointers to the stack that an alloca uses.
func stackPointer(alloca *mlir.Op) mlir.Type {
	t, ok := alloca.Result(0).Type().(*mlir.MemRefType)
	if !ok {
		return alloca.Result(0).Type()
	}
	if space, ok := t.Space().(*mlir.IntegerAttr); ok {
		return llvm.NewPtrType(alloca.Context(), space.Int64())
	}
	return llvm.Ptr(alloca.Context())
}
