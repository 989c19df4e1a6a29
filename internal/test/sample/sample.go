// Package sample is a dialect with every kind of field, whose generated files show what the generator writes.
package sample

import (
	"github.com/gomlir/gomlir/internal/test/sample/other"
	"github.com/gomlir/gomlir/mlir"
)

//go:generate go run github.com/gomlir/gomlir/cmd/gomlir-gen ./...

// Dialect is the dialect.
var Dialect = &mlir.Dialect{Name: "sample", Defs: definitions, Requires: []*mlir.Dialect{other.Dialect}}

// Sum stands in for the accessor that would be generated.
func (op *AddOp) Sum() string { return "by hand" }
