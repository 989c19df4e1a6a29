//go:build amd64 || arm64

package main

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// One more import in either package could silently put it after what it prepares for.
func TestPreparationsComeFirst(t *testing.T) {
	cmd := exec.CommandContext(t.Context(), os.Args[0], "opt")
	cmd.Env = append(os.Environ(), "GODEBUG=inittrace=1")
	trace, err := cmd.CombinedOutput()
	require.NoError(t, err)
	rest := string(trace)
	for _, name := range []string{"/earlyheap", " runtime/metrics", " unicode", "/warmup", "/dialects/llvm"} {
		var found bool
		_, rest, found = strings.Cut(rest, name+" @")
		require.True(t, found, "%s starts too early:\n%s", name, trace)
	}
}
