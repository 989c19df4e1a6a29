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

const runProgram = `
func.func @scale(%m: memref<?x?xf32>, %k: f32, %untouched: memref<1xi8>) -> index {
  %zero = arith.constant 0 : index
  %x = memref.load %m[%zero, %zero] : memref<?x?xf32>
  %y = arith.mulf %x, %k : f32
  memref.store %y, %m[%zero, %zero] : memref<?x?xf32>
  %rows = memref.dim %m, %zero : memref<?x?xf32>
  return %rows : index
}
func.func @same(%a: i8, %b: i1, %c: f64, %v: vector<2xi8>) -> (i8, i1, f64, vector<2xi8>) {
  return %a, %b, %c, %v : i8, i1, f64, vector<2xi8>
}
llvm.func @clear(%p: !llvm.ptr) {
  %zero = llvm.mlir.constant(0 : i16) : i16
  llvm.store %zero, %p : i16, !llvm.ptr
  llvm.return
}
llvm.func @puts(!llvm.ptr) -> i32
llvm.func @exit(i32)
llvm.func @main(%argc: i32, %argv: !llvm.ptr) -> i32 {
  %second = llvm.getelementptr %argv[1] : (!llvm.ptr) -> !llvm.ptr, !llvm.ptr
  %text = llvm.load %second : !llvm.ptr -> !llvm.ptr
  %n = llvm.call @puts(%text) : (!llvm.ptr) -> i32
  llvm.return %argc : i32
}
func.func @leak() {
  %m = memref.alloc() : memref<3xi32>
  return
}`

func TestRun(t *testing.T) {
	numbers := filepath.Join(t.TempDir(), "numbers.txt")
	require.NoError(t, os.WriteFile(numbers, []byte("5\n6\n"), 0o600))
	for _, c := range []struct {
		args []string
		code int
		want string
	}{
		{[]string{"-e", "scale", "-", "dense<[[1, 2.5], [3, 4], [5, 6]]>", "-2", "[7]"}, 0, "3\n%arg0 = [[-2.0, 2.5], [3.0, 4.0], [5.0, 6.0]]\n"},
		{[]string{"-e", "same", "-", "-3", "true", "-inf", "@" + numbers}, 0, "-3\ntrue\n-inf\n[5, 6]\n"},
		{[]string{"-e", "same", "-", "poison", "false", "1e-3", "dense<4>"}, 0, "poison\nfalse\n0.001\n[4, 4]\n"},
		{[]string{"-e", "clear", "-", "dense<[1, 2]> : tensor<2xi16>"}, 0, "%arg0 = [0, 2]\n"},
		{[]string{"-", "hello"}, 0, "hello\n2\n"},
		{[]string{"-e", "exit", "-", "0"}, 0, ""},
		{[]string{"-e", "leak", "-"}, 0, ""},

		{[]string{"-e", "exit", "-", "3"}, 1, "exits with status 3"},
		{[]string{"-e", "leak", "--check-leaks", "-"}, 1, ":27:8: error: 'memref.alloc' op allocates 12 bytes that are never freed"},
		{[]string{"-e", "leak", "--max-steps=1", "-"}, 1, "limit of 1 steps"},
		{[]string{"-e", "same", "-", "300", "true", "0", "[1, 2]"}, 1, "argument #0: "},
		{[]string{"-e", "same", "-", "3", "true", "0", "[1, 2, 3]"}, 1, "argument #3: "},
		{[]string{"-e", "same", "-"}, 1, "the command line has 0 arguments"},
		{[]string{"-e", "sane", "-"}, 1, "there is no function @sane; -e chooses another, such as @scale, @same"},
		{nil, 2, "run needs a file"},
	} {
		var out, errs strings.Builder
		streams := tool.Streams{Stdin: strings.NewReader(runProgram), Stdout: &out, Stderr: &errs}
		assert.Equal(t, c.code, standard.New("gomlir").Run(t.Context(), streams, append([]string{"run"}, c.args...)...), "%s: %s", c.args, &errs)
		if c.code == 0 {
			assert.Equal(t, c.want, out.String(), c.args)
		} else {
			assert.Contains(t, errs.String(), c.want, c.args)
		}
	}
}
