package bufferize

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/bufferization"
	"github.com/gomlir/gomlir/dialects/linalg"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/lower/internal/blockargs"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/rewrite"
)

// EmptyToAlloc is empty-tensor-to-alloc-tensor.
var EmptyToAlloc = onlyPatterns("empty-tensor-to-alloc-tensor", "turns tensor.empty into bufferization.alloc_tensor.",
	rewrite.On("empty-to-alloc-tensor", func(r *rewrite.Rewriter, op *tensor.EmptyOp) {
		r.Replace(op, bufferization.AllocTensor(r, op.Result().Type(), op.DynamicSizes(), nil, nil))
	}))

// EliminateEmpty is eliminate-empty-tensors.
var EliminateEmpty = onlyPatterns("eliminate-empty-tensors",
	"computes a tensor in the place that it is then put in, and not in a tensor.empty.",
	rewrite.On("compute-in-slice", func(r *rewrite.Rewriter, op insertion) {
		if use := emptyStart(op.Source(), op.Op().Operands()[1:]); use != nil {
			r.StandAt(use.User())
			part := tensor.ExtractSlice(r, op.Dest(), op.Slice(), droppedDims(op.Slice(), linalg.Shape(op.Source()))...)
			r.SetOperand(use.User(), use.Index(), tensor.CastTo(r, op.Source().Type(), part))
		}
	}).For(tensor.InsertSliceDef, tensor.ParallelInsertSliceDef),
	rewrite.On("compute-in-destination", func(r *rewrite.Rewriter, op *bufferization.MaterializeInDestinationOp) {
		use := emptyStart(op.Source(), []*mlir.Value{op.Dest()})
		if use != nil && op.Dest().Type() == op.Source().Type() && !mlir.Is[*tensor.EmptyOp](op.Dest()) {
			r.SetOperand(use.User(), use.Index(), op.Dest())
		}
	}))

// onlyPatterns returns a pass that folds nothing, as a tensor that has become a constant cannot be written to.
func onlyPatterns(name, doc string, patterns ...*rewrite.Pattern) *pass.Pass {
	return &pass.Pass{Name: name, Doc: doc, Run: func(r *pass.Run) error {
		_, err := r.Rewrite(rewrite.Driver{Patterns: patterns, NoFolding: true, KeepConstants: true})
		return err
	}}
}

// emptyStart follows v back through the inits of ops in its block, to the use of a tensor.empty.
// It returns nil if there is none, or if the needed values come after that.
func emptyStart(v *mlir.Value, needed []*mlir.Value) *mlir.Use {
	last := v.OnlyUse()
	for last != nil && v.OnlyUse() != nil {
		op, ok := mlir.As[shaped.DestinationPassing](v)
		if !ok || !isSurelyFollowedBy(v.Op(), last.User()) {
			return nil
		}
		start, _ := op.InitRange()
		use := v.Op().Use(start + v.Index())
		if v = use.Value(); mlir.Is[*tensor.EmptyOp](v) {
			if slices.ContainsFunc(needed, func(v *mlir.Value) bool { return !blockargs.Precedes(v, use.User()) }) {
				return nil
			}
			return use
		}
	}
	return nil
}

// isSurelyFollowedBy reports whether the insertion runs whenever op does, so that its slice is in bounds there.
func isSurelyFollowedBy(op, insertion *mlir.Op) bool {
	return insertion.Block() == op.Block() || insertion.Def() == tensor.ParallelInsertSliceDef && insertion.Parent().Block() == op.Block()
}
