// Package licm holds the pass that moves invariant code out of loops.
package licm

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/loops"
	"github.com/gomlir/gomlir/internal/cancel"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
)

// Pass calls [Hoist] on each structured loop, the inner ones first.
var Pass = &pass.Pass{
	Name: "loop-invariant-code-motion",
	Doc:  "moves ops that compute the same in each iteration out of their loops.",
	Run:  run,
}

func run(r *pass.Run) error {
	moved := 0
	for op := range r.Op.WalkPost() {
		r.Poll()
		if len(op.Regions()) > 0 && op != r.Op {
			if loop, ok := mlir.As[loops.Structured](op); ok {
				moved += Hoist(loop)
			}
		}
	}
	r.Count("ops hoisted", moved)
	r.Preserve(pass.Dominance)
	if moved == 0 {
		r.Unchanged()
	}
	return nil
}

// Hoist moves before a loop the ops directly in it that have no effects, are
// speculatable and use none of its values. It returns their number.
func Hoist(loop loops.Structured) (moved int) {
	poller := cancel.Of(loop.Op())
	for _, region := range loop.LoopRegions() {
		queue := slices.Collect(region.Ops())
		for i := 0; i < len(queue) && !poller.Cancelled(); i++ {
			op := queue[i]
			if op.ParentRegion() != region || !invariant(op, region) {
				continue
			}
			op.Move(mlir.Before(loop))
			moved++
			for _, v := range op.Results() {
				queue = slices.AppendSeq(queue, v.Users())
			}
		}
	}
	return moved
}

func invariant(op *mlir.Op, region *mlir.Region) bool {
	if op.MightHave(mlir.Terminator) {
		return false
	}
	for inner := range op.Walk() {
		if slices.ContainsFunc(inner.Operands(), func(v *mlir.Value) bool { return v.Region() == region }) {
			return false
		}
	}
	return mlir.IsEffectFree(op) && mlir.IsSpeculatable(op)
}
