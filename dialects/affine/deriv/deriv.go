// Package deriv has the derivatives of the affine dialect, which are those of the ops that it lowers to.
package deriv

import (
	"context"
	"slices"

	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/affine"
	memrefderiv "github.com/gomlir/gomlir/dialects/memref/deriv"
	"github.com/gomlir/gomlir/dialects/scf"
	scfderiv "github.com/gomlir/gomlir/dialects/scf/deriv"
	"github.com/gomlir/gomlir/internal/affinelower"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite/convert"
)

// Plugin attaches the rules.
var Plugin mlir.Plugin = mlir.Plugins{
	affinelower.Dialects, memrefderiv.Plugin, scfderiv.Plugin,
	&mlir.Extension{Dialect: affine.Dialect, Attach: func(r *mlir.Registry) {
		for _, entry := range affine.Dialect.Defs.Ops {
			autodiff.Attach(r, entry.Def, autodiff.Expand(lower))
		}
	}},
}

// lower lowers all affine ops of fn at once, since an index is affine only among the loops that it counts.
func lower(fn, _ *mlir.Op) error {
	conversion := convert.Conversion{
		Target:    convert.Target{Illegal: []mlir.Definition{affine.Dialect}, Others: convert.Legal},
		Patterns:  affinelower.Patterns,
		NoFolding: true,
	}
	if err := conversion.Run(context.Background(), fn); err != nil {
		return err
	}
	// The engine does not expand what an expansion makes.
	rule, _ := mlir.Attached[autodiff.Rule](fn.Context().OpInfo(scf.ParallelDef))
	for _, op := range slices.Collect(fn.WalkPost()) {
		if expand, ok := rule.(autodiff.Expand); ok && op.Def() == scf.ParallelDef {
			if err := expand(fn, op); err != nil {
				return err
			}
		}
	}
	return nil
}
