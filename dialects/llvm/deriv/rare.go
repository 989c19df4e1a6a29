package deriv

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// A formula may select an exponential at the edge of its range, as that of tanh does. LLVM would call exp every time.

// skipRareCalls turns each such select into a branch around the call.
func (t *target) skipRareCalls(fn *mlir.Op) {
	if !t.hosted() {
		return
	}
	b := mlir.NewBuilder(t.ctx)
	for _, each := range slices.Collect(mlir.All[*llvm.SelectOp](fn)) {
		if op := each.Op(); op.Block().Region() == fn.Region(0) && selectsExponential(op) {
			branchAround(b, op)
		}
	}
}

// selectsExponential reports whether a select is the only use of a scalar exponential that may be reordered, as those of formulas may.
func selectsExponential(op *mlir.Op) bool {
	v := op.Operand(1)
	o := opcode.Of(v)
	_, isScalar := v.Type().(*mlir.FloatType)
	return isScalar && mlir.Is[*llvm.ExpOp](v.Op()) && o.Flags&opcode.Reassociate != 0 && v.OnlyUse() != nil && v.Block() == op.Block()
}

// branchAround replaces a select by a branch, and computes its first choice only when that is taken.
func branchAround(b *mlir.Builder, op *mlir.Op) {
	condition, chosen, otherwise := op.Operand(0), op.Operand(1), op.Operand(2)
	before := op.Block()
	rare := before.Split(op)
	after := rare.Split(op)
	op.Result(0).ReplaceUses(after.AddArg(chosen.Type(), op.Loc()))
	b.Point, b.Loc = mlir.AtEnd(before), op.Loc()
	op.Erase()

	condition = llvm.Freeze(b, condition) // a select may have an undefined condition, and a branch may not
	llvm.CondBr(b, llvm.Expect(b, condition, llvm.ConstantInt(b, mlir.I1, 0)), llvm.To(rare), llvm.To(after, otherwise))
	b.Point = mlir.AtEnd(rare)
	chosen.Op().Move(b.Point)
	llvm.Br(b, after, chosen)
}
