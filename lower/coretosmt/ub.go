package coretosmt

import (
	"github.com/gomlir/gomlir/dialects/ub"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/prove"
)

// UB gives the ub dialect its meaning. A poison constant needs none.
var UB mlir.Plugin = &mlir.Extension{Dialect: ub.Dialect, Attach: func(r *mlir.Registry) {
	prove.Define(r, prove.Unreachable, ub.UnreachableDef)
}}
