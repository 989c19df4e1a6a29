package coretosmt

import (
	"github.com/gomlir/gomlir/dialects/cf"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/prove"
)

// CF gives the cf dialect its meaning.
var CF mlir.Plugin = &mlir.Extension{Dialect: cf.Dialect, Attach: func(r *mlir.Registry) {
	prove.Define(r, prove.Br, cf.BrDef)
	prove.Define(r, (*prove.Encoder).Branch, cf.CondBrDef)
	prove.Define(r, prove.Switch, cf.SwitchDef)
	prove.Define(r, func(e *prove.Encoder, op *cf.AssertOp) { e.AbortIf(e.Decide(op.Condition()).IsZero()) })
}}
