package tests

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/internal/test/oracle"
	"github.com/gomlir/gomlir/tool"
	"github.com/gomlir/gomlir/tool/standard"
)

// TestGenericPassesMatchUpstream runs each file with each of its FLAGS lines.
func TestGenericPassesMatchUpstream(t *testing.T) {
	files, _ := filepath.Glob("testdata/passes/*.mlir")
	require.NotEmpty(t, files)
	for _, name := range files {
		text, err := os.ReadFile(name)
		require.NoError(t, err)
		for line := range strings.Lines(string(text)) {
			flags, ok := strings.CutPrefix(line, "// FLAGS: ")
			if !ok {
				continue
			}
			t.Run(filepath.Base(name)+" "+strings.TrimSpace(flags), func(t *testing.T) {
				args := append(strings.Fields(flags), "--allow-unregistered-dialect", "--split-input-file", name)
				var out, log strings.Builder
				code := standard.Opt("opt").Run(t.Context(), tool.Streams{Stdout: &out, Stderr: &log}, args...)
				require.Zero(t, code, log.String())
				assert.Equal(t, oracle.Run(t, "mlir-opt", "", args...), out.String())
			})
		}
	}
}
