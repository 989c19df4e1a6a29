package autodiff_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/autodiff/gradcheck"
	"github.com/gomlir/gomlir/autodiff/internal/randprog"
	"github.com/gomlir/gomlir/dialects/affine"
	"github.com/gomlir/gomlir/dialects/cf"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
	"github.com/gomlir/gomlir/tool/standard"
)

func TestStructuredPrograms(t *testing.T) {
	ctx, skipped := mlir.NewContext(standard.Plugins()), uint64(0)
	for i := range *seedCount {
		seed := *firstSeed + i
		variant := variants[seed%uint64(len(variants))]
		t.Run(fmt.Sprintf("%d-%s", seed, variant.name), func(t *testing.T) {
			fn := functionIn(t, ctx, randprog.Structured(seed), "f", nil)
			if seed%4 == 3 {
				require.NoError(t, rewrite.Canonicalize(fn.Parent()))
			}
			err := variant.check(fn, randomArgs)
			if errors.Is(err, gradcheck.ErrNotSmooth) {
				skipped++
				t.Skip(err)
			}
			require.NoError(t, err)
		})
	}
	assert.LessOrEqual(t, skipped, 1+*seedCount/20, "too many programs are not smooth")
}

func TestStructuredProgramsHaveEveryOp(t *testing.T) {
	ctx, seen := mlir.NewContext(standard.Plugins()), map[string]bool{}
	for seed := range uint64(defaultSeeds) {
		for op := range functionIn(t, ctx, randprog.Structured(seed), "f", nil).Parent().Walk() {
			seen[op.Name()] = true
		}
	}
	var missing []string
	for _, dialect := range []*mlir.Dialect{affine.Dialect, cf.Dialect, memref.Dialect, scf.Dialect, tensor.Dialect} {
		for op := range dialect.Defs.AllOps() {
			if !seen[op.Def.Name] {
				missing = append(missing, op.Def.Name)
			}
		}
	}
	refused := []string{"affine.dma_start", "affine.dma_wait", "memref.dma_start", "memref.dma_wait"}
	assert.ElementsMatch(t, append(refused, "cf.assert", "memref.extract_aligned_pointer_as_index"), missing)
}
