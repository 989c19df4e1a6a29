package standard_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/tool"
	"github.com/gomlir/gomlir/tool/standard"
)

// echoFile runs a function that returns its argument on a file, and returns the result or the error.
func echoFile(t *testing.T, typ, content string) (text string, code int) {
	require.NoError(t, os.WriteFile("data", []byte(content), 0o600))
	var out strings.Builder
	program := fmt.Sprintf("func.func @main(%%a: %s) -> %[1]s {\n  return %%a : %[1]s\n}", typ)
	streams := tool.Streams{Stdin: strings.NewReader(program), Stdout: &out, Stderr: &out}
	code = standard.New("gomlir").Run(t.Context(), streams, "run", "-", "@data")
	return strings.TrimSpace(out.String()), code
}

const (
	floats   = "memref<?xf64>"
	integers = "memref<?xi32>"
	matrix   = "memref<?x?xf64>"
)

func TestNumberFilesAreReadRight(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, c := range []struct{ typ, content, want string }{
		{floats, "1e-02 2 3E2 +4 .5 -.5 6.", "[0.01, 2.0, 300.0, 4.0, 0.5, -0.5, 6.0]"},
		{floats, "\ufeff1E-02\r\n2\r\n\r\n", "[0.01, 2.0]"},
		{floats, "nan NaN -inf +Infinity -0", "[nan, nan, -inf, inf, -0.0]"},
		{floats, "// weights\n[1e-2, nan,\n 0x3FF0000000000000]\n", "[0.01, nan, 1.0]"},
		{floats, "dense<[1e2, -inf]> : tensor<2xf64>", "[100.0, -inf]"},
		{floats, "1,2,3\n", "[1.0, 2.0, 3.0]"},
		{floats, "1.5,2.5\n3.5,4.5\n", "[1.5, 2.5, 3.5, 4.5]"},
		{floats, "  1, 2\n\n3\t4 5\n", "[1.0, 2.0, 3.0, 4.0, 5.0]"},
		{floats, "", "[]"},
		{floats, `"1.5","2"`, "[1.5, 2.0]"},
		{matrix, "1.5;2\n3; 4.5\n", "[[1.5, 2.0], [3.0, 4.5]]"},
		{"memref<2xf64>", "1,5", "[1.0, 5.0]"},
		{integers, "+1 -2 0x10 -0 4294967295", "[1, -2, 16, 0, -1]"},
		{matrix, "1,2,3\n4,5,6\n", "[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]"},
		{"memref<?x2xi8>", "1\n2\n3\n4\n", "[[1, 2], [3, 4]]"},
		{"memref<2x1x2xi8>", "1,2\n3,4\n", "[[[1, 2]], [[3, 4]]]"},
		{"vector<2xi1>", "true 0", "[true, false]"},
		{"tensor<1xcomplex<f32>>", "[(1e1, nan)]", "[[10.0, nan]]"},
		{"complex<f64>", "1e1 inf", "[10.0, inf]"},
		{"!llvm.struct<(i8, array<2 x f32>)>", "[3, [1e1, 2]]", "[3, [10.0, 2.0]]"},
		{"f32", "1e1\n", "10.0"},
	} {
		got, code := echoFile(t, c.typ, c.content)
		assert.Equal(t, c.want, got, c.content)
		assert.Zero(t, code, c.content)
	}
}

func TestDoubtfulNumberFilesAreRefused(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, c := range []struct{ typ, content, place, reason string }{
		{floats, "1,5\n2,5\n", "1:2", "comma may be a part"},
		{floats, "1,5 2,5", "1:2", "comma may be a part"},
		{floats, "7\n1,234.5\n", "2:2", "comma may be a part"},
		{matrix, "1,5\t2,5\n3,5\t4,5\n", "1:2", "comma may be a part"},
		{floats, "1,5;2,5", "1:2", "comma may be a part"},
		{matrix, "1,5;2,5\n3,5;4,5\n", "1:2", "comma may be a part"},
		{floats, "1,5\n", "1:2", "comma may be a part"},
		{floats, "1,234.5\n", "1:2", "comma may be a part"},
		{floats, `"1,5"`, "1:1", "not a number"},
		{floats, "1.5;;2.5", "1:5", "missing"},
		{integers, "1,000", "1:3", "leading zero"},
		{integers, "1 000", "1:3", "leading zero"},
		{integers, "1\u00a0234", "1:1", "not an integer"},
		{floats, "1.5,,2.5", "1:5", "missing"},
		{floats, ",1.5", "1:1", "missing"},
		{floats, "1.5,\n2.5,3.5", "1:5", "missing"},
		{floats, "1\t\t2", "1:3", "missing"},
		{floats, "1\n\n2\n", "2:1", "empty"},
		{floats, "[1, , 2]", "1:5", "not a number"},
		{matrix, "1 2 3\n4 5\n", "2:1", "this row has 2 numbers"},
		{floats, "x,y\n1,2\n", "1:1", `"x" is not a number`},
		{floats, "--1", "1:1", "not a number"},
		{floats, "0x10", "1:1", "bits of a float"},
		{"memref<?xf32>", "1 1e39", "1:3", "out of range for f32"},
		{"memref<?xf8E4M3FN>", "inf", "1:1", "out of range"},
		{integers, "1\n2.5", "2:1", "not an integer"},
		{integers, "-2147483649", "1:1", "out of range for i32"},
		{"memref<?xui8>", "-1", "1:1", "out of range"},
		{"memref<?xf32>", "dense<[1]> : tensor<1xi32>", "1:14", "type f32 are needed"},
		{"!llvm.struct<(i8, i64)>", "[300, 1]", "1:2", "out of range for i8"},
		{"!llvm.struct<(i8, i64)>", "[3, 1.5]", "1:5", "not an integer"},
	} {
		got, code := echoFile(t, c.typ, c.content)
		assert.True(t, strings.HasPrefix(got, "data:"+c.place+": error: "), "%q: %s", c.content, got)
		assert.Contains(t, got, c.reason)
		assert.Equal(t, 1, code, c.content)
	}
	_, code := echoFile(t, "memref<3x2xf64>", "1 2 3\n4 5 6\n")
	assert.Equal(t, 1, code, "two rows of three are not three rows of two")
}
