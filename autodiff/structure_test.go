package autodiff_test

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/lower"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/tool/standard"
)

// TestStructures checks each public function of testdata/structures, which all have one signature, as it is and lowered.
func TestStructures(t *testing.T) {
	paths, err := filepath.Glob("testdata/structures/*.mlir")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			text, err := os.ReadFile(path)
			require.NoError(t, err)
			ctx, args := mlir.NewContext(standard.Plugins()), []any{0.7, -0.45, []float64{0.2, 0.9, -0.6, 0.35}, 3}
			for _, match := range regexp.MustCompile(`func.func @(\w+)`).FindAllStringSubmatch(string(text), -1) {
				for _, v := range variantsNamed("wide", "by-one", "over-forward", "over-reverse") {
					fn := functionIn(t, ctx, string(text), match[1], nil)
					assert.NoError(t, v.check(fn, args), "@%s, %s", match[1], v.name)
				}
				fn := functionIn(t, ctx, string(text), match[1], pass.Pipeline{lower.ToLLVM})
				for _, v := range variantsNamed("plain", "over-reverse") {
					assert.NoError(t, v.check(fn, described(args)), "@%s, lowered, %s", match[1], v.name)
				}
			}
		})
	}
}
