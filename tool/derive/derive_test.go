package derive_test

import (
	"bytes"
	"fmt"
	"go/format"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/tool"
	"github.com/gomlir/gomlir/tool/derive"
)

// The package's own test holds each gradient, tangent and Hessian-vector product against finite differences.
func TestDerivativesAreRight(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, os.DirFS("testdata/cases")))
	text, err := derive.Generate(t.Context(), filepath.Join(dir, "follows"))
	require.NoError(t, err)
	formatted, err := format.Source(text)
	require.NoError(t, err)
	assert.True(t, bytes.Equal(text, formatted), "gofmt would change the file")
	require.NoError(t, os.WriteFile(filepath.Join(dir, "follows", derive.File), text, 0o666))
	test := exec.CommandContext(t.Context(), "go", "test", "./follows")
	test.Dir = dir
	out, err := test.CombinedOutput()
	require.NoError(t, err, "%s", out)
}

// Each line with a comment "want TEXT" must get an error with that text, and no other line any.
func TestErrorsAreAtTheirLines(t *testing.T) {
	for _, name := range []string{"refused", "opaque", "misspelt", "mistyped"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			file := filepath.Join("testdata", "cases", name, name+".go")
			_, err := derive.Generate(t.Context(), filepath.Dir(file))
			var faults mlir.Diagnostics
			require.ErrorAs(t, err, &faults)
			got := map[string]string{}
			for _, fault := range faults {
				at, _ := fault.Loc.Position()
				got[fmt.Sprint(at.File, ":", at.Line)] = fault.Message
			}
			text, err := os.ReadFile(file)
			require.NoError(t, err)
			for i, line := range strings.Split(string(text), "\n") {
				if _, want, ok := strings.Cut(line, "// want "); ok {
					place := fmt.Sprint(file, ":", i+1)
					assert.Contains(t, got[place], want, place)
					delete(got, place)
				}
			}
			assert.Empty(t, got)
		})
	}
}

func TestTooMuchSourceIsRefusedUnread(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "go.mod"), []byte("module huge\n\ngo 1.22\n"), 0o666))
	file := filepath.Join(dir, "huge.go")
	require.NoError(t, os.WriteFile(file, []byte("package huge\n\nvar table int\n"), 0o666))
	require.NoError(t, os.Truncate(file, 257<<20))
	_, err := derive.Generate(t.Context(), dir)
	assert.ErrorContains(t, err, "the limit is 256; the largest is huge, with 257")
}

func TestCommand(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	write := func(name, text string) {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666))
	}
	generated := func() string {
		text, err := os.ReadFile(filepath.Join(dir, derive.File))
		require.NoError(t, err)
		return string(text)
	}
	run := func(wantStatus int, wantError string, args ...string) {
		t.Helper()
		var stdout, stderr bytes.Buffer
		gomlir := tool.New("gomlir")
		gomlir.Commands = append(gomlir.Commands, derive.Command)
		status := gomlir.Run(t.Context(), tool.Streams{Stdout: &stdout, Stderr: &stderr}, append([]string{"derive", dir}, args...)...)
		assert.Equal(t, wantStatus, status, stderr.String())
		assert.Contains(t, stderr.String(), wantError)
	}
	write("go.mod", "module square\n\ngo 1.18\n")
	write("square.go", `package square

import bits "math"

// The package takes names that generated code would like.
var max, v, sync int

//gomlir:grad x
func F(x float64) float64 {
	cells := make([]float64, v+1)
	cells[v] = bits.Exp(x)
	return cube(cells[0])
}
`)
	write("cube.go", `package square

import "math"

//gomlir:rule cubeGrad
func cube(v float64) float64 { return math.Float64frombits(math.Float64bits(v * v * v)) }

func cubeGrad(v float64) (value, dv float64) { return cube(v), 3 * v * v }
`)
	run(0, "")
	fresh := generated()
	assert.Contains(t, fresh, "func FGrad(x float64) (value, dx float64)")
	run(0, "", "--check")

	write(derive.File, derive.Header+"\n\npackage other\n\nimport \"gone\"\n\nfunc FGrad(")
	run(1, "out of date", "--check")
	run(0, "")
	assert.Equal(t, fresh, generated())

	write(derive.File, "package square\n")
	run(1, "was not written by gomlir derive")
	assert.Equal(t, "package square\n", generated())
}
