package main

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// TestMain turns the test binary into gomlir, when its first argument is opt.
func TestMain(m *testing.M) {
	if len(os.Args) > 1 && os.Args[1] == "opt" {
		main()
	}
	os.Exit(m.Run())
}

func TestStartsWithAnEagerCollector(t *testing.T) {
	for _, setting := range []string{"GOMEMLIMIT=4MiB", "GOGC=5"} {
		cmd := exec.CommandContext(t.Context(), os.Args[0], "opt")
		cmd.Env, cmd.Stdin = append(os.Environ(), setting), strings.NewReader("module {}")
		out, err := cmd.Output()
		require.NoError(t, err, setting)
		assert.Equal(t, "module {\n}\n\n", string(out), setting)
	}
}
