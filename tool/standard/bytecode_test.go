package standard_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/tool"
	"github.com/gomlir/gomlir/tool/standard"
)

// Its string holds what decoding text, or splitting it, would change.
const squareFunction = `module {
  llvm.func @square(%arg0: f64) -> f64 attributes {note = "\0D\0A// -----\0A// expected-error {{x}}"} {
    %0 = llvm.fmul %arg0, %arg0 : f64
    llvm.return %0 : f64
  }
}
`

func runCommand(t *testing.T, args ...string) (code int, stdout, stderr string) {
	var out, messages strings.Builder
	code = standard.New("gomlir").Run(t.Context(), tool.Streams{Stdin: strings.NewReader(""), Stdout: &out, Stderr: &messages}, args...)
	return code, out.String(), messages.String()
}

func TestEveryCommandTakesBytecode(t *testing.T) {
	text, binary := filepath.Join(t.TempDir(), "in.mlir"), filepath.Join(t.TempDir(), "in.mlirbc")
	require.NoError(t, os.WriteFile(text, []byte(squareFunction), 0o600))
	code, _, stderr := runCommand(t, "opt", "--emit-bytecode", text, "-o", binary)
	require.Zero(t, code, stderr)
	written, err := os.ReadFile(binary)
	require.NoError(t, err)

	for _, command := range []string{
		"opt FILE", "opt --verify-roundtrip --cse FILE", "fmt FILE", "fmt -l -w FILE", "run -e square FILE 3", "grad -e square FILE 3",
		"translate --mlir-to-llvmir FILE", "cost --target=gfx90a FILE", "diff FILE " + text,
	} {
		_, want, _ := runCommand(t, strings.Fields(strings.ReplaceAll(command, "FILE", text))...)
		code, got, stderr := runCommand(t, strings.Fields(strings.ReplaceAll(command, "FILE", binary))...)
		assert.Zero(t, code, "%s: %s", command, stderr)
		assert.Equal(t, want, got, command)
	}
	_, got, _ := runCommand(t, "opt", "--split-input-file", "--verify-diagnostics", "--keep-names", binary)
	assert.Equal(t, squareFunction, got)
	after, err := os.ReadFile(binary)
	require.NoError(t, err)
	assert.Equal(t, written, after)
}

func TestBytecodeFlags(t *testing.T) {
	_, stdout, _ := runCommand(t, "opt", "--emit-bytecode", "--emit-bytecode-version=2")
	assert.True(t, strings.HasPrefix(stdout, "ML\xefR\x05"))
	for _, flags := range []string{
		"--emit-bytecode-version=2", "--emit-bytecode --emit-bytecode-version=7", "--emit-bytecode --split-input-file",
	} {
		code, stdout, _ := runCommand(t, strings.Fields("opt "+flags)...)
		assert.Equal(t, 2, code, flags)
		assert.Empty(t, stdout)
	}
}
