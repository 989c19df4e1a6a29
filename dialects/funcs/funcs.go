// Package funcs is the func dialect: functions, calls and returns. Its name differs because func is a Go keyword.
package funcs

import (
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

//go:generate go run github.com/gomlir/gomlir/cmd/gomlir-gen

// Dialect is the func dialect.
var Dialect = &mlir.Dialect{
	Name:        "func",
	Doc:         "has functions, calls and returns.",
	Defs:        definitions,
	Materialize: materialize,
	Attach:      func(r *mlir.Registry) { rewrite.DefineCanonical(r, callDirectly) },
}

func materialize(b *mlir.Builder, value mlir.Attribute, t mlir.Type) *mlir.Op {
	if mlir.FlatSymbolRef.AcceptsAttr(value) && mlir.AnyFunction.Accepts(t) {
		return Constant(b, t, mlir.StringValue(value)).Op()
	}
	return nil
}
