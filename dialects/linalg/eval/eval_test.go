package eval_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/dialects/linalg/eval"
	"github.com/gomlir/gomlir/internal/test/tooltest"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
)

func TestOps(t *testing.T) { tooltest.Evaluate(t, "testdata/ops.mlir") }

// A probe turns the short cut for products off.
func TestProductsRoundAsTheirBodiesDo(t *testing.T) {
	for _, text := range []string{
		"linalg.matmul ins(%a, %b : @@, @@) outs(%c : @@)",
		"linalg.matmul ins(%a, %c : @@, @@) outs(%c : @@)",
		`linalg.contract indexing_maps = [affine_map<(i, j, k) -> (k, i)>, affine_map<(i, j, k) -> (j, k)>, affine_map<(i, j, k) -> (j, i)>]
		  ins(%a, %b : @@, @@) outs(%c : @@)`,
		`%w = memref.subview %b[1, 1] [2, 3] [2, 1] : @@ to memref<2x3xf32, strided<[16, 1], offset: 9>>
		 %o = memref.subview %c[0, 0] [7, 6] [1, 1] : @@ to memref<7x6xf32, strided<[8, 1]>>
		 linalg.conv_2d ins(%a, %w : @@, memref<2x3xf32, strided<[16, 1], offset: 9>>) outs(%o : memref<7x6xf32, strided<[8, 1]>>)`,
	} {
		source := "func.func @f(%a: @@, %b: @@, %c: @@) -> @@ {\n" + text + "\nreturn %c : @@\n}"
		module := tooltest.Parse(t, strings.ReplaceAll(source, "@@", "memref<8x8xf32>"))
		run := func(probe func(*mlir.Op) interp.Step) []float64 {
			m := interp.New(module)
			m.Probe = probe
			results, err := m.Call("f", fractions(8, 1), fractions(8, 2), fractions(8, 3))
			require.NoError(t, err)
			return results[0].Floats()
		}
		assert.Equal(t, run(func(*mlir.Op) interp.Step { return nil }), run(nil), text)
	}
}

func fractions(n, seed int) [][]float32 {
	rows := make([][]float32, n)
	for i := range n * n {
		rows[i/n] = append(rows[i/n], float32((i*seed)%7-3)/float32(i+11))
	}
	return rows
}

func BenchmarkMatmul(b *testing.B) {
	const n = 256
	m := interp.New(tooltest.Parse(b, strings.ReplaceAll(`func.func @f(%a: @@) -> @@ {
		  %r = linalg.matmul ins(%a, %a : @@, @@) outs(%a : @@) -> @@
		  return %r : @@
		}`, "@@", "tensor<?x?xf32>")))
	matrix := fractions(n, 1)
	for b.Loop() {
		_, err := m.Call("f", matrix)
		require.NoError(b, err)
	}
	b.ReportMetric(n*n*n*float64(b.N)/b.Elapsed().Seconds(), "multiply-adds/s")
}

func Example() {
	module, err := asm.Parse(mlir.NewContext(eval.Plugin, funcs.Dialect), "example.mlir", `
		func.func @f(%x: tensor<2xf32>) -> tensor<2xf32> {
		  %r = linalg.mul ins(%x, %x : tensor<2xf32>, tensor<2xf32>) outs(%x : tensor<2xf32>) -> tensor<2xf32>
		  return %r : tensor<2xf32>
		}`)
	if err != nil {
		panic(err)
	}
	results, err := interp.New(module).Call("f", []float32{3, 4})
	fmt.Println(results[0].Floats(), err)
	// Output: [9 16] <nil>
}
