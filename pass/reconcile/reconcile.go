// Package reconcile holds the pass that cleans up after a series of conversions.
package reconcile

import (
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/rewrite/convert"
)

// Pass applies [convert.Reconcile] to all unrealized casts. Those that are still needed remain.
var Pass = &pass.Pass{
	Name: "reconcile-unrealized-casts",
	Doc:  "removes unrealized casts that cancel out or are unused.",
	Run:  run,
}

func run(r *pass.Run) error {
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
