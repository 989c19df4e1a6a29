package deriv

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/alias"
	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/internal/derivbuild"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/mlir"
)

// outlineBlocks calls a function for each scf.execute_region that is left, as its blocks have no place in the op around it.
func (t target) outlineBlocks(fn *mlir.Op) {
	b := mlir.NewBuilder(fn.Context())
	for _, op := range slices.Collect(fn.WalkPost()) {
		if op.Def() != scf.ExecuteRegionDef || lendsStack(op) {
			continue
		}
		b.StandAt(op)
		captured := derivbuild.Captured(op.Region(0))
		outlined := derivbuild.Outline(t.module.Symbols, "region", op.Region(0), captured, mlir.TypesOf(op.Results()))
		for i, v := range t.Call(b, outlined, captured, mlir.TypesOf(op.Results())) {
			op.Result(i).ReplaceUses(v)
		}
		op.Erase()
	}
}

// lendsStack reports whether op yields or stores stack memory that it allocates, which a function could not.
func lendsStack(op *mlir.Op) bool {
	var aliases alias.Info
	isOwnStack := func(v *mlir.Value) bool { return mlir.Is[*memref.AllocaOp](v) && op.Contains(v.Op()) }
	for inner := range op.Walk() {
		var leaving []*mlir.Value
		if inner.Def() == scf.YieldDef && inner.Parent() == op {
			leaving = inner.Operands()
		} else if inner.Def() == memref.StoreDef {
			leaving = inner.Operands()[:1]
		}
		for _, v := range leaving {
			if autodiff.KindOf(v.Type())&autodiff.Pointer != 0 && slices.ContainsFunc(aliases.Underlying(v), isOwnStack) {
				return true
			}
		}
	}
	return false
}
