// Package verify checks that IR obeys the rules of its structure and of its ops.
//
// An op is checked in stages, and each stage may rely on those before it:
//
//  1. its operands, results, properties, regions and successors fit its definition;
//  2. its traits, the rules of [mlir.Function], and its [mlir.Verifier];
//  3. the ops in its regions;
//  4. the edges of an [mlir.RegionBranch], and its [mlir.RegionVerifier];
//  5. its [mlir.SymbolVerifier], unless it refers to an invalid symbol.
package verify

import (
	"cmp"
	"context"
	"slices"

	"github.com/gomlir/gomlir/internal/cancel"
	"github.com/gomlir/gomlir/mlir"
)

// Op checks an op and everything in it. The error, if there is one, is an
// [mlir.Diagnostics] with all independent errors in the order of the ops.
//
// References to symbols are checked only within a symbol table that is op or is
// nested in it, so Op may run on one function while others are being changed.
//
// If the work on op is cancelled, as [mlir.Context.CancelOn] arranges, the error is the cause.
func Op(op mlir.OpLike) error {
	return OpContext(op.Op().Context().Cancellation(op.Op()), op)
}

// OpContext is [Op], but is cancelled by ctx alone.
func OpContext(ctx context.Context, op mlir.OpLike) error {
	root := op.Op()
	faults, err := faultsIn(ctx, root, nil)
	if err != nil {
		return err
	}
	sortByPosition(faults, root)
	return diagnostics(faults).Err()
}

func faultsIn(ctx context.Context, root *mlir.Op, cache *Cache) ([]fault, error) {
	if root.Erased() {
		return nil, mlir.Diagnostics{root.Errorf("has been erased")}
	}
	w := newWalker(root.Context().Workers(), cancel.On(ctx), cache)
	defer w.release()
	w.op(root, place{})
	w.symbolUses()
	if slices.ContainsFunc(w.faults, func(f fault) bool { return !f.panicked }) {
		w.faults = slices.DeleteFunc(w.faults, func(f fault) bool { return f.panicked })
	}
	return w.faults, w.poller.Err()
}

// A fault is an error, with the op that decides its place among others.
type fault struct {
	op *mlir.Op
	// panicked marks a hook's panic, which other faults may well have caused.
	panicked bool
	*mlir.Diagnostic
}

func sortByPosition(faults []fault, root *mlir.Op) {
	if len(faults) > 1 {
		var position mlir.Table[*mlir.Op, int]
		n := 0
		for op := range root.Walk() {
			position.Set(op, n)
			n++
		}
		slices.SortStableFunc(faults, func(a, b fault) int { return cmp.Compare(position.Get(a.op), position.Get(b.op)) })
	}
}

func diagnostics(faults []fault) (all mlir.Diagnostics) {
	for _, f := range faults {
		all = append(all, f.Diagnostic)
	}
	return all
}
