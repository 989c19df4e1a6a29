package gpu_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/gpu"
	"github.com/gomlir/gomlir/internal/test/irtest"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/verify"
)

// Each builder finds the types of its results, and its op is valid.
func TestBuilders(t *testing.T) {
	root := irtest.ParseValid(t, `func.func @f(%x: f16, %n: i32, %i: index, %m: memref<?xf16>) { return }`, gpu.Dialect)
	ctx, body := root.Context(), root.Region(0).Entry().First().Region(0).Entry()
	b, args := mlir.NewBuilder(ctx).At(mlir.AtStart(body)), body.Args()
	x, n, i, m := args[0], args[1], args[2:3], args[3]
	matrix := func(role string) *mlir.Value {
		return gpu.MMAConstant(b, gpu.NewMatrixType(ctx, []int64{2, 2}, mlir.F16, role), x)
	}
	for want, op := range map[string]mlir.OpLike{
		"%block_dim_y = gpu.block_dim":                     gpu.BlockDim(b, gpu.DimensionY).Op(),
		"up %arg0, %arg1, %arg1 : f16":                     gpu.Shuffle(b, x, n, n, gpu.ShuffleModeUp),
		"gpu.rotate %arg0, 1, 4 : f16":                     gpu.Rotate(b, x, 1, 4),
		"mul %arg0 : (f16) -> f16":                         gpu.SubgroupReduce(b, x, gpu.ReductionMul).Op(),
		"%arg0, specific_lane %arg1 : f16":                 gpu.SubgroupBroadcast(b, x, n, gpu.BroadcastSpecificLane).Op(),
		"gpu.alloc async (%arg2) : memref<?xf16>":          gpu.Alloc(b, m.Type(), gpu.NewTokenType(ctx), nil, i, nil),
		"%arg3, %arg0 : memref<?xf16>, f16":                gpu.Memset(b, nil, nil, m, x),
		`gpu.printf "%d", %arg1 : i32`:                     gpu.Printf(b, []*mlir.Value{n}, "%d"),
		`-> !gpu.mma_matrix<2x2xf16, "COp">`:               gpu.MMACompute(b, matrix("AOp"), matrix("BOp"), matrix("COp")).Op(),
		`[%arg2] : !gpu.mma_matrix<2x2xf16, "AOp"> -> f16`: gpu.MMAExtract(b, matrix("AOp"), i).Op(),
	} {
		assert.Contains(t, asm.NewListing(root).Op(op.Op()), want)
	}
	require.NoError(t, verify.Op(root))
}

func TestBuffersFollowTheArguments(t *testing.T) {
	ir := irtest.Parse(`gpu.module @m {
		gpu.func @f(%x: f32) workgroup(%a : memref<1xi8>) private(%b : memref<2xi8>, %c : memref<3xi8>) kernel attributes {t.f} {
			%n = gpu.lane_id
			gpu.launch blocks(%0, %1, %2) in (%3 = %n, %4 = %n, %5 = %n) threads(%6, %7, %8) in (%9 = %n, %10 = %n, %11 = %n)
				workgroup(%d : memref<4xi8>) { gpu.terminator } {t.launch}
			gpu.return
		} }`, gpu.Dialect)
	fn, launch := (*gpu.FuncOp)(ir.Op("f")), (*gpu.LaunchOp)(ir.Op("launch"))
	assert.True(t, gpu.IsKernel(fn))
	workgroup, private := fn.Buffers()
	assert.Equal(t, "memref<1xi8>", mlir.TypeList(mlir.TypesOf(workgroup)))
	assert.Equal(t, "memref<2xi8>, memref<3xi8>", mlir.TypeList(mlir.TypesOf(private)))
	workgroup, private = launch.Buffers()
	assert.Equal(t, "memref<4xi8>", mlir.TypeList(mlir.TypesOf(workgroup)))
	assert.Empty(t, private)
}
