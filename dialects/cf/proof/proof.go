// Package proof gives the cf dialect its meaning for package prove.
package proof

import (
	"github.com/gomlir/gomlir/dialects/cf"
	"github.com/gomlir/gomlir/dialects/internal/proofutil"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/prove"
)

// Plugin attaches the meanings.
var Plugin mlir.Plugin = &mlir.Extension{Dialect: cf.Dialect, Attach: attach}

func attach(r *mlir.Registry) {
	prove.Define(r, proofutil.Br, cf.BrDef)
	prove.Define(r, (*prove.Encoder).Branch, cf.CondBrDef)
	prove.Define(r, proofutil.Switch, cf.SwitchDef)
	prove.Define(r, func(e *prove.Encoder, op *cf.AssertOp) { e.AbortIf(e.Decide(op.Condition()).IsZero()) })
}
