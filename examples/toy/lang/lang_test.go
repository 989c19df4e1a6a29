package lang_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/dialects/llvm/llvmir"
	"github.com/gomlir/gomlir/examples/toy/lang"
	"github.com/gomlir/gomlir/internal/test/oracle"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/interp/libc"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlirtest"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/tool/standard"
)

func TestDefinitions(t *testing.T) { mlirtest.CheckDialect(t, lang.Dialect) }

// compile runs the stages up to the named one.
func compile(source, last string, rows int) (*mlir.Op, error) {
	module, err := lang.Parse(mlir.NewContext(standard.Plugins(), lang.Plugin), "test.toy", source)
	for _, stage := range lang.Stages(rows) {
		if err == nil {
			err = pass.Apply(module, stage.Passes...)
		}
		if stage.Name == last {
			break
		}
	}
	return module, err
}

func tour(t *testing.T) (source, output string) {
	text, err := os.ReadFile("testdata/tour.toy")
	require.NoError(t, err)
	for _, line := range regexp.MustCompile(`# prints (.*\n)`).FindAllStringSubmatch(string(text), -1) {
		output += line[1]
	}
	return string(text), output
}

func TestEachStageThatRunsPrintsTheSame(t *testing.T) {
	source, want := tour(t)
	for _, stage := range []string{"affine", "fused", "llvm"} {
		for rows := range 3 {
			module, err := compile(source, stage, rows)
			require.NoError(t, err)
			var got strings.Builder
			m := interp.New(module, libc.Library())
			m.Stdout = &got
			_, err = m.Call("main")
			require.NoError(t, err)
			assert.Equal(t, want, got.String(), "%s, in tiles of %d", stage, rows)
			assert.Empty(t, m.Leaks())
		}
	}
}

func TestCompiled(t *testing.T) {
	source, want := tour(t)
	module, err := compile(source, "llvm", 2)
	require.NoError(t, err)
	var ir strings.Builder
	require.NoError(t, llvmir.Export(&ir, module))
	program := filepath.Join(t.TempDir(), "tour")
	oracle.Run(t, "clang", ir.String(), "-w", "-x", "ir", "-", "-o", program)
	got, err := exec.CommandContext(t.Context(), program).Output()
	require.NoError(t, err)
	assert.Equal(t, want, string(got))
}

func TestWhatEachStageLeaves(t *testing.T) {
	const source = `
		def square(x) { return x * x; }
		def main() { var a<3, 2> = [1, 2, 3, 4, 5, 6]; print(cumsum(square(transpose(transpose(a)) + a))); }`
	count := func(stage string, rows int, op string) int {
		module, err := compile(source, stage, rows)
		require.NoError(t, err)
		return strings.Count(module.String(), op)
	}
	assert.Zero(t, count("inlined", 0, "call"))
	for _, gone := range []string{"tensor<*x", "lang.transpose", "lang.reshape", "lang.cast"} {
		assert.Zero(t, count("shaped", 0, gone), gone)
	}
	assert.Equal(t, 1, count("tensors", 2, "scf.for"))
	assert.Zero(t, count("affine", 0, "memref.copy"))
	assert.Equal(t, count("affine", 0, "affine.for")-2, count("fused", 0, "affine.for"))
}

func TestErrorsHaveTheirPlace(t *testing.T) {
	for source, want := range map[string]string{
		"def main() { print(1) }":                        "1:23: error: unexpected token",
		"def main() { print(x); }":                       "1:20: error: there is no variable x",
		"def main() { main(); }":                         "1:14: error: no function main is defined before this one",
		"def main() { print([[1], [2, 3]]); }":           "1:26: error: this has the shape [2]",
		"def main() { print([1, 2] + [3]); }":            "1:27: error: 'lang.add' op needs two arrays of one shape",
		"def main() { var a<3> = [1] + [2]; print(a); }": "1:14: error: 'lang.reshape' op cannot give 1 elements the shape [3]",
		"def main() { var a = print(1); }":               "1:14: error: a value is needed here",
		"def main() { print(cumsum(1)); }":               "1:20: error: 'lang.cumsum' op needs an array with at least one dimension",
		"struct S { var a; } def main() { S s = 1; }":    "1:34: error: a S is needed here, not an array",
		"def f() {}": "1:1: error: a program needs a function main",
	} {
		_, err := compile(source, "llvm", 0)
		assert.ErrorContains(t, err, "test.toy:"+want, source)
	}
}

func Example() {
	module, err := compile(`
		def twice(x) { return x + x; }
		def main() { print(twice(transpose([[1, 2]]))); }`, "shaped", 0)
	fmt.Println(module, err)
	// Output:
	// module {
	//   func.func @main() -> i32 {
	//     %c0_i32 = arith.constant 0 : i32
	//     %0 = lang.constant dense<[[1.000000e+00, 2.000000e+00]]> : tensor<1x2xf64>
	//     %1 = lang.transpose %0 : (tensor<1x2xf64>) -> tensor<2x1xf64>
	//     %2 = lang.add %1, %1 : (tensor<2x1xf64>, tensor<2x1xf64>) -> tensor<2x1xf64>
	//     lang.print %2 : tensor<2x1xf64>
	//     return %c0_i32 : i32
	//   }
	// } <nil>
}
