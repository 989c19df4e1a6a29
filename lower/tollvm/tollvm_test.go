package tollvm_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/lower/tollvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlirtest"
	"github.com/gomlir/gomlir/tool/standard"
)

func TestTypesWithoutACounterpart(t *testing.T) {
	ctx := mlir.NewContext(llvm.Dialect)
	types := tollvm.NewTypes(mlir.NewModule(mlir.NewBuilder(ctx)))
	for _, text := range []string{
		"tensor<f32>", "tf32", "vector<[2]x2xf32>", `memref<f32, "private">`, "memref<4xf32, affine_map<(i) -> (i mod 2)>>",
	} {
		from, err := asm.ParseType(ctx, text)
		require.NoError(t, err)
		assert.Nil(t, types.Of(from), text)
	}
}

func TestOptions(t *testing.T) { mlirtest.RunFiles(t, standard.New("gomlir"), "testdata/*.mlir") }

func ExampleTypes() {
	ctx := mlir.NewContext(llvm.Dialect)
	types := tollvm.NewTypes(mlir.NewModule(mlir.NewBuilder(ctx)))
	types.IndexWidth = 32
	fmt.Println(types.Of(ctx.MemRefType([]int64{4, mlir.Dynamic}, mlir.F32, nil, nil)))
	fmt.Println(types.Of(ctx.UnrankedMemRefType(mlir.F32, nil)))
	// Output:
	// !llvm.struct<(ptr, ptr, i32, array<2 x i32>, array<2 x i32>)>
	// !llvm.struct<(i32, ptr)>
}
