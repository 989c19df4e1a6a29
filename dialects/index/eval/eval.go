// Package eval gives package interp the semantics of the index dialect, beyond those that follow from opcodes.
package eval

import (
	"github.com/gomlir/gomlir/dialects/index"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
)

// Plugin attaches the semantics.
var Plugin mlir.Plugin = &mlir.Extension{Dialect: index.Dialect, Attach: func(r *mlir.Registry) { interp.Define(r, sizeOf) }}

func sizeOf(c *interp.Compiler, op *index.SizeOfOp) interp.Step {
	return c.Fix(op.Result(), interp.Bits(uint64(c.Width(mlir.Index))))
}
