// Package linalg is the dialect of linear algebra on tensors and memrefs.
//
// Most of its ops are [Structured]: a nest of loops, a map from the loops to each operand's elements, and a body that
// computes on those. linalg.generic spells all three out, and a named op such as linalg.matmul has them in a [Row].
// Code that is written for the interface serves them all, and the ops of other dialects that join by [Attach].
package linalg

import (
	"fmt"
	"strings"
	"sync"

	"github.com/gomlir/gomlir/analysis/cost"
	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/affine"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/complex"
	"github.com/gomlir/gomlir/dialects/internal/shapeop"
	"github.com/gomlir/gomlir/dialects/math"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

//go:generate go run github.com/gomlir/gomlir/cmd/gomlir-gen

// Dialect is the linalg dialect.
var Dialect = &mlir.Dialect{
	Name:        "linalg",
	Doc:         "does linear algebra on tensors and memrefs, as nests of loops with indexing maps.",
	Defs:        definitions,
	Requires:    []*mlir.Dialect{affine.Dialect, arith.Dialect, complex.Dialect, math.Dialect, memref.Dialect, scf.Dialect, tensor.Dialect},
	Materialize: complex.Dialect.Materialize,
	VerifyAttr:  verifyAttr,
	Attach:      attach,
}

// memoizedMaps is where MLIR caches the maps of a named op. It shows in the generic form, so gomlir writes it, but never reads it.
const memoizedMaps = "linalg.memoized_indexing_maps"

func verifyAttr(_ *mlir.Op, attr mlir.NamedAttr) error {
	if attr.Name != memoizedMaps {
		return fmt.Errorf("has the attribute '%s', which the linalg dialect does not define", attr.Name)
	}
	return nil
}

func attach(r *mlir.Registry) {
	Attach(r, NamedDefs()...)
	for _, def := range ownSyntaxDefs() {
		attachStructure(r, def)
	}
	mlir.Attach(r, TransposeDef, listedSyntax)
	mlir.Attach(r, BroadcastDef, listedSyntax)
	rewrite.DefineCanonical(r, Patterns()...)
	mlir.Attach(r, r.Dialect(), new(mapCache))
	attachCosts(r)
	shapeop.NameResults(r, map[*mlir.OpDef]string{PackDef: "pack", UnpackDef: "unpack", MapDef: "mapped",
		TransposeDef: "transposed", BroadcastDef: "broadcasted"})
}

// Attach gives ops that are defined by a [Row] their syntax and rules, and makes them [Structured]. Call it from the
// Attach function of their dialect, which must require this one.
func Attach(r *mlir.Registry, defs ...*mlir.OpDef) {
	for _, def := range defs {
		attachStructure(r, def)
		mlir.Attach(r, def, asm.OpSyntax{Parse: parseNamed, Print: printNamed, Spells: HasOwnBody})
		mlir.Attach(r, def, mlir.VerifyFunc(verifyNamed))
	}
}

func attachStructure(r *mlir.Registry, def *mlir.OpDef) {
	mlir.Implement(r, def, func(op *mlir.Op) Structured { return (*structured)(op) })
	mlir.Implement(r, def, func(op *mlir.Op) shaped.DestinationPassing { return (*structured)(op) })
	mlir.Implement(r, def, func(op *mlir.Op) mlir.Effectful { return (*structured)(op) })
	mlir.Implement(r, def, func(op *mlir.Op) mlir.Speculator { return (*structured)(op) })
	mlir.Implement(r, def, func(op *mlir.Op) mlir.RegionVerifier { return (*structured)(op) })
	mlir.Implement(r, def, func(op *mlir.Op) mlir.Folder { return (*structured)(op) })
	mlir.Implement(r, def, func(op *mlir.Op) cost.Priced { return (*structured)(op) })
}

// NamedDefs returns the ops that [Named] builds and that share one syntax.
func NamedDefs() []*mlir.OpDef {
	return append([]*mlir.OpDef{FillDef, CopyDef, MatmulDef, ElementwiseDef, ContractDef}, namedDefs()...)
}

func ownSyntaxDefs() []*mlir.OpDef {
	return []*mlir.OpDef{GenericDef, MapDef, ReduceDef, TransposeDef, BroadcastDef}
}

// StructuredDefs returns all the ops of this dialect that are [Structured].
func StructuredDefs() []*mlir.OpDef { return append(ownSyntaxDefs(), NamedDefs()...) }

// Def returns the definition of the named op such as "conv_2d" or "add", or nil.
func Def(name string) *mlir.OpDef { return defsByName()[name] }

var defsByName = sync.OnceValue(func() map[string]*mlir.OpDef {
	defs := map[string]*mlir.OpDef{}
	for _, def := range NamedDefs() {
		defs[strings.TrimPrefix(def.Name, "linalg.")] = def
	}
	return defs
})
