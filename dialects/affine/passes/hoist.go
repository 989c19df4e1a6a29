package passes

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/dependence"
	"github.com/gomlir/gomlir/dialects/affine"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/rewrite"
)

// Hoist is the pass that moves invariant ops out of each affine.for, loads and stores too.
var Hoist = &pass.Pass{
	Name: "affine-loop-invariant-code-motion",
	Doc:  "moves ops that do the same in each round out of affine loops, loads and stores too.",
	Run: func(run *pass.Run) error {
		r := run.Rewriter()
		var info dependence.Info
		for _, loop := range slices.Backward(loopsIn(run.Op)) {
			r.Attempt("affine-hoist", loop.Op(), func() { hoist(r, &info, loop) })
		}
		return nil
	},
}

func hoist(r *rewrite.Rewriter, info *dependence.Info, loop *affine.ForOp) {
	body, all := bodyOf(loop), info.Set(dependence.Touches(loop))
	// An op that may be undefined moves only if it is sure to be reached.
	reached := alwaysRuns(loop)
	for op := range body.Ops() {
		touches := dependence.Touches(op)
		reached = reached && !dependence.Opaque(touches)
		if op == body.Last() || !reached && !mlir.IsSpeculatable(op) || usesAny(op, func(v *mlir.Value) bool { return v.Block() == body }) {
			continue
		}
		if mlir.IsEffectFree(op) || reached && mlir.Is[affine.Access](op) && !isDisturbed(info, touches[0], all, loop) {
			r.Move(op, mlir.Before(loop))
		}
	}
}

// isDisturbed reports whether the loop may write what an access touches, or read what it writes before it does.
func isDisturbed(info *dependence.Info, access dependence.Touch, all *dependence.Set, loop *affine.ForOp) bool {
	return all.Any(access, func(other dependence.Touch) bool {
		holder := bodyOf(loop).Ancestor(other.Op) // It is nil once the other has been hoisted.
		return holder != nil && holder != access.Op && (other.Writes || holder.IsBefore(access.Op)) &&
			info.Depends(access, other, loop.Op().Block())
	})
}
