package linalg_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/analysis/cost"
	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/arith/facts"
	"github.com/gomlir/gomlir/dialects/linalg"
	"github.com/gomlir/gomlir/mlir"
)

func TestCosts(t *testing.T) {
	total := func(kind cost.Kind, text string) cost.Cost {
		body, err := asm.ParseFragment(mlir.NewContext(linalg.Dialect, facts.Plugin), "op", text)
		require.NoError(t, err)
		return cost.Model{Target: new(cost.Default()), Kind: kind}.Total(body.Entry().Last())
	}
	// A step has three loads, a product, a sum and a store.
	const matmul = "linalg.matmul ins(%a, %b : memref<2x5xi32>, memref<5x3xi32>) outs(%c : memref<2x3xi32>)"
	assert.EqualValues(t, 30*6, total(cost.Throughput, matmul))
	assert.EqualValues(t, 6, total(cost.Size, matmul))
	assert.False(t, total(cost.Throughput, "linalg.fill ins(%x : f32) outs(%m : memref<?xf32>)").Known())
	for _, def := range append(linalg.StructuredDefs(), linalg.PackDef, linalg.UnpackDef, linalg.SoftmaxDef) {
		assert.Positive(t, float64(total(cost.Throughput, def.Example)), def.Name)
	}
}
