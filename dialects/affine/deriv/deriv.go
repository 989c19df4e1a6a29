// Package deriv has the derivatives of the affine dialect, which are those of the ops that it lowers to.
package deriv

import (
	"context"

	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/affine"
	"github.com/gomlir/gomlir/dialects/affine/lowering"
	memrefderiv "github.com/gomlir/gomlir/dialects/memref/deriv"
	scfderiv "github.com/gomlir/gomlir/dialects/scf/deriv"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
	"github.com/gomlir/gomlir/rewrite/convert"
)

// Plugin attaches the rules.
var Plugin mlir.Plugin = mlir.Plugins{
	lowering.Plugin, memrefderiv.Plugin, scfderiv.Plugin, &mlir.Extension{Dialect: affine.Dialect, Attach: attach},
}

func attach(r *mlir.Registry) {
	for entry := range affine.Dialect.Defs.AllOps() {
		autodiff.DefineExpansion(r, lower, entry.Def)
	}
}

// lower lowers all affine ops of op's function at once, since an index is affine only among the loops that it counts.
func lower(_ *rewrite.Rewriter, op *mlir.Op) error {
	conversion := convert.Conversion{
		Target:    convert.Target{Illegal: []mlir.Definition{affine.Dialect}, Others: convert.Legal},
		Patterns:  lowering.Patterns,
		NoFolding: true,
	}
	fn, _ := mlir.Enclosing[mlir.Function](op)
	return conversion.Run(context.Background(), fn)
}
