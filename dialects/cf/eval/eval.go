// Package eval gives the cf dialect its semantics for package interp.
package eval

import (
	"github.com/gomlir/gomlir/dialects/cf"
	"github.com/gomlir/gomlir/dialects/internal/numeric"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
)

// Plugin attaches the semantics.
var Plugin mlir.Plugin = &mlir.Extension{Dialect: cf.Dialect, Attach: attach}

func attach(r *mlir.Registry) {
	numeric.Table{cf.BrDef: numeric.Br, cf.CondBrDef: numeric.CondBr, cf.SwitchDef: numeric.Switch}.Define(r)
	interp.Define(r, assertion)
}

func assertion(c *interp.Compiler, op *cf.AssertOp) interp.Step {
	condition := c.Slot(op.Condition())
	return func(f *interp.Frame) {
		if f.Decide(condition).Bits() == 0 {
			f.Failf(interp.Aborted, "failed: %s", op.Msg())
		}
	}
}
