package vector_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/vector"
	"github.com/gomlir/gomlir/internal/test/irtest"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/verify"
)

// Each builder finds the type of its result, and its op is valid.
func TestBuilders(t *testing.T) {
	root := irtest.ParseValid(t, `func.func @f(%x: f32, %i: index, %row: vector<3xf32>, %grid: vector<2x3xf32>, %mask: vector<3xi1>,
		%m: memref<?xf32>) { return }`, vector.Dialect)
	body := root.Region(0).Entry().First().Region(0).Entry()
	b, args := mlir.NewBuilder(root.Context()).At(mlir.AtStart(body)), body.Args()
	x, i, row, grid, mask, m := args[0], args[1], args[2], args[3], args[4], args[5]
	tall := root.Context().VectorType([]int64{3, 5}, mlir.F32)
	for _, c := range []struct {
		built *mlir.Value
		want  string
	}{
		{vector.Extract(b, grid, nil, []int64{1}), "%arg3[1] : vector<3xf32> from vector<2x3xf32>"},
		{vector.Lane(b, row, i), "vector.extract %arg2[%arg1] : f32 from"},
		{vector.Insert(b, x, grid, []*mlir.Value{i}, []int64{0, mlir.Dynamic}), "[0, %arg1] : f32 into vector<2x3xf32>"},
		{vector.ToElements(b, grid).Elements()[5], ":6 = vector.to_elements %arg3"},
		{vector.SliceOf(b, grid, []int64{0, 1}, []int64{2, 2}), "strides = [1, 1]} : vector<2x3xf32> to vector<2x2xf32>"},
		{vector.WithSlice(b, grid, row, []int64{1, 0}), "{offsets = [1, 0], strides = [1]} : vector<3xf32> into"},
		{vector.Transposed(b, grid, []int64{1, 0}), "[1, 0] : vector<2x3xf32> to vector<3x2xf32>"},
		{vector.Spread(b, row, []int64{0}, tall), "[1, 0] : vector<5x3xf32> to vector<3x5xf32>"},
		{vector.Shuffle(b, grid, grid, []int64{3}), "[3] : vector<2x3xf32>, vector<2x3xf32>"},
		{vector.Interleave(b, grid, grid), "-> vector<2x6xf32>"},
		{vector.Deinterleave(b, vector.Interleave(b, row, row)).Res1(), "vector<6xf32> -> vector<3xf32>"},
		{vector.MultiReduction(b, grid, row, vector.KindMul, []int64{0}), "[0] : vector<2x3xf32> to vector<3xf32>"},
		{vector.OuterProduct(b, row, x, nil), "%arg2, %arg0 : vector<3xf32>, f32"},
		{vector.MaskedLoad(b, m, []*mlir.Value{i}, mask, row), "into vector<3xf32>"},
		{vector.BuildMasked(b, mask, vector.Reduction(b, row, x, vector.KindAdd).Op()).Result(0), "into f32 } : vector<3xi1> -> f32"},
		{vector.BuildSize(b, 4, true), "arith.muli %vscale, %c4"},
		{vector.KindMaxNumF.Combine(b, row, row), "arith.maxnumf %arg2, %arg2 : vector<3xf32>"},
	} {
		assert.Contains(t, asm.NewListing(root).Op(c.built.Op()), c.want)
	}
	assert.Same(t, grid, vector.Transposed(b, grid, []int64{0, 1}))
	require.NoError(t, verify.Op(root))
}

func TestKinds(t *testing.T) {
	ctx := mlir.NewContext()
	for _, c := range []struct {
		kind    vector.Kind
		t       mlir.Type
		neutral string
	}{
		{vector.KindAdd, mlir.I8, "0 : i8"}, {vector.KindAdd, mlir.F32, "-0.000000e+00 : f32"}, {vector.KindMul, mlir.F32, "1.000000e+00 : f32"},
		{vector.KindMul, mlir.I8, "1 : i8"}, {vector.KindAnd, mlir.I8, "-1 : i8"}, {vector.KindOr, mlir.I8, "0 : i8"},
		{vector.KindXOr, mlir.I8, "0 : i8"}, {vector.KindMinUI, mlir.I8, "-1 : i8"}, {vector.KindMaxUI, mlir.I8, "0 : i8"},
		{vector.KindMinSI, mlir.Index, "2147483647 : index"}, {vector.KindMaxSI, mlir.I8, "-128 : i8"},
		{vector.KindMinimumF, mlir.F16, "0x7C00 : f16"}, {vector.KindMaximumF, mlir.F16, "0xFC00 : f16"},
		{vector.KindMinNumF, mlir.F16, "0x7E00 : f16"},
	} {
		assert.Equal(t, c.neutral, c.kind.Neutral(ctx, c.t, 32).String())
		assert.True(t, c.kind.Builds(c.t))
		kind, ok := vector.KindOf(c.kind.Code(c.t))
		assert.True(t, ok && kind == c.kind, c.kind)
	}
	assert.False(t, vector.KindAnd.Builds(mlir.F32))
	_, ok := vector.KindOf(opcode.Sub)
	assert.False(t, ok)
}
