package libc_test

import (
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/llvm/llvmir"
	"github.com/gomlir/gomlir/internal/evaltest"
	"github.com/gomlir/gomlir/internal/oracle"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/interp/libc"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/tool/standard"
)

func TestProgramPrintsWhatItDoesWhenCompiled(t *testing.T) {
	oracle.Path(t, "clang")
	if runtime.GOOS != "linux" || runtime.GOARCH != "amd64" {
		t.Skip("the program needs glibc's headers and the va_list of x86-64")
	}
	program := filepath.Join(t.TempDir(), "program")
	oracle.Run(t, "clang", "", "-w", "testdata/program.c", "-lm", "-o", program)
	want, err := exec.CommandContext(t.Context(), program).Output()
	require.NoError(t, err)

	for _, flags := range [][]string{{"-O0", "-fno-builtin"}, {"-O2", "-march=haswell", "-fno-math-errno"}} {
		ir := oracle.Run(t, "clang", "", append(flags, "-w", "-S", "-emit-llvm", "testdata/program.c", "-o", "-")...)
		module, err := llvmir.Import(mlir.NewContext(standard.Plugins(), llvmir.Imported), "program.ll", ir)
		require.NoError(t, err)
		var got strings.Builder
		m := interp.New(module, libc.Library())
		m.Stdout = &got
		_, err = m.Call("main")
		require.ErrorContains(t, err, "exits with status 0", flags)
		assert.Equal(t, string(want), got.String(), flags)
		assert.Empty(t, m.Leaks())
	}
}

func TestMisuse(t *testing.T) { evaltest.Run(t, "testdata/misuse.mlir") }

func Example() {
	module, err := asm.Parse(mlir.NewContext(standard.Plugins()), "example.mlir", `
		llvm.func @printf(!llvm.ptr, ...) -> i32
		llvm.func @show(%format: !llvm.ptr, %x: f64) {
		  %n = llvm.call @printf(%format, %x) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, f64) -> i32
		  llvm.return
		}`)
	if err != nil {
		panic(err)
	}
	m := interp.New(module, libc.Library())
	m.Stdout = os.Stdout
	_, err = m.Call("show", "%06.2f\n", math.Pi)
	fmt.Println(err)
	// Output:
	// 003.14
	// <nil>
}
