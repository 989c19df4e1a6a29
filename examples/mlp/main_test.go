package main

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gomlir/gomlir/autodiff/gradcheck"
	"github.com/gomlir/gomlir/dialects/enzyme/deriv"
	"github.com/gomlir/gomlir/internal/test/tooltest"
	"github.com/gomlir/gomlir/lower"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
)

func Example() {
	main()
	// Output:
	// step   0: loss 17.04
	// step 100: loss 0.94
	// step 200: loss 0.65
	// step 300: loss 0.53
	// 16 of 16 are right
}

func TestGradient(t *testing.T) {
	points, labels := samples()
	loss := mlir.NewSymbolTable(tooltest.Parse(t, net)).Lookup("loss")
	assert.NoError(t, gradcheck.Config{}.Check(loss, [][]float64{scattered(0), scattered(1)}, scattered(2), scattered(3), points, labels))
}

func TestTheStepLowers(t *testing.T) {
	assert.NoError(t, pass.Apply(tooltest.Parse(t, net), deriv.Pass, lower.ToLLVM))
}
