package autodiff_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/autodiff/internal/randprog"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/interp/libc"
	"github.com/gomlir/gomlir/lower"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/tool/standard"
)

// gradientOf runs @gradient of a random program, and returns its results and what it leaves in the buffers and their shadows.
func gradientOf(t *testing.T, module *mlir.Op, lowered bool) (floats []float64) {
	t.Helper()
	buffers := [][]float64{{0.2, 0.9, -0.6}, {0.1, 0.2, 0.3}, {-0.8, 0.35, 0.55}, {0.4, 0.5, 0.6}}
	args := []any{0.7, -0.45, buffers[0], buffers[1], buffers[2], buffers[3], 2, 1.0}
	if lowered {
		args = described(args)
	}
	m := interp.New(module, libc.Library())
	results, err := m.Call("gradient", args...)
	require.NoError(t, err)
	assert.Empty(t, m.Leaks())
	if lowered {
		results, _ = results[0].Elems()
	}
	for _, result := range results {
		floats = append(floats, result.Float())
	}
	for _, buffer := range buffers {
		floats = append(floats, buffer...)
	}
	return floats
}

func TestLoweredTapesGiveTheSameGradients(t *testing.T) {
	ctx := mlir.NewContext(standard.Plugins())
	for i := range *seedCount / 3 {
		seed := *firstSeed + i
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			fn := functionIn(t, ctx, randprog.Program(seed), "f", forms[seed%2].passes)
			_, err := autodiff.Differentiate(fn, autodiff.Request{Mode: autodiff.Reverse, Name: "gradient"})
			require.NoError(t, err)
			module := fn.Parent()
			want := gradientOf(t, module, false)
			require.NoError(t, pass.Apply(module, lower.ToLLVM))
			assert.InDeltaSlice(t, want, gradientOf(t, module, true), 1e-9)
		})
	}
}
