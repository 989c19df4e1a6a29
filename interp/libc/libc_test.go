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
	"github.com/gomlir/gomlir/internal/test/oracle"
	"github.com/gomlir/gomlir/internal/test/tooltest"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/interp/libc"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/tool/standard"
)

func TestProgramsPrintWhatTheyDoWhenCompiled(t *testing.T) {
	oracle.Path(t, "clang")
	if runtime.GOOS != "linux" || runtime.GOARCH != "amd64" {
		t.Skip("the programs need glibc and the va_list of x86-64")
	}
	for _, name := range []string{"program", "formats", "reading", "libm", "process"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			source, program := "testdata/"+name+".c", filepath.Join(t.TempDir(), name)
			oracle.Run(t, "clang", "", "-w", "-fno-builtin", source, "-lm", "-o", program)
			want, err := exec.CommandContext(t.Context(), program).Output()
			require.NoError(t, err)
			assertSameWords(t, string(want), interpret(t, source, "-O0", "-fno-builtin"))
			// An optimized program need not set errno, nor keep the signs of NaNs.
			if name != "libm" {
				assertSameWords(t, string(want), interpret(t, source, "-O2", "-march=haswell", "-fno-math-errno"))
			}
		})
	}
}

func interpret(t *testing.T, source string, flags ...string) string {
	ir := oracle.Run(t, "clang", "", append(flags, "-w", "-S", "-emit-llvm", source, "-o", "-")...)
	module, err := llvmir.Import(mlir.NewContext(standard.Plugins(), llvmir.Imported), "program.ll", ir)
	require.NoError(t, err)
	var out strings.Builder
	m := interp.New(module, libc.Library())
	m.Stdout = &out
	if _, err = m.Call("main"); err != nil {
		require.ErrorContains(t, err, "exits with status 0", flags)
	}
	assert.Empty(t, m.Leaks())
	return out.String()
}

// assertSameWords shows where each line first differs, since the lines are long.
func assertSameWords(t *testing.T, want, got string) {
	t.Helper()
	wantLines, gotLines := strings.Split(want, "\n"), strings.Split(got, "\n")
	require.Len(t, gotLines, len(wantLines))
	for i, line := range wantLines {
		other, same := gotLines[i], 0
		for same < min(len(line), len(other)) && line[same] == other[same] {
			same++
		}
		from := max(same-40, 0)
		if line != other {
			t.Errorf("line %d, %.12q, column %d:\nwant %.80s\ngot  %.80s", i+1, line, same+1, line[from:], other[from:])
		}
	}
}

func TestMisuse(t *testing.T) { tooltest.Evaluate(t, "testdata/misuse.mlir") }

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
