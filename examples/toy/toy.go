// Package toy is a small dialect that shows how one is written: arithmetic, bounded counters and a loop.
//
// The *_def.go files describe it, go generate writes the *_gen.go files from them, and the other files
// add what a description cannot say. Command toy-opt is its own mlir-opt.
package toy

import (
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

//go:generate go run github.com/gomlir/gomlir/cmd/gomlir-gen

// Dialect is what a context or a tool is given in order to know toy.
var Dialect = &mlir.Dialect{
	Name:        "toy",
	Doc:         "is an example, with integers, bounded counters and a loop.",
	Defs:        definitions,
	Materialize: materialize,
	Attach:      func(r *mlir.Registry) { rewrite.DefineCanonical(r, addSelf, repeatNever, repeatOnce) },
}

// materialize makes the op for a constant that a fold gave.
func materialize(b *mlir.Builder, value mlir.Attribute, _ mlir.Type) *mlir.Op {
	if number, ok := value.(*mlir.IntegerAttr); ok {
		return Constant(b, number).Op()
	}
	return nil
}
