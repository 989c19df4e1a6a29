package functollvm_test

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/llvm/llvmir"
	"github.com/gomlir/gomlir/internal/test/oracle"
	"github.com/gomlir/gomlir/lower/functollvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlirtest"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/tool"
)

func TestSignatures(t *testing.T) {
	opt := tool.New("gomlir", functollvm.Plugin)
	opt.Passes = append(opt.Passes, functollvm.Pass)
	mlirtest.RunFiles(t, opt, "testdata/*.mlir")
	oracle.SameFile(t, opt, "testdata/signatures.mlir", "--convert-func-to-llvm")
	oracle.SameFile(t, opt, "testdata/bare.mlir", "--convert-func-to-llvm=use-bare-ptr-memref-call-conv")
}

func TestCallsFromAndToC(t *testing.T) {
	module, err := asm.Parse(mlir.NewContext(functollvm.Plugin), "test.mlir", `
		func.func private @skip(memref<?xi32>) -> memref<?xi32> attributes {llvm.emit_c_interface}
		func.func @twice(%m: memref<?xi32>) -> memref<?xi32> attributes {llvm.emit_c_interface} {
		  %a = call @skip(%m) : (memref<?xi32>) -> memref<?xi32>
		  %b = call @skip(%a) : (memref<?xi32>) -> memref<?xi32>
		  return %b : memref<?xi32>
		}`)
	require.NoError(t, err)
	require.NoError(t, pass.Apply(module, functollvm.Pass))
	var ir strings.Builder
	require.NoError(t, llvmir.Export(&ir, module))

	program := filepath.Join(t.TempDir(), "program")
	oracle.Run(t, "clang", ir.String(), "-w", "testdata/caller.c", "-x", "ir", "-", "-o", program)
	out, err := exec.CommandContext(t.Context(), program).Output()
	require.NoError(t, err)
	assert.Equal(t, "30 1\n", string(out))
}

func Example() {
	module, err := asm.Parse(mlir.NewContext(functollvm.Plugin), "example.mlir", `func.func private @fill(memref<?xf32>, index)`)
	if err == nil {
		err = pass.Apply(module, functollvm.Pass)
	}
	fmt.Println(module, err)
	// Output:
	// module {
	//   llvm.func @fill(!llvm.ptr, !llvm.ptr, i64, i64, i64, i64) attributes {sym_visibility = "private"}
	// } <nil>
}
