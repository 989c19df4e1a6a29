package amdgpu_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/dialects/amdgpu"
	"github.com/gomlir/gomlir/internal/test/oracle"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlirtest"
	"github.com/gomlir/gomlir/tool/standard"
)

func Example() {
	ctx := mlir.NewContext(amdgpu.Dialect)
	b := mlir.NewBuilder(ctx)
	block := ctx.NewBlock(ctx.MemRefType([]int64{8}, mlir.F32, ctx.StridedAttr([]int64{1}, mlir.Dynamic), nil))
	buffer := amdgpu.FatRawBufferCast(b.At(mlir.AtEnd(block)), block.Arg(0), nil, nil, mlir.With("resetOffset", mlir.UnitValue))
	fmt.Println(buffer.Type())
	// Output: memref<8xf32, #amdgpu.address_space<fat_raw_buffer>>
}

func TestExamples(t *testing.T) {
	mlirtest.Checker{Upstream: true}.Check(t, amdgpu.Dialect)
}

func TestFiles(t *testing.T) {
	mlirtest.RunFiles(t, standard.New("gomlir"), "testdata/*.mlir")
}

func TestUpstreamRefuses(t *testing.T) {
	text, err := os.ReadFile("testdata/invalid.mlir")
	require.NoError(t, err)
	modules := strings.Split(string(text), "// -----")
	outputs, _ := oracle.OptEach(t, modules)
	for i, module := range modules {
		assert.Empty(t, outputs[i], module)
	}
}
