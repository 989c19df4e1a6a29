// Package sample is a dialect with every kind of field, whose generated files show what the generator writes.
package sample

import (
	"github.com/gomlir/gomlir/tests/release/testdata/1/go/sample/other"
	"github.com/gomlir/gomlir/mlir"
)

// Dialect is the dialect.
var Dialect = &mlir.Dialect{Name: "sample", Defs: definitions, Requires: []*mlir.Dialect{other.Dialect}}

// Sum stands in for the accessor that would be generated.
func (op *AddOp) Sum() string { return "by hand" }
