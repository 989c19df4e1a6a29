// Package tape removes the enzyme dialect's cells, stacks and helper ops: into values where it can, and otherwise into memrefs.
package tape

import (
	"github.com/gomlir/gomlir/dialects/bufferization"
	"github.com/gomlir/gomlir/dialects/complex"
	"github.com/gomlir/gomlir/dialects/enzyme"
	"github.com/gomlir/gomlir/dialects/internal/derivbuild"
	"github.com/gomlir/gomlir/dialects/memref"
	scffacts "github.com/gomlir/gomlir/dialects/scf/facts"
	"github.com/gomlir/gomlir/dialects/ub"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/pass/memslot"
)

// Plugin is what the passes of this package need in a context.
var Plugin mlir.Plugin = mlir.Plugins{
	bufferization.Dialect, complex.Dialect, memref.Dialect, scffacts.Plugin, ub.Dialect,
	&mlir.Extension{Dialect: enzyme.Dialect, Attach: func(r *mlir.Registry) {
		mlir.Implement(r, enzyme.InitDef, func(op *mlir.Op) memslot.Promotable { return cell{op} })
		mlir.Implement(r, enzyme.GetDef, func(op *mlir.Op) memslot.Access { return cellAccess{op} })
		mlir.Implement(r, enzyme.SetDef, func(op *mlir.Op) memslot.Access { return cellAccess{op} })
	}},
}

// RemoveUnnecessary is the pass that runs [Promote], and removes enzyme.ignore_derivatives.
var RemoveUnnecessary = &pass.Pass{
	Name: "remove-unnecessary-enzyme-ops",
	Doc:  "turns the enzyme dialect's cells and stacks into values where it can.",
	Run:  runRemoveUnnecessary,
}

func runRemoveUnnecessary(r *pass.Run) error {
	derivbuild.KeepDerivatives(r.Op)
	return Promote(r.Op)
}

// ToMemRef is the pass that lowers what is left of the enzyme dialect once its requests are answered.
var ToMemRef = &pass.Pass{
	Name: "convert-enzyme-to-memref",
	Doc:  "lowers the enzyme dialect's cells, stacks and helper ops to memref, arith and scf.",
	Run:  func(r *pass.Run) error { return lower(r.Op) },
}
