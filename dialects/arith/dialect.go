// Package arith is the dialect of integer and float arithmetic, on scalars and on the
// elements of vectors and tensors.
package arith

import (
	"github.com/gomlir/gomlir/dialects/ub"
	"github.com/gomlir/gomlir/mlir"
)

//go:generate go run github.com/gomlir/gomlir/cmd/gomlir-gen

// Dialect is the arith dialect.
var Dialect = &mlir.Dialect{
	Name:        "arith",
	Doc:         "has integer and float arithmetic.",
	Defs:        definitions,
	Requires:    []*mlir.Dialect{ub.Dialect},
	Materialize: Materialize,
	Attach:      attach,
}
