package cleanup

import (
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/rewrite/convert"
)

// ReconcileCasts applies [convert.Reconcile] to all unrealized casts. Those that are still needed remain.
var ReconcileCasts = &pass.Pass{
	Name: "reconcile-unrealized-casts",
	Doc:  "removes unrealized casts that cancel out or are unused.",
	Run:  runReconcileCasts,
}

func runReconcileCasts(r *pass.Run) error {
	var casts []*mlir.Op
	for op := range r.Op.Walk() {
		r.Poll()
		if op.Def() == mlir.UnrealizedCastDef && op != r.Op {
			casts = append(casts, op)
		}
	}
	if len(casts) == 0 {
		r.Unchanged()
	}
	r.Count("casts removed", len(casts)-len(convert.Reconcile(casts)))
	return nil
}
