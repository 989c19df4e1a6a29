// Package affine is the dialect of loops, conditions and memory accesses whose indices are affine functions of
// loop counters, called dimensions, and of values that no loop changes, called symbols.
package affine

import (
	"github.com/gomlir/gomlir/asm/bytecode"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/ub"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

//go:generate go run github.com/gomlir/gomlir/cmd/gomlir-gen

// Dialect is the affine dialect.
var Dialect = &mlir.Dialect{
	Name:        "affine",
	Doc:         "has loops, conditions and memory accesses with affine indices.",
	Defs:        definitions,
	Requires:    []*mlir.Dialect{arith.Dialect, memref.Dialect, ub.Dialect},
	Materialize: arith.Materialize,
	Attach:      attach,
}

func attach(r *mlir.Registry) {
	attachSyntax(r)
	mlir.Attach(r, LinearizeIndexDef, bytecode.NativeProps{Names: []string{"disjoint"}, Promises: true})
	rewrite.DefineCanonical(r,
		onlyChoice, applyAsChoice, repeatedChoice, nestedChoice, simplifyMap, sortChoices, emptyElse, knownCondition,
		delinearizeUnit, delinearizeOfLinearize, splitDelinearize, linearizeOfDelinearize, leadingZero, linearizeUnit,
	)
}
