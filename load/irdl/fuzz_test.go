package irdl_test

import (
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/load/irdl"
	"github.com/gomlir/gomlir/mlir"
)

// FuzzLoad checks that any text is refused at a place, or gives dialects that can judge IR without a crash.
func FuzzLoad(f *testing.F) {
	seed, err := os.ReadFile(definitions)
	require.NoError(f, err)
	f.Add(string(seed))
	f.Fuzz(func(t *testing.T, text string) {
		dialects, err := irdl.Load("in.mlir", text)
		if err != nil {
			require.Regexp(t, `:\d+:\d+: error: `, err.Error())
			require.NotContains(t, err.Error(), "runtime error")
			return
		}
		ctx := mlir.NewContext(dialects[0], mlir.AllowUnregistered)
		for _, use := range uses {
			if _, err := asm.Parse(ctx, "use.mlir", values+use[0]); err != nil {
				require.NotContains(t, err.Error(), "runtime error")
			}
		}
	})
}
