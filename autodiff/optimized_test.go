package autodiff_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/autodiff/gradcheck"
	"github.com/gomlir/gomlir/autodiff/internal/randprog"
	"github.com/gomlir/gomlir/dialects/llvm/llvmir"
	"github.com/gomlir/gomlir/internal/test/oracle"
	"github.com/gomlir/gomlir/lower"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/tool/standard"
)

// TestOptimizedPrograms checks random programs as LLVM leaves them: inlined, unrolled, vectorized, and with floats moved as integers.
func TestOptimizedPrograms(t *testing.T) {
	ctx := mlir.NewContext(standard.Plugins())
	for i := range *seedCount / 6 {
		seed := *firstSeed + i
		variant := variants[seed%uint64(len(variants))]
		t.Run(fmt.Sprintf("%d-%s", seed, variant.name), func(t *testing.T) {
			var text strings.Builder
			require.NoError(t, llvmir.Export(&text, functionIn(t, ctx, randprog.Program(seed), "f", pass.Pipeline{lower.ToLLVM}).Parent()))
			optimized := oracle.Run(t, "opt", text.String(), "-S", "-O2", "-mtriple=x86_64-linux-gnu")
			module, err := llvmir.Import(ctx, "optimized.ll", optimized)
			require.NoError(t, err)
			err = variant.check(mlir.NewSymbolTable(module).Lookup("f"), described(randomArgs))
			if errors.Is(err, gradcheck.ErrNotSmooth) {
				t.Skip(err)
			}
			require.NoError(t, err)
		})
	}
}

func TestADerivativeIsCompiledAsItsFunctionIs(t *testing.T) {
	fn := functionIn(t, mlir.NewContext(standard.Plugins()), `
		llvm.func @f(%x: f64) -> f64 attributes {passthrough = ["nofree", "nobuiltin", "no-builtin-sin", ["probe-stack", "inline-asm"]]} {
			llvm.return %x : f64
		}`, "f", nil)
	d, err := autodiff.Differentiate(fn, autodiff.Request{Mode: autodiff.Reverse})
	require.NoError(t, err)
	assert.Contains(t, d.Func.String(), `passthrough = ["nobuiltin", "no-builtin-sin", ["probe-stack", "inline-asm"]]`)
}
