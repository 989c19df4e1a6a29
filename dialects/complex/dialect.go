// Package complex is the dialect of complex numbers whose parts are floats.
package complex

import (
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/mlir"
)

//go:generate go run github.com/gomlir/gomlir/cmd/gomlir-gen

// Dialect is the complex dialect.
var Dialect = &mlir.Dialect{
	Name:        "complex",
	Doc:         "has arithmetic and elementary functions on complex numbers.",
	Defs:        definitions,
	Requires:    []*mlir.Dialect{arith.Dialect},
	Materialize: materialize,
	Attach:      attach,
}
