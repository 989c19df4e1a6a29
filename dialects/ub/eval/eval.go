// Package eval gives the ub dialect its semantics for package interp.
package eval

import (
	"github.com/gomlir/gomlir/dialects/internal/numeric"
	"github.com/gomlir/gomlir/dialects/ub"
	"github.com/gomlir/gomlir/mlir"
)

// Plugin attaches the semantics. A poison constant needs none.
var Plugin mlir.Plugin = &mlir.Extension{Dialect: ub.Dialect, Attach: numeric.Table{ub.UnreachableDef: numeric.Unreachable}.Define}
