package rewrites_test

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/tool"
	"github.com/gomlir/gomlir/tool/standard"
)

// TestTheManualTellsTheTruth repeats each command that the page shows, and compares all that it writes.
func TestTheManualTellsTheTruth(t *testing.T) {
	page, err := os.ReadFile("../../docs/workbench.md")
	require.NoError(t, err)
	sessions := strings.Split(string(page), "```console\n$ gomlir ")[1:]
	require.NotEmpty(t, sessions)
	for _, session := range sessions {
		session, _, _ = strings.Cut(session, "```")
		command, want, _ := strings.Cut(session, "\n")
		args := strings.Fields(strings.ReplaceAll(command, "/dev/null", os.DevNull))
		var out strings.Builder
		code := standard.New("gomlir").Run(t.Context(), tool.Streams{Stdout: &out, Stderr: &out}, args...)
		assert.Equal(t, strings.TrimSpace(want), strings.TrimSpace(out.String()), command)
		assert.Equal(t, strings.Contains(want, "error:"), code != 0, command)
	}
}
