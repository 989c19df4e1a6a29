package bufferization_test

import (
	"fmt"
	"testing"

	"github.com/gomlir/gomlir/dialects/bufferization"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlirtest"
	"github.com/gomlir/gomlir/tool"
)

func TestExamples(t *testing.T) { mlirtest.Checker{Upstream: true}.Check(t, bufferization.Dialect) }

func TestFiles(t *testing.T) {
	mlirtest.RunFiles(t, tool.New("gomlir", bufferization.Dialect, funcs.Dialect), "testdata/*.mlir")
}

func Example() {
	ctx := mlir.NewContext(bufferization.Dialect)
	b := mlir.NewBuilder(ctx)
	b = b.At(mlir.AtEnd(mlir.NewModule(b).Op().Region(0).Entry()))

	buffer := memref.Alloc(b, ctx.MemRefType([]int64{4}, mlir.F32, nil, nil))
	fmt.Println(bufferization.ToTensor(b, ctx.TensorType([]int64{4}, mlir.F32, nil), buffer).Op())
	// Output: %0 = bufferization.to_tensor %alloc : memref<4xf32> to tensor<4xf32>
}
