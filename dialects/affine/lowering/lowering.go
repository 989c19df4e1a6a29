// Package lowering lowers the affine dialect to the scf, arith, memref and vector dialects.
// It lies under the dialect, and not under lower, because differentiation starts with it.
package lowering

import (
	"github.com/gomlir/gomlir/dialects/affine"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/dialects/vector"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/rewrite/convert"
)

// Plugin adds the dialects that [Pass] lowers to, and has lower-to-llvm run it with arithmetic that wraps.
var Plugin mlir.Plugin = mlir.Plugins{
	arith.Dialect, memref.Dialect, scf.Dialect, vector.Dialect,
	pass.Prepare(affine.Dialect, pass.Preparation{
		Pass:   wrapping,
		Before: map[*mlir.Dialect]string{scf.Dialect: "it makes loops and choices"},
	}),
}

// Patterns lowers every op of the affine dialect.
var Patterns = convert.Plain(
	lowerApply, lowerMin, lowerMax, lowerDelinearize, lowerLinearize,
	lowerAccess, lowerDMAStart, lowerDMAWait, lowerFor, lowerParallel, lowerIf, lowerYield,
)

// Pass is lower-affine.
var Pass = pass.Conversion("lower-affine", "turns affine ops into structured control flow, arithmetic and plain memory accesses.",
	convert.Conversion{
		Target: convert.Target{
			Legal:   []mlir.Definition{arith.Dialect, memref.Dialect, scf.Dialect, vector.Dialect},
			Illegal: []mlir.Definition{affine.Dialect},
		},
		Patterns: Patterns,
	})

// wrapping is [Pass] with arithmetic that wraps, as the interpreter's does. MLIR leaves an overflow in an affine op undefined, but
// simplifying a map may bring one about: (d0 - d1) * 4 becomes d0 * 4 - d1 * 4.
var wrapping = &pass.Pass{
	Name: "lower-affine-wrapping",
	Doc:  "is lower-affine without overflow flags on the arithmetic that it makes.",
	Run: func(r *pass.Run) error {
		flagged := map[*mlir.Op]bool{}
		for op := range r.Op.Walk() {
			if arith.OverflowOf(op) != 0 {
				flagged[op] = true
			}
		}
		err := r.Apply(Pass)
		for op := range r.Op.Walk() {
			if arith.OverflowOf(op) != 0 && !flagged[op] {
				op.SetProp("overflowFlags", arith.Overflow(0).Attr(op.Context()))
			}
		}
		return err
	},
}
