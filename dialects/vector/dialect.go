// Package vector is the dialect of vectors of any rank: taking them apart, rearranging,
// reducing and masking them, and moving them to and from memory.
package vector

import (
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/ub"
	"github.com/gomlir/gomlir/mlir"
)

//go:generate go run github.com/gomlir/gomlir/cmd/gomlir-gen

// Dialect is the vector dialect.
var Dialect = &mlir.Dialect{
	Name:        "vector",
	Doc:         "has ops on vectors of any rank.",
	Defs:        definitions,
	Requires:    []*mlir.Dialect{arith.Dialect, ub.Dialect},
	Materialize: arith.Materialize,
	Attach:      attach,
}
