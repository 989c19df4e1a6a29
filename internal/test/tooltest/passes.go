package tooltest

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/internal/lists"
	"github.com/gomlir/gomlir/internal/test/oracle"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/interp/libc"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlirtest"
	"github.com/gomlir/gomlir/tool"
	"github.com/gomlir/gomlir/tool/standard"
)

var (
	flagsComment = regexp.MustCompile(`(?m)^// RUN: (.*)`)
	givesComment = regexp.MustCompile(`(?m)^// gives: (.*)\n\S+ @(\w+)`)
	exitsComment = regexp.MustCompile(`(?m)^// clang (.*) exits: (\d+)`)
)

// RunPasses runs the code in each file that matches a pattern, before and after the passes that the file names.
//
// A file has one RUN comment with flags for opt, and CHECK comments as package mlirtest reads them. In each of its parts,
// "// gives: 1, 2" before a function without arguments lists the results in the interpreter, and "// clang -O2 exits: 7"
// has the exit status of @main once it is compiled with those flags.
func RunPasses(t *testing.T, pattern string) {
	t.Helper()
	mlirtest.RunFiles(t, standard.Opt("opt"), pattern)
	paths, err := filepath.Glob(pattern)
	require.NoError(t, err)
	for _, path := range paths {
		text := Read(t, path)
		flags := strings.Fields(flagsComment.FindStringSubmatch(text)[1])
		for i, part := range strings.Split(text, "// -----") {
			t.Run(fmt.Sprint(filepath.Base(path), ":", i+1), func(t *testing.T) { runPart(t, part, flags) })
		}
	}
}

func runPart(t *testing.T, before string, flags []string) {
	gives, exits := givesComment.FindAllStringSubmatch(before, -1), exitsComment.FindAllStringSubmatch(before, -1)
	require.Len(t, gives, strings.Count(before, "// gives"), "a comment is not before a function")
	require.NotZero(t, len(gives)+len(exits), "nothing is run")
	after, _ := Opt(t, before, flags...)
	for _, text := range []string{before, after} {
		for _, c := range gives {
			got, err := Call(Parse(t, text), c[2])
			if assert.NoError(t, err, text) {
				assert.Equal(t, c[1], got, "@%s in\n%s", c[2], text)
			}
		}
	}
	for _, text := range []string{before, after} {
		for _, c := range exits {
			assert.Equal(t, c[2], strconv.Itoa(exitStatus(t, text, strings.Fields(c[1]))), text)
		}
	}
}

// Parse reads a module in the standard dialects.
func Parse(t testing.TB, text string) *mlir.Op {
	t.Helper()
	module, err := asm.Parse(mlir.NewContext(standard.Plugins()), "in.mlir", text)
	require.NoError(t, err)
	return module
}

// Call interprets a function without arguments, and lists its results.
func Call(module *mlir.Op, name string) (string, error) {
	results, err := interp.New(module, libc.Library()).Call(name)
	return strings.Join(lists.Map(results, interp.Typed.String), ", "), err
}

// Opt returns what gomlir opt writes for a module, which it must accept.
func Opt(t testing.TB, text string, flags ...string) (stdout, stderr string) {
	t.Helper()
	stdout, stderr, status := Run(text, append([]string{"opt"}, flags...)...)
	require.Zero(t, status, stderr)
	return stdout, stderr
}

// exitStatus compiles a module and runs it with a stack of 8 MiB.
func exitStatus(t *testing.T, text string, flags []string) int {
	t.Helper()
	lowered, _ := Opt(t, text, "--lower-to-llvm")
	exported := Output(t, lowered, "translate", "--mlir-to-llvmir")
	program := filepath.Join(t.TempDir(), "program")
	oracle.Run(t, "clang", exported, append(flags, "-w", "-fverify-intermediate-code", "-x", "ir", "-", "-o", program)...)
	run := exec.CommandContext(t.Context(), "sh", "-c", `ulimit -s 8192; exec "$0"`, program)
	_ = run.Run() // The status tells of a failure.
	return run.ProcessState.ExitCode()
}

// Run returns what the command gomlir writes for an input, and its exit status.
func Run(input string, args ...string) (stdout, stderr string, status int) {
	var out, log strings.Builder
	streams := tool.Streams{Stdin: strings.NewReader(input), Stdout: &out, Stderr: &log}
	status = standard.New("gomlir").Run(context.Background(), streams, args...)
	return out.String(), log.String(), status
}

// Output returns what the command gomlir writes for an input, which it must accept.
func Output(t testing.TB, input string, args ...string) string {
	t.Helper()
	stdout, stderr, status := Run(input, args...)
	require.Zero(t, status, stderr)
	return stdout
}

// Read returns the text of a file.
func Read(t testing.TB, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(text)
}
