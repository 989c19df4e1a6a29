//go:build unix

package tool_test

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/tool"
)

// stall writes half a file and waits for the end of its input. Then it writes more, and to standard output.
var stall = &tool.Command{Name: "stall", Define: func(c *tool.Call) func(context.Context) error {
	return func(context.Context) error {
		w, err := c.Create(c.Args[0])
		if err != nil {
			return err
		}
		fmt.Fprintf(w, "%*s", 1<<17, "")
		fmt.Fprintln(c.Stdout, "opened")
		_, _ = io.Copy(io.Discard, c.Stdin)
		if _, err = fmt.Fprintln(c.Stdout, "done"); err != nil {
			time.Sleep(time.Minute) // until the signal arrives
		}
		return err
	}
}}

// TestMain turns the test binary into a tool, when its first argument is a command.
func TestMain(m *testing.M) {
	t := tool.New("test")
	t.Commands = append(t.Commands, stall)
	if len(os.Args) < 2 || t.Command(os.Args[1]) == nil {
		os.Exit(m.Run())
	}
	t.Main()
}

// oldFile makes a file, and returns its name and a check that it is whole and alone in its folder.
func oldFile(t *testing.T) (name string, assertUntouched func()) {
	name = filepath.Join(t.TempDir(), "out")
	require.NoError(t, os.WriteFile(name, []byte("old"), 0o600))
	return name, func() {
		data, _ := os.ReadFile(name)
		assert.Equal(t, "old", string(data))
		files, _ := os.ReadDir(filepath.Dir(name))
		assert.Len(t, files, 1)
	}
}

func TestSignalLeavesTheOldFile(t *testing.T) {
	for _, s := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGPIPE} {
		t.Run(s.String(), func(t *testing.T) {
			if signal.Ignored(s) {
				t.Skip("the tests were started with this signal ignored")
			}
			name, assertUntouched := oldFile(t)
			cmd := exec.CommandContext(t.Context(), os.Args[0], "stall", name)
			stdin, err := cmd.StdinPipe()
			require.NoError(t, err)
			stdout, err := cmd.StdoutPipe()
			require.NoError(t, err)
			require.NoError(t, cmd.Start())
			require.True(t, bufio.NewScanner(stdout).Scan())
			if s == syscall.SIGPIPE {
				require.NoError(t, stdout.Close())
				require.NoError(t, stdin.Close())
				assert.Regexp(t, "^(exit status 141|signal: broken pipe)$", cmd.Wait().Error()) // alike to a shell
			} else {
				require.NoError(t, cmd.Process.Signal(s))
				assert.EqualError(t, cmd.Wait(), "signal: "+s.String())
			}
			assertUntouched()
		})
	}
}

// A limit on the size of files makes a write fail halfway, as a full disk does.
func TestFullDiskLeavesTheOldFile(t *testing.T) {
	name, assertUntouched := oldFile(t)
	out, err := exec.CommandContext(t.Context(), "sh", "-c", `ulimit -f 8; exec "$0" stall "$1"`, os.Args[0], name).CombinedOutput()
	assert.EqualError(t, err, "exit status 1")
	assert.Contains(t, string(out), "write "+name+": file too large")
	assertUntouched()
}

func TestFullDiskLeavesTheFileToFormat(t *testing.T) {
	name, text := filepath.Join(t.TempDir(), "in.mlir"), strings.Repeat("module   {}\n", 2000)
	require.NoError(t, os.WriteFile(name, []byte(text), 0o600))
	out, err := exec.CommandContext(t.Context(), "sh", "-c", `ulimit -f 8; exec "$0" fmt -w "$1"`, os.Args[0], name).CombinedOutput()
	assert.EqualError(t, err, "exit status 1")
	assert.Contains(t, string(out), "file too large")
	data, _ := os.ReadFile(name)
	assert.Equal(t, text, string(data))
	files, _ := os.ReadDir(filepath.Dir(name))
	assert.Len(t, files, 1)
}

