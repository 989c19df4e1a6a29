// Package ub is the dialect of undefined behaviour: poison values and unreachable code.
package ub

import (
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/constfold"
)

//go:generate go run github.com/gomlir/gomlir/cmd/gomlir-gen

// Dialect is the ub dialect.
var Dialect = &mlir.Dialect{
	Name:        "ub",
	Doc:         "has poison values and unreachable code.",
	Defs:        definitions,
	Materialize: Materialize,
}

// Poison makes the attribute a [constfold.Poison].
func (*PoisonAttr) Poison() {}

// Materialize builds a ub.poison of type t if value is poison, and otherwise returns nil.
func Materialize(b *mlir.Builder, value mlir.Attribute, t mlir.Type) *mlir.Op {
	if !constfold.IsPoison(value) {
		return nil
	}
	return Poison(b, t, mlir.With("value", value)).Op()
}
