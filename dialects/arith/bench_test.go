package arith_test

import (
	"testing"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/pass/canonicalize"
	"github.com/stretchr/testify/require"
)

// BenchmarkFoldChain canonicalizes one long block in which every op folds.
func BenchmarkFoldChain(b *testing.B) {
	for b.Loop() {
		builder := mlir.NewBuilder(mlir.NewContext(arith.Dialect, funcs.Dialect))
		module := mlir.NewModule(builder)
		builder.Point = mlir.AtEnd(module.Body())
		sum, one := arith.ConstantInt(builder, mlir.I32, 0), arith.ConstantInt(builder, mlir.I32, 1)
		for range 200_000 {
			sum = arith.AddI(builder, sum, one)
		}
		user := funcs.Call(builder, nil, []*mlir.Value{sum}, "use")
		require.NoError(b, (&pass.Manager{NoVerify: true}).Run(b.Context(), module, canonicalize.Pass))
		require.True(b, mlir.IsInt(user.Op().Operand(0), 200_000))
	}
}
