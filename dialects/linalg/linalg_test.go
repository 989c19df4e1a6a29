package linalg_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/dialects/linalg"
	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/internal/test/oracle"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlirtest"
	"github.com/gomlir/gomlir/tool"
)

var opt = tool.New("gomlir", linalg.Dialect, funcs.Dialect)

func TestExamples(t *testing.T) { mlirtest.Checker{Upstream: true}.Check(t, linalg.Dialect) }

func TestFiles(t *testing.T) { mlirtest.RunFiles(t, opt, "testdata/*.mlir") }

// The generic form shows the maps and the body that each row stands for.
func TestRowsAsUpstream(t *testing.T) {
	var modules []string
	for _, def := range linalg.StructuredDefs() {
		ctx := mlir.NewContext(linalg.Dialect, funcs.Dialect)
		body, err := asm.ParseFragment(ctx, def.Name, def.Example)
		require.NoError(t, err)
		b := mlir.NewBuilder(ctx)
		fn := funcs.Func(b, "f", ctx.FunctionType(mlir.TypesOf(body.Args()), nil))
		funcs.Return(b.At(mlir.AtEnd(body.Entry())), nil)
		fn.Body().TakeBlocks(body, nil)
		modules = append(modules, asm.PrintOptions{LocalScope: true}.String(fn))
	}
	oracle.Same(t, opt, modules, "--mlir-print-op-generic")
}

func Example() {
	ctx := mlir.NewContext(linalg.Dialect, funcs.Dialect)
	b := mlir.NewBuilder(ctx)
	matrix := ctx.TensorType([]int64{2, 2}, mlir.F32, nil)
	fmt.Println(funcs.Define(b, "square", []mlir.Type{matrix}, func(b *mlir.Builder, args []*mlir.Value) []*mlir.Value {
		zeros := linalg.Fill(b, arith.ConstantFloat(b, mlir.F32, 0), tensor.Empty(b, matrix, nil))
		return []*mlir.Value{linalg.Matmul(b, args[0], args[0], zeros)}
	}).Op())
	// Output:
	// func.func @square(%arg0: tensor<2x2xf32>) -> tensor<2x2xf32> {
	//   %cst = arith.constant 0.000000e+00 : f32
	//   %0 = tensor.empty() : tensor<2x2xf32>
	//   %1 = linalg.fill ins(%cst : f32) outs(%0 : tensor<2x2xf32>) -> tensor<2x2xf32>
	//   %2 = linalg.matmul ins(%arg0, %arg0 : tensor<2x2xf32>, tensor<2x2xf32>) outs(%1 : tensor<2x2xf32>) -> tensor<2x2xf32>
	//   return %2 : tensor<2x2xf32>
	// }
}
