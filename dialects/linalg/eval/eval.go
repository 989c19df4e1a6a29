// Package eval gives the linalg dialect its semantics for package interp.
//
// A structured op visits its points in order, with the last loop innermost. Operands whose sizes disagree stop the run.
// The Winograd transforms have no semantics.
package eval

import (
	"github.com/gomlir/gomlir/dialects/internal/numeric"
	"github.com/gomlir/gomlir/dialects/linalg"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
)

// Plugin attaches the semantics.
var Plugin mlir.Plugin = &mlir.Extension{Dialect: linalg.Dialect, Attach: attach}

func attach(r *mlir.Registry) {
	Attach(r, linalg.StructuredDefs()...)
	interp.Define(r, numeric.Nothing, linalg.IndexDef)
	interp.Define(r, pack)
	interp.Define(r, unpack)
	interp.Define(r, softmax)
}

// Attach lets the interpreter run ops of another dialect that are [linalg.Structured].
func Attach(r *mlir.Registry, defs ...*mlir.OpDef) { interp.Define(r, structured, defs...) }
