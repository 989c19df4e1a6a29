package nn_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/examples/nn"
	"github.com/gomlir/gomlir/internal/test/oracle"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlirtest"
	"github.com/gomlir/gomlir/prove"
	"github.com/gomlir/gomlir/prove/smt"
	"github.com/gomlir/gomlir/rewrite"
)

func TestDefinitions(t *testing.T) {
	mlirtest.CheckDialect(t, nn.Dialect)
}

func TestProof(t *testing.T) {
	oracle.Path(t, "z3")

	solver, err := smt.Find("")
	require.NoError(t, err)
	prover := &prove.Prover{Solver: solver}
	defer prover.Close()

	check := func(pattern *rewrite.Pattern) prove.Outcome {
		module, after := build()
		before, _ := mlir.As[mlir.Function](mlir.NewBuilder(after.Op().Context()).Clone(after, nil))
		require.NoError(t, rewrite.Apply(module, pattern))
		return prover.Check(t.Context(), prove.Query{Before: before, After: after}).Outcome
	}
	assert.Equal(t, prove.Proved, check(nn.ReluOfSquare))
	assert.Equal(t, prove.Wrong, check(reluOfProduct))
}

var reluOfProduct = rewrite.On("relu-of-product", func(r *rewrite.Rewriter, op *nn.ReluOp) {
	if mlir.Is[*arith.MulFOp](op.Input()) {
		r.Replace(op, op.Input())
	}
})
