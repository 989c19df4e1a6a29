package irdl_test

import (
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/internal/test/irtest"
	"github.com/gomlir/gomlir/load/irdl"
	"github.com/gomlir/gomlir/mlir"
)

// FuzzLoad checks that any text is refused at a place, or gives dialects that can judge IR without a crash.
func FuzzLoad(f *testing.F) {
	seed, err := os.ReadFile(definitions)
	require.NoError(f, err)
	f.Add(string(seed), irtest.SeedEdits)
	f.Fuzz(func(t *testing.T, text string, edits []byte) {
		dialects, err := irdl.Load("in.mlir", irtest.EditWords(text, edits))
		if err != nil {
			require.Regexp(t, `:\d+:\d+: error: `, err.Error())
			require.NotContains(t, err.Error(), "runtime error")
			return
		}
		plugins := mlir.Plugins{mlir.AllowUnregistered}
		for _, dialect := range dialects {
			plugins = append(plugins, dialect)
		}
		ctx := mlir.NewContext(plugins)
		for _, use := range uses {
			if module, err := asm.Parse(ctx, "use.mlir", values+use[0]); err != nil {
				require.NotContains(t, err.Error(), "runtime error")
			} else {
				_, err = asm.Parse(ctx, "printed.mlir", module.String())
				require.NoError(t, err)
			}
		}
	})
}
