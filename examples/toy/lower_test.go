package toy_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/llvm/llvmir"
	"github.com/gomlir/gomlir/examples/toy"
	"github.com/gomlir/gomlir/internal/test/oracle"
	"github.com/gomlir/gomlir/lower/functollvm"
	"github.com/gomlir/gomlir/lower/tollvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestCompileAndRun(t *testing.T) {
	text, err := os.ReadFile("testdata/program.mlir")
	require.NoError(t, err)
	module, err := asm.Parse(mlir.NewContext(toy.ToLLVM, functollvm.Plugin), "program.mlir", string(text))
	require.NoError(t, err)
	require.NoError(t, pass.Apply(module, tollvm.Pass))
	var ir strings.Builder
	require.NoError(t, llvmir.Export(&ir, module))

	program := filepath.Join(t.TempDir(), "program")
	oracle.Run(t, "clang", ir.String(), "-w", "-x", "ir", "-", "-o", program)
	var exit *exec.ExitError
	require.ErrorAs(t, exec.CommandContext(t.Context(), program).Run(), &exit)
	assert.Equal(t, 100, exit.ExitCode())
}
