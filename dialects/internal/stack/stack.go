// Package stack tells which ops take stack memory and which give it back, so that patterns keep a program's
// stack from growing.
package stack

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/loops"
	"github.com/gomlir/gomlir/mlir"
)

// Restores reports whether op is sure to give back the stack memory that its regions took. A loop with
// [mlir.AllocationScope] ends the life of that memory, but once it is lowered to branches it gives none back.
func Restores(op *mlir.Op) bool {
	return op.Has(mlir.AllocationScope) && !mlir.Is[loops.Structured](op)
}

// MayGrow reports whether running the region may leave the stack larger, as any op of unknown effects may.
func MayGrow(region *mlir.Region) bool {
	for op := range region.Ops() {
		if allocates, known := takes(op); allocates || !known || !Restores(op) && slices.ContainsFunc(op.Regions(), MayGrow) {
			return true
		}
	}
	return false
}

// Allocates reports whether the region declares stack memory that lives until the region ends.
func Allocates(region *mlir.Region) bool {
	for op := range region.Ops() {
		if allocates, _ := takes(op); allocates || !op.Has(mlir.AllocationScope) && slices.ContainsFunc(op.Regions(), Allocates) {
			return true
		}
	}
	return false
}

func takes(op *mlir.Op) (allocates, known bool) {
	effects, known := mlir.AppendEffects(nil, op)
	onHeap := op.Name() == "memref.alloc" || op.Name() == "memref.realloc"
	return !onHeap && slices.ContainsFunc(effects, func(e mlir.Effect) bool { return e.Kind&mlir.Allocates != 0 }), known
}
