package functollvm

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/alias"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/lower/tollvm"
	"github.com/gomlir/gomlir/mlir"
)

// A bare pointer is both where a memref's elements are and what frees it. So an allocation that one may stand for must not
// be aligned by moving away from what malloc gave.

// prepareBarePointers keeps that so when every function passes bare pointers. It marks the functions whose allocations are
// still to be lowered, and fails if a function returns one that has been lowered and moved.
func prepareBarePointers(module *mlir.Op) error {
	var aliases alias.Info
	for op := range module.Walk() {
		switch op.Def() {
		case memref.AllocDef, memref.ReallocDef:
			if fn := functionAround(op); fn != nil && tollvm.NeedsAligning(op) {
				fn.SetAttr(tollvm.BarePointersAttr, mlir.UnitValue)
			}
		case funcs.ReturnDef:
			for _, v := range op.Operands() {
				if mlir.AnyMemRef.Accepts(v.Type()) && slices.ContainsFunc(aliases.Underlying(v), isMoved) {
					return op.Errorf("returns a bare pointer to an aligned allocation, which could not be freed: " +
						"give finalize-memref-to-llvm the option use-aligned-alloc, or run it after this pass")
				}
			}
		}
	}
	return nil
}

func functionAround(op *mlir.Op) *mlir.Op {
	for op != nil && op.Def() != funcs.FuncDef {
		op = op.Parent()
	}
	return op
}

// isMoved reports whether v is a lowered memref whose elements do not start where its allocation does.
func isMoved(v *mlir.Value) bool {
	allocated, aligned := field(v, tollvm.AllocatedField), field(v, tollvm.AlignedField)
	if cast, ok := mlir.As[*llvm.AddrSpaceCastOp](allocated); ok && allocated != aligned {
		allocated = cast.Op().Operand(0)
	}
	return allocated != aligned && mlir.Is[*llvm.CallOp](allocated)
}

// field returns one of the two pointers of a lowered memref, through the views that have passed it on, or nil if it is unknown.
func field(v *mlir.Value, position int64) *mlir.Value {
	const mostSteps = 1024 // A graph region may have a cycle.
	for range mostSteps {
		insert, ok := mlir.As[*llvm.InsertValueOp](v)
		switch {
		case v.Op() != nil && v.Op().Def() == mlir.UnrealizedCastDef && len(v.Op().Operands()) == 1:
			v = v.Op().Operand(0)
		case !ok:
			return nil
		case !slices.Equal(insert.Position(), []int64{position}):
			v = insert.Container()
		case mlir.Is[*llvm.ExtractValueOp](insert.Value()):
			v = insert.Value().Op().Operand(0)
		default:
			return insert.Value()
		}
	}
	return nil
}
