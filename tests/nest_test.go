package tests

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/dialects/affine"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/tool/standard"
	"github.com/gomlir/gomlir/verify"
)

// matrixFunctions has @square, which squares the elements of a matrix in place, and @sum, which adds them.
func matrixFunctions(t *testing.T, plugins ...mlir.Plugin) *interp.Machine {
	ctx := mlir.NewContext(plugins...)
	b := mlir.NewBuilder(ctx)
	module := mlir.NewModule(b)
	b.Point = mlir.AtEnd(module.Body())
	shape := []int64{mlir.Dynamic, mlir.Dynamic}
	matrix := []mlir.Type{ctx.MemRefType(shape, mlir.F64, nil, nil)}
	index := func(b *mlir.Builder, n int64) *mlir.Value { return arith.Constant(b, ctx.IntAttr(mlir.Index, n)) }
	sizes := func(b *mlir.Builder, m *mlir.Value) []*mlir.Value {
		return []*mlir.Value{memref.Dim(b, m, index(b, 0)), memref.Dim(b, m, index(b, 1))}
	}

	funcs.Define(b, "square", matrix, func(b *mlir.Builder, args []*mlir.Value) []*mlir.Value {
		affine.BuildNest(b, shape, func(b *mlir.Builder, at []*mlir.Value) {
			x := memref.Load(b, args[0], at...)
			memref.Store(b, arith.MulF(b, x, x), args[0], at...)
		}, sizes(b, args[0])...)
		return nil
	})
	funcs.Define(b, "sum", matrix, func(b *mlir.Builder, args []*mlir.Value) []*mlir.Value {
		zeros, ones := []*mlir.Value{index(b, 0), index(b, 0)}, []*mlir.Value{index(b, 1), index(b, 1)}
		start := []*mlir.Value{arith.Constant(b, ctx.FloatAttr(mlir.F64, 0))}
		return scf.BuildNest(b, zeros, sizes(b, args[0]), ones, start, func(b *mlir.Builder, at, sum []*mlir.Value) []*mlir.Value {
			return []*mlir.Value{arith.AddF(b, sum[0], memref.Load(b, args[0], at...))}
		})
	})
	require.NoError(t, verify.Op(module))
	return interp.New(module)
}

func TestLoopNestsRunOnGoMatrices(t *testing.T) {
	m := matrixFunctions(t, standard.Plugins())
	rows := [][]float64{{1, 2, 3}, {4, 5, 6}}
	_, err := m.Call("square", rows)
	require.NoError(t, err)
	assert.Equal(t, [][]float64{{1, 4, 9}, {16, 25, 36}}, rows)

	for want, matrix := range map[float64]any{91: rows, 10: [][2]float64{{1, 2}, {3, 4}}, 0: [][]float64{}} {
		results, err := m.Call("sum", matrix)
		require.NoError(t, err)
		assert.InDelta(t, want, results[0].Float(), 0)
	}

	_, err = m.Call("sum", [][]float64{{1, 2}, {3}})
	require.ErrorContains(t, err, "the rows of the Go [][]float64 differ in length")
	_, err = m.Call("sum", []float64{1, 2})
	require.ErrorContains(t, err, "give a slice of slices")
}

func TestMissingEvalPluginGetsAHint(t *testing.T) {
	m := matrixFunctions(t, affine.Dialect, arith.Dialect, funcs.Dialect, memref.Dialect, scf.Dialect)
	_, err := m.Call("sum", [][]float64{{1}})
	require.ErrorContains(t, err, "'memref.dim' op has no semantics for the interpreter: give the context its dialect's eval.Plugin")
}