func TestLargeInputMayBeItsOwnOutput(t *testing.T) {
	const modules = 100_000
	name := filepath.Join(t.TempDir(), "in.mlir")
	require.NoError(t, os.WriteFile(name, []byte(strings.Repeat("module   {}\n", modules)), 0o600))
	require.NoError(t, exec.CommandContext(t.Context(), os.Args[0], "opt", name, "-o", name).Run())
	data, _ := os.ReadFile(name)
	assert.True(t, string(data) == "module {\n"+strings.Repeat("  module {\n  }\n", modules)+"}\n\n")
	files, _ := os.ReadDir(filepath.Dir(name))
	assert.Len(t, files, 1)
}

func TestErrorOnStandardOutputFailsTheCommand(t *testing.T) {
	closed, stdout := io.Pipe()
	require.NoError(t, closed.Close())
	for _, args := range [][]string{{"opt"}, {"reduce", "--test=false"}} {
		var stderr strings.Builder
		streams := tool.Streams{Stdin: strings.NewReader(strings.Repeat("module {}\n", 10_000)), Stdout: stdout, Stderr: &stderr}
		assert.Equal(t, 1, tool.New("test").Run(t.Context(), streams, args...), args)
		assert.Equal(t, 1, strings.Count(stderr.String(), "closed pipe"), stderr.String())
	}
}

// The go command here interrupts its caller, which by then has made the folder. A child of it, which keeps
// the caller waiting, does so again.
func TestInterruptLeavesNoNewDialect(t *testing.T) {
	dir, bin := t.TempDir(), t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(bin, "go"),
		[]byte("#!/bin/sh\n(kill $PPID; sleep 0.2; kill $PPID; sleep 0.2) &\nexec sleep 60\n"), 0o700))
	t.Setenv("PATH", bin+":"+os.Getenv("PATH"))
	out, err := exec.CommandContext(t.Context(), os.Args[0], "new", filepath.Join(dir, "pixel")).CombinedOutput()
	assert.EqualError(t, err, "exit status 1")
	assert.Equal(t, "test new: error: interrupted\n", string(out))
	assert.NoDirExists(t, filepath.Join(dir, "pixel"))
}

func TestInputMayChangeOnceItIsRead(t *testing.T) {
	name := filepath.Join(t.TempDir(), "in.mlir")
	text := strings.Repeat("module attributes {a.note = \"of a file that is over one MiB\"} {}\n", 20_000)
	require.NoError(t, os.WriteFile(name, []byte(text), 0o600))
	cmd := exec.CommandContext(t.Context(), os.Args[0], "opt", name)
	stdout, err := cmd.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	_, err = stdout.Read(make([]byte, 1)) // The full pipe now holds the run up.
	require.NoError(t, err)
	require.NoError(t, os.Truncate(name, 0))
	rest, _ := io.ReadAll(stdout)
	require.NoError(t, cmd.Wait())
	assert.Equal(t, 20_000, strings.Count(string(rest), "over one MiB"))
}

func TestBlobNeedsLittleMoreMemoryThanItsText(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux counts all memory against ulimit -d")
	}
	if build, ok := debug.ReadBuildInfo(); ok && slices.Contains(build.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		t.Skip("the race detector needs more memory than the limit")
	}
	const digits = 60 << 20
	name := filepath.Join(t.TempDir(), "in.mlir")
	text := `module attributes {a.w = dense_resource<w> : tensor<1xi8>} {} {-# dialect_resources: {builtin: {w: "0x01000000`
	require.NoError(t, os.WriteFile(name, []byte(text+strings.Repeat("A", digits)+`"}} #-}`), 0o600))
	out, err := exec.CommandContext(t.Context(), "sh", "-c", `ulimit -d 250000; GOMAXPROCS=2 exec "$0" opt "$1"`, os.Args[0], name).Output()
	require.NoError(t, err)
	assert.Equal(t, digits, bytes.Count(out, []byte("A")))
}
