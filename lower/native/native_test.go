package native_test

import (
	"bytes"
	"fmt"
	"go/format"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/internal/test/tooltest"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/interp/libc"
	"github.com/gomlir/gomlir/lower"
	"github.com/gomlir/gomlir/lower/native"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/togo"
)

func TestMain(m *testing.M) {
	cache, err := os.MkdirTemp("", "gomlir-test-")
	if err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(cache) }()
	if err := os.Setenv("GOMLIR_CACHE", cache); err != nil {
		panic(err)
	}
	m.Run()
}

// compare checks that a function gives and prints the same in both ways. It reports false if the interpreter fails.
func compare(t *testing.T, program *native.Program, module *mlir.Op, name string, args ...any) bool {
	t.Helper()
	var wantText, gotText bytes.Buffer
	interpreter, host := interp.New(module, libc.Library()), interp.New(module)
	interpreter.Stdout, host.Stdout = &wantText, &gotText
	want, err := interpreter.Call(name, args...)
	if err != nil {
		return false
	}
	got, err := program.Call(t.Context(), host, name, args...)
	if assert.NoError(t, err, "@%s%v", name, args) && assert.Len(t, got, len(want)) {
		for i := range want {
			assert.True(t, got[i].Refines(want[i]), "result %d of @%s%v is %s, not %s", i, name, args, got[i], want[i])
		}
		if !strings.Contains(wantText.String(), "poison") {
			assert.Equal(t, wantText.String(), gotText.String(), "@%s", name)
		}
	}
	return true
}

// vet checks that the Go for a module is formatted, and that go vet has nothing to say about it.
func vet(t *testing.T, module *mlir.Op) {
	t.Helper()
	source, err := lower.ToGo(t.Context(), module, togo.Options{Package: "p"})
	require.NoError(t, err)
	formatted, err := format.Source(source)
	require.NoError(t, err)
	assert.Equal(t, string(formatted), string(source))
	file := filepath.Join(t.TempDir(), "p.go")
	require.NoError(t, os.WriteFile(file, source, 0o600))
	output, err := exec.Command("go", "vet", file).CombinedOutput()
	assert.NoError(t, err, "%s", output)
}

// The files that test the interpreter on each dialect test the Go too, but for the functions that Go cannot have.
func TestDialects(t *testing.T) {
	paths, err := filepath.Glob("../../dialects/*/eval/testdata/*.mlir")
	require.NoError(t, err)
	if !*thorough {
		paths = slices.DeleteFunc(paths, func(path string) bool {
			return !regexp.MustCompile(`\b(memref|vector|llvm|enzyme)\b`).MatchString(path)
		})
	}
	for _, path := range paths {
		t.Run(strings.TrimPrefix(filepath.ToSlash(path), "../../dialects/"), func(t *testing.T) {
			text := tooltest.Read(t, path)
			module := tooltest.Parse(t, text)
			var names []string
			for _, c := range regexp.MustCompile(`// gives:.*\n.*?@(\w+)`).FindAllStringSubmatch(text, -1) {
				if err := native.Check(t.Context(), module, c[1]); err != nil {
					assert.Regexp(t, unsupported, err.Error(), "@%s", c[1])
				} else if !slices.Contains(differing, c[1]) {
					names = append(names, c[1])
				}
			}
			if len(names) == 0 {
				t.Skip("it has no functions with results")
			}
			program, err := native.Build(t.Context(), module, names...)
			require.NoError(t, err)
			for _, name := range names {
				assert.True(t, compare(t, program, module, name), name)
			}
		})
	}
}

// Go checks the bounds of a view at once, and a lowered complex function rounds at each step.
var differing = []string{"views_of_poison", "ends_of_the_range"}

// unsupported matches the errors for what Go lacks, and for what lower-to-llvm does not take either.
const unsupported = `counterpart of f(80|128)|another process|machine of 64 bits|bufferization`

func TestProgram(t *testing.T) {
	text := tooltest.Read(t, "testdata/program.mlir")
	module := tooltest.Parse(t, text)
	program, err := native.Build(t.Context(), module, "parallel", "strided", "tensors", "pointer", "fails", "exits", "main", "formats")
	require.NoError(t, err)
	call := func(m *interp.Machine, name string, args ...any) (string, error) {
		results, err := program.Call(t.Context(), m, name, args...)
		return fmt.Sprint(results), err
	}

	t.Run("same as the interpreter", func(t *testing.T) {
		assert.True(t, compare(t, program, module, "parallel", 130))
		assert.True(t, compare(t, program, module, "tensors", [][]float32{{1, 2}, {3, 4}, {5, 6}}))
		assert.True(t, compare(t, program, module, "formats"))
	})
	t.Run("arguments are written back", func(t *testing.T) {
		m := interp.New(module)
		fn, _ := mlir.As[mlir.Function](mlir.NewSymbolTable(module).Lookup("strided"))
		params, _ := fn.Signature()
		buffer, err := m.Value(params[0], []float64{1, 2, 3})
		require.NoError(t, err)
		got, err := call(m, "strided", buffer)
		require.NoError(t, err)
		assert.Equal(t, "[[2.0, 1.0]] [1.0, 2.0, 1.0]", got+" "+m.Typed(params[0], buffer).String())
		got, err = call(m, "pointer", []int32{7, 8, 9, 10})
		require.NoError(t, err)
		assert.Equal(t, "[8]", got)
	})
	t.Run("a panic is an error at its op", func(t *testing.T) {
		_, err := call(interp.New(module), "fails", 9)
		line := 1 + strings.Count(text[:strings.Index(text, "// out of bounds")], "\n")
		assert.ErrorContains(t, err, fmt.Sprintf(":%d:", line))
		assert.ErrorContains(t, err, "index out of range [9]")
	})
	t.Run("exit and argv", func(t *testing.T) {
		var printed bytes.Buffer
		m := interp.New(module)
		m.Stdout = &printed
		_, err := call(m, "exits")
		assert.ErrorContains(t, err, "exits with status 3")
		got, err := call(m, "main", 2, []string{"name", "first"})
		require.NoError(t, err)
		assert.Equal(t, "[2] !first\n", got+" "+printed.String())
	})
	t.Run("the cache serves without a compiler", func(t *testing.T) {
		t.Setenv("GOCACHE", "off") // with which go build fails
		_, err := native.Build(t.Context(), module, "parallel", "strided", "tensors", "pointer", "fails", "exits", "main", "formats")
		assert.NoError(t, err)
		t.Setenv("PATH", "")
		_, err = native.Build(t.Context(), module, "parallel")
		assert.ErrorContains(t, err, "there is no go command")
	})
	vet(t, module)
}

func TestRefusals(t *testing.T) {
	for _, c := range [][2]string{
		{`func.func @f(%x: f80) { return }`, ":1:1: error: 'func.func' op cannot be printed as Go: Go has no counterpart of f80"},
		{`func.func @f(%x: vector<[4]xf32>) { return }`, "has no fixed size"},
		{`func.func @f(%x: vector<5000xf32>) { return }`, "the most is 4096"},
		{"llvm.func @f() {\n llvm.inline_asm has_side_effects \"nop\", \"\" : () -> ()\n llvm.return }", ":2:2: error: 'llvm.inline_asm'"},
	} {
		text, want := c[0], c[1]
		_, err := lower.ToGo(t.Context(), tooltest.Parse(t, text), togo.Options{Package: "p"})
		assert.ErrorContains(t, err, want)
	}
}
