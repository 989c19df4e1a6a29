package tape

import (
	"github.com/gomlir/gomlir/dialects/enzyme"
	"github.com/gomlir/gomlir/dialects/internal/derivbuild"
	"github.com/gomlir/gomlir/mlir"
)

// confine moves a local cell into the nested block that uses it, if it keeps nothing from one run of that block to the next.
// To carry it through all the ops around would take time and room in proportion to their depth.
func confine(cell *mlir.Value) {
	var outside *mlir.Op
	var inside []*mlir.Op
	for user := range cell.Users() {
		switch {
		case user.ParentRegion() != cell.Region():
			inside = append(inside, user)
		case outside == nil && user.Def() == enzyme.SetDef:
			outside = user
		default:
			return
		}
	}
	first, last := span(inside, cell.Region())
	if first == nil {
		return
	}
	staysZero := func() bool { return setsZero(last) && (outside == nil || setsZero(outside)) }
	if first.Def() != enzyme.SetDef && !staysZero() {
		return
	}
	if outside != nil {
		outside.Erase()
	}
	cell.Op().Move(mlir.Before(first))
}

// span returns the first and the last op that is or contains one of ops, in the innermost block that has them all.
// It returns nil unless that block is nested in an op of the region.
func span(ops []*mlir.Op, region *mlir.Region) (first, last *mlir.Op) {
	if len(ops) == 0 {
		return nil, nil
	}
	first, last = ops[0], ops[0]
	for _, op := range ops[1:] {
		for first.Block().Ancestor(op) == nil {
			first, last = first.Parent(), first.Parent()
			if first.ParentRegion() == region {
				return nil, nil
			}
		}
		if around := first.Block().Ancestor(op); around.IsBefore(first) {
			first = around
		} else if last.IsBefore(around) {
			last = around
		}
	}
	return first, last
}

func setsZero(op *mlir.Op) bool {
	if op.Def() != enzyme.SetDef {
		return false
	}
	value := mlir.ConstantOf(op.Operand(1))
	return value != nil && value == mlir.ConstantOf(derivbuild.Constant(mlir.NewBuilder(op.Context()), op.Operand(1).Type(), 0))
}
