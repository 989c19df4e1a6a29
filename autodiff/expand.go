package autodiff

import (
	"errors"
	"slices"

	"github.com/gomlir/gomlir/internal/viewhook"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// DefineExpansion has ops replaced with others before anything is analysed, so that they need no rule. T and
// the definitions are as for [DefineFunc].
//
// The rewriter stands before the op, in a private copy of its function, all of which expand may change. The ops
// that it makes are expanded in turn. An op that it leaves goes by its rule, if it has one.
func DefineExpansion[T any](r *mlir.Registry, expand func(r *rewrite.Rewriter, op T) error, defs ...*mlir.OpDef) {
	for _, def := range viewhook.Defs[T](defs) {
		mlir.Attach(r, def, expansion(func(r *rewrite.Rewriter, op *mlir.Op) error { return expand(r, viewhook.Of[T](op)) }))
	}
}

// Canonicalize is [rewrite.Canonicalize] for a target's Finish. A function that could be simplified further is no error.
func Canonicalize(fn *mlir.Op) error {
	err := rewrite.Canonicalize(fn)
	if unsettled, ok := errors.AsType[*rewrite.UnsettledError](err); ok && !unsettled.Endless {
		return nil
	}
	return err
}

type expansion func(*rewrite.Rewriter, *mlir.Op) error

// maxExpansions bounds a chain of expansions, each of an op that the last has made.
const maxExpansions = 64

func expandAll(fn *mlir.Op) error {
	r, tried := rewrite.NewRewriter(fn.Context()), map[*mlir.Op]bool{}
	for round, before := 0, -1; before < len(tried); round++ {
		before = len(tried)
		// Inner ops go first, and later ones, so that splitting a block moves each op only once.
		for _, op := range slices.Backward(slices.Collect(fn.Walk())) {
			expand, ok := mlir.Attached[expansion](op.Info())
			if !ok || op.Erased() || tried[op] {
				continue
			}
			if round == maxExpansions {
				return op.Errorf("comes from a chain of %d expansions for differentiation, which does not seem to end", maxExpansions)
			}
			tried[op] = true
			r.StandAt(op)
			if err := expand(r, op); err != nil {
				return err
			}
		}
	}
	return nil
}
