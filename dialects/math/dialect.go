// Package math is the dialect of elementary functions and bit counts, on scalars and on
// the elements of vectors and tensors.
package math

import (
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/mlir"
)

//go:generate go run github.com/gomlir/gomlir/cmd/gomlir-gen

// Dialect is the math dialect.
var Dialect = &mlir.Dialect{
	Name:        "math",
	Doc:         "has elementary functions and bit counts.",
	Defs:        definitions,
	Requires:    []*mlir.Dialect{arith.Dialect},
	Materialize: arith.Materialize,
	Attach:      func(r *mlir.Registry) { mlir.Attach(r, r.Dialect(), mlir.FoldFunc(fold)) },
}
