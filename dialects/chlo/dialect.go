// Package chlo has the ops of StableHLO's companion dialect that JAX leaves in what it exports: special functions and top_k.
package chlo

import (
	"fmt"

	"github.com/gomlir/gomlir/mlir"
)

//go:generate go run github.com/gomlir/gomlir/cmd/gomlir-gen

// Dialect is the chlo dialect.
var Dialect = &mlir.Dialect{Name: "chlo", Doc: "has the special functions that go with stablehlo.", Defs: definitions, Partial: true}

// Verify checks the types of the results.
func (op *TopKOp) Verify() error {
	want, err := topTypes(op.Operand(), op.K())
	if got := op.Op().Results(); err == nil && !mlir.HaveTypes(got, want) {
		return fmt.Errorf("gives (%s), not (%s)", mlir.TypeList(want), mlir.TypeList(mlir.TypesOf(got)))
	}
	return err
}
