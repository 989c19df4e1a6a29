//go:build unix

package tool_test

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"os/exec"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/tool"
)

// TestMain turns the test binary, when it is run with the argument "stall", into a tool that opens its
// output and then waits.
func TestMain(m *testing.M) {
	if len(os.Args) < 2 || os.Args[1] != "stall" {
		os.Exit(m.Run())
	}
	stall := &tool.Command{Name: "stall", Define: func(c *tool.Call) func(context.Context) error {
		return func(context.Context) error {
			_, err := c.Create(c.Args[0])
			fmt.Fprintln(c.Stdout, "opened")
			time.Sleep(time.Minute)
			return err
		}
	}}
	(&tool.Tool{Commands: []*tool.Command{stall}}).Main()
}

func TestSignalLeavesNoFile(t *testing.T) {
	dir := t.TempDir()
	cmd := exec.CommandContext(t.Context(), os.Args[0], "stall", dir+"/out")
	stdout, err := cmd.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	require.True(t, bufio.NewScanner(stdout).Scan())
	before, _ := os.ReadDir(dir)
	require.NoError(t, cmd.Process.Signal(syscall.SIGTERM))
	assert.EqualError(t, cmd.Wait(), "exit status 143")
	after, _ := os.ReadDir(dir)
	assert.Len(t, before, 1)
	assert.Empty(t, after)
}
