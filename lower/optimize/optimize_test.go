package optimize_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/internal/test/linalgtest"
	"github.com/gomlir/gomlir/internal/test/tooltest"
	"github.com/gomlir/gomlir/lower"
	"github.com/gomlir/gomlir/lower/optimize"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/tool/standard"
)

var seeds = flag.Int("seeds", 80, "the number of random programs")

func TestPasses(t *testing.T) { tooltest.RunPasses(t, "testdata/*.mlir") }

func TestFloatsKeepTheirBits(t *testing.T) {
	vectorized := 0
	for seed := range *seeds {
		program := linalgtest.New(rand.New(rand.NewPCG(2, uint64(seed))), "f32", []int{0, 1, 3, 9, 9, 16, 21, 35}[min(seed%4, 1):])
		module := tooltest.Parse(t, program.Text)
		want, err := tooltest.Call(module, "main")
		require.NoError(t, err, "seed %d:\n%s", seed, program.Text)
		require.NoError(t, pass.Apply(module, optimize.Pass), "seed %d:\n%s", seed, program.Text)
		got, err := tooltest.Call(module, "main")
		require.NoError(t, err, "seed %d:\n%s", seed, program.Text)
		require.Equal(t, want, got, "seed %d:\n%s", seed, program.Text)
		if text := module.String(); assert.NotContains(t, text, "operands_apart") && strings.Contains(text, "-> (vector<") {
			vectorized++
		}
		require.NoError(t, pass.Apply(module, lower.ToLLVM), "seed %d:\n%s", seed, program.Text)
	}
	assert.Greater(t, vectorized, *seeds/8, "few reductions are on vectors")
}

// A matrix product keeps six rows of sixteen sums in registers.
func Example() {
	module, err := asm.Parse(mlir.NewContext(standard.Plugins()), "example.mlir", `
		func.func @f(%a: tensor<96x64xf32>, %b: tensor<64x64xf32>, %c: tensor<96x64xf32>) -> tensor<96x64xf32> {
		  %r = linalg.matmul ins(%a, %b : tensor<96x64xf32>, tensor<64x64xf32>) outs(%c : tensor<96x64xf32>) -> tensor<96x64xf32>
		  return %r : tensor<96x64xf32>
		}`)
	if err != nil {
		panic(err)
	}
	fmt.Println(pass.Apply(module, optimize.Pass))
	for op := range module.Walk() {
		if op.Name() == "scf.for" && len(op.Results()) > 0 {
			fmt.Println(len(op.Results()), op.Result(0).Type())
		}
	}
	// Output:
	// <nil>
	// 6 vector<16xf32>
}
