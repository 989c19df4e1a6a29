package rocdl_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/rocdl"
	"github.com/gomlir/gomlir/internal/test/oracle"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlirtest"
	"github.com/gomlir/gomlir/verify"
)

func Example() {
	ctx := mlir.NewContext(rocdl.Dialect)
	b := mlir.NewBuilder(ctx)
	fn := llvm.Func(b, "widen", llvm.NewFuncType(ctx, mlir.F32, []mlir.Type{mlir.I32}, false))
	b = fn.Define(b)
	first := rocdl.ReadFirstLane(b, fn.Args()[0])
	wide := rocdl.Build(b, rocdl.Lookup(ctx, "cvt.f32.fp8"), mlir.F32, []*mlir.Value{first}, rocdl.Immediate("byteSel", 2))
	llvm.Return(b, wide.Result(0))
	fmt.Println(fn.Op())
	// Output:
	// llvm.func @widen(%arg0: i32) -> f32 {
	//   %0 = rocdl.readfirstlane %arg0 : i32
	//   %1 = rocdl.cvt.f32.fp8 %0[2] : f32
	//   llvm.return %1 : f32
	// }
}

func TestExamples(t *testing.T) {
	mlirtest.Checker{Upstream: true}.Check(t, rocdl.Dialect)
}

func TestTable(t *testing.T) { oracle.Table(t, "testdata/ops.txt", rocdl.Dialect) }

func TestBuilders(t *testing.T) {
	ctx := mlir.NewContext(rocdl.Dialect)
	b := mlir.NewBuilder(ctx)
	fn := llvm.Func(b, "f", llvm.NewFuncType(ctx, mlir.I32, []mlir.Type{mlir.I32, mlir.F32}, false))
	b = fn.Define(b)
	n, x, leave := fn.Args()[0], fn.Args()[1], rocdl.Lookup(ctx, "s.barrier.leave")
	for want, op := range map[string]mlir.OpLike{
		"rocdl.readlane %arg1, %arg0 : (f32, i32) -> f32":           rocdl.ReadLane(b, x, n).Op(),
		"rocdl.mbcnt.lo %arg0, %arg0 : (i32, i32) -> i32":           rocdl.MbcntLo(b, n, n).Op(),
		"rocdl.fmed3 %arg1, %arg1, %arg1 : f32":                     rocdl.FMed3(b, x, x, x).Op(),
		"rocdl.update.dpp %arg1, %arg1 with 273, 15, 3, true : f32": rocdl.UpdateDPP(b, x, x, 273, 15, 3, true).Op(),
		"%arg0, %arg0, false, true : (i32, i32) -> <(i32, i32)>":    rocdl.Permlane16Swap(b, n, n, false, true).Op(),
		"rocdl.s.barrier.wait id = -1":                              rocdl.SBarrierWait(b, -1),
		"rocdl.s.barrier.leave id = 2":                              rocdl.Build(b, leave, nil, nil, rocdl.Immediate("id", 2)),
	} {
		require.NoError(t, verify.Op(op))
		assert.Contains(t, op.Op().String(), want)
	}
	assert.Nil(t, rocdl.Lookup(ctx, "nonesuch"))
}
