package deriv

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/cf"
	"github.com/gomlir/gomlir/dialects/golang"
	"github.com/gomlir/gomlir/mlir"
)

// BranchAroundCalls turns a select into a branch if only one of its sides needs a call of package math.
// The rules of derivatives have such sides for rare arguments, and Go's compiler would compute both.
func BranchAroundCalls(fn *mlir.Op) {
	for _, choice := range slices.Backward(slices.Collect(mlir.All[*arith.SelectOp](fn))) {
		op := choice.Op()
		sides := [][]*mlir.Op{onlyFor(op.Use(1)), onlyFor(op.Use(2))}
		if !slices.ContainsFunc(slices.Concat(sides...), isLibraryCall) {
			continue
		}
		b := mlir.NewBuilder(fn.Context())
		b.Loc = op.Loc()
		before := op.Block()
		after := before.Split(op)
		var targets []cf.Target
		for i, ops := range sides {
			side := fn.Context().NewBlock()
			fn.Region(0).Insert(side, after)
			for _, each := range slices.Backward(ops) {
				each.Move(mlir.AtEnd(side))
			}
			cf.Br(b.At(mlir.AtEnd(side)), after, op.Operand(1+i))
			targets = append(targets, cf.To(side))
		}
		cf.CondBr(b.At(mlir.AtEnd(before)), op.Operand(0), targets[0], targets[1])
		op.Result(0).ReplaceUses(after.AddArg(op.Result(0).Type(), op.Loc()))
		op.Erase()
	}
}

// onlyFor returns the ops in its block that serve nothing but one use, each before those that it uses.
func onlyFor(use *mlir.Use) (ops []*mlir.Op) {
	for work := []*mlir.Value{use.Value()}; len(work) > 0; work = work[1:] {
		op := work[0].Op()
		if op == nil || op.Block() != use.User().Block() || len(op.Results()) != 1 || !mlir.IsEffectFree(op) || slices.Contains(ops, op) {
			continue
		}
		if !slices.ContainsFunc(slices.Collect(work[0].Uses()), func(u *mlir.Use) bool { return u != use && !slices.Contains(ops, u.User()) }) {
			ops, work = append(ops, op), append(work, op.Operands()...)
		}
	}
	return ops
}

func isLibraryCall(op *mlir.Op) bool {
	switch opcode.Of(op).Code {
	case opcode.Exp, opcode.Log, opcode.Pow, opcode.Tan:
		return true
	}
	return op.Def() == golang.MathDef
}
