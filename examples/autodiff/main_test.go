package main

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gomlir/gomlir/autodiff/gradcheck"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/tool/standard"
)

func Example() {
	main()
	// Output: y = 2.000 * exp(-1.300 * x) + 0.500
}

func TestGradient(t *testing.T) {
	loss := buildLoss(mlir.NewContext(standard.Plugins()))
	assert.NoError(t, gradcheck.Config{}.Check(loss, []float64{1, -1, 0.2}, []float64{0, 1, 2}, []float64{3, 2, 1}))
}
