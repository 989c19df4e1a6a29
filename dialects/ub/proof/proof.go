// Package proof gives the ub dialect its meaning for package prove.
package proof

import (
	"github.com/gomlir/gomlir/dialects/internal/proofutil"
	"github.com/gomlir/gomlir/dialects/ub"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/prove"
)

// Plugin attaches the meanings. A poison constant needs none.
var Plugin mlir.Plugin = &mlir.Extension{Dialect: ub.Dialect, Attach: attach}

func attach(r *mlir.Registry) { prove.Define(r, proofutil.Unreachable, ub.UnreachableDef) }
