package amdgpu_test

import (
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/amdgpu"
	"github.com/gomlir/gomlir/dialects/gpu"
	"github.com/gomlir/gomlir/dialects/rocdl"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/tool/standard"
)

var acrossLanes = regexp.MustCompile(`dpp|swizzle|perm|mfma|wmma|packed_matrix|cvt\.scale\.|ballot|read(first)?lane|` +
	`transpose_load|\.tr\d|shuffle|rotate|broadcast|reduce|mma_compute|warp_execute|barrier`)

// Passes move an op, or merge it across blocks, only if it has no effects.
func TestOpsAcrossLanesStayInPlace(t *testing.T) {
	ctx, count := mlir.NewContext(standard.Plugins()), 0
	for _, dialect := range []*mlir.Dialect{amdgpu.Dialect, rocdl.Dialect, gpu.Dialect} {
		for entry := range dialect.Defs.AllOps() {
			if acrossLanes.MatchString(entry.Def.Name) {
				example, err := asm.ParseFragment(ctx, entry.Def.Name, entry.Def.Example)
				require.NoError(t, err)
				assert.False(t, mlir.IsEffectFree(example.Entry().Last()), entry.Def.Name)
				count++
			}
		}
	}
	assert.Greater(t, count, 100)
}
