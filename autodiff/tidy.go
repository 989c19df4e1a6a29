package autodiff

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
)

// tidy removes what the sweeps leave and no dialect's own patterns would: additions to
// adjoints that are still zero, and branches to blocks that have no other way in.
func tidy(fn *mlir.Op) {
	for b := fn.Region(0).Entry(); b != nil; {
		if !mergeNext(b) {
			b = b.Next()
		}
	}
	for op := range fn.Walk() {
		if o := opcode.Of(op); o.Code == opcode.FAdd && o.Flags&opcode.NoSignedZeros != 0 {
			dropZero(op)
		}
	}
}

func mergeNext(b *mlir.Block) bool {
	branch := b.Last()
	if len(branch.Successors()) != 1 {
		return false
	}
	next := branch.Successor(0)
	passed, known := branch.SuccessorArgs(0)
	if !known || len(passed) != len(branch.Operands()) || next == b || next.OnlyEdge() == nil {
		return false
	}
	for i, v := range slices.Clone(passed) {
		next.Arg(i).ReplaceUses(v)
	}
	branch.Erase()
	for !next.Empty() {
		b.Append(next.First())
	}
	next.Erase()
	return true
}

func dropZero(sum *mlir.Op) {
	i := slices.IndexFunc(sum.Operands(), func(v *mlir.Value) bool { return mlir.IsFloat(v, 0) })
	if i < 0 {
		return
	}
	zero := sum.Operand(i)
	sum.Result(0).ReplaceUses(sum.Operand(1 - i))
	sum.Erase()
	if zero.Unused() {
		zero.Op().Erase()
	}
}
