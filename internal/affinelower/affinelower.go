// Package affinelower has the patterns that lower the affine dialect, for the pass and for differentiation.
package affinelower

import (
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/dialects/vector"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite/convert"
)

// Dialects are those whose ops the patterns make.
var Dialects = mlir.Plugins{arith.Dialect, memref.Dialect, scf.Dialect, vector.Dialect}

// Patterns lowers every op of the affine dialect.
var Patterns = convert.Plain(
	lowerApply, lowerMin, lowerMax, lowerDelinearize, lowerLinearize,
	lowerAccess, lowerDMAStart, lowerDMAWait, lowerFor, lowerParallel, lowerIf, lowerYield,
)
