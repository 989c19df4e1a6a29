package verify

import (
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

func regionEdges(branch mlir.RegionBranch) error {
	op := branch.Op()
	if err := edgesFrom(branch, op); err != nil {
		return err
	}
	for _, r := range op.Regions() {
		for b := range r.Blocks() {
			if end := b.Last(); end != nil && leavesRegion(end) {
				if err := edgesFrom(branch, end); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// leavesRegion is false of a terminator that can pass nothing on, such as an unreachable.
func leavesRegion(op *mlir.Op) bool {
	return op.Has(mlir.Terminator) && len(op.Successors()) == 0 && (op.Has(mlir.ReturnLike) || len(op.Def().Operands) > 0)
}

func edgesFrom(branch mlir.RegionBranch, from *mlir.Op) error {
	for _, edge := range branch.RegionEdges(from, nil) {
		passed := from.Operands()[edge.Start:edge.End]
		if slices.EqualFunc(passed, edge.Inputs, func(a, b *mlir.Value) bool { return a.Type() == b.Type() }) {
			continue
		}
		op, target := branch.Op(), "its results"
		if edge.To != nil {
			target = fmt.Sprintf("region #%d", edge.To.Index())
		}
		got, want := mlir.TypeList(mlir.TypesOf(passed)), mlir.TypeList(mlir.TypesOf(edge.Inputs))
		if from == op {
			return op.Errorf("passes (%s) to %s, where (%s) is expected", got, target, want)
		}
		return op.Errorf("passes (%s) from region #%d to %s, where (%s) is expected", got, from.ParentRegion().Index(), target, want).
			Notef(from.Origin(), "the values come from here")
	}
	return nil
}
