// Package index is the dialect of arithmetic on indices, whose width only the target knows.
// An op folds only if its result is the same for indices of 32 and of 64 bits.
package index

import "github.com/gomlir/gomlir/mlir"

//go:generate go run github.com/gomlir/gomlir/cmd/gomlir-gen

// Dialect is the index dialect.
var Dialect = &mlir.Dialect{
	Name:        "index",
	Doc:         "has arithmetic on indices.",
	Defs:        definitions,
	Materialize: materialize,
	Attach:      attach,
}
