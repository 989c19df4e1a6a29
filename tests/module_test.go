package tests

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/internal/test/oracle"
	"github.com/gomlir/gomlir/tool"
	"github.com/gomlir/gomlir/tool/standard"
)

// A userModule is a Go module outside gomlir's, which requires this copy of it.
type userModule struct {
	*testing.T
	dir string
}

// newUserModule runs a command that writes the named folder.
func newUserModule(t *testing.T, name string, args ...string) userModule {
	t.Setenv("GOWORK", "off")
	t.Setenv("GOPROXY", "off") // building this test has put all that is needed in the module cache
	root, err := filepath.Abs("..")
	require.NoError(t, err)
	m := userModule{t, filepath.Join(t.TempDir(), name)}
	code, output := m.gomlir(append(args, "--replace", root, m.dir)...)
	require.Zero(t, code, output)
	t.Chdir(m.dir)
	m.goCommand("", "list", "-deps", "-test", "./...") // go.mod and go.sum are complete

	// With -trimpath, gomlir as a required module would be compiled all over again. In a workspace it is not.
	t.Setenv("GOWORK", filepath.Join(m.dir, "go.work"))
	m.goCommand("", "work", "init", ".", root)
	return m
}

func (m userModule) gomlir(args ...string) (int, string) {
	var output strings.Builder
	return tool.New("gomlir").Run(m.Context(), tool.Streams{Stdout: &output, Stderr: &output}, args...), output.String()
}

func (m userModule) goCommand(input string, args ...string) string {
	cmd := exec.CommandContext(m.Context(), "go", args...)
	cmd.Stdin = strings.NewReader(input)
	out, err := cmd.CombinedOutput()
	require.NoError(m, err, string(out))
	return string(out)
}

func (m userModule) write(name, text string) {
	require.NoError(m, os.WriteFile(name, []byte(text), 0o600))
}

const negation = `package pixel

import "github.com/gomlir/gomlir/mlir"

var NegDef = &mlir.OpDef{
	Name:     "pixel.neg",
	Example:  "%r = pixel.neg %a : i32",
	Operands: mlir.Fields{{Name: "input", Is: mlir.AnyInteger}},
	Results:  mlir.Fields{{Name: "result"}},
	Traits:   mlir.Traits{mlir.Pure, mlir.SameTypes, mlir.Involution},
	Format:   "$input attr-dict ` + "`:`" + ` type($result)",
}
`

func TestDialectInItsOwnModule(t *testing.T) {
	m := newUserModule(t, "pixel", "new")
	m.write("more_def.go", negation)
	code, output := m.gomlir("gen", "--check")
	assert.Equal(t, 1, code)
	assert.Contains(t, output, "more_gen.go")
	m.goCommand("", "generate")

	// After the renaming, the generated files mention a variable that is gone.
	m.write("more_def.go", strings.NewReplacer("NegDef", "InvertDef", "pixel.neg", "pixel.invert").Replace(negation))
	m.goCommand("", "generate")
	code, output = m.gomlir("gen", "--check")
	assert.Zero(t, code, output)
	views, _ := os.ReadFile("more_gen.go")
	assert.Contains(t, string(views), "type InvertOp mlir.Op")
	assert.NotContains(t, string(views), "NegOp")

	assert.Contains(t, m.goCommand("", "test", "."), "ok")
	assert.Contains(t, m.goCommand(`func.func @f(%x: i8) -> i8 {
		%0 = pixel.invert %x : i8
		%1 = pixel.invert %0 : i8
		return %1 : i8
	}`, "run", "./cmd/pixel-opt", "--canonicalize"), "return %arg0 : i8")
}

func TestPackageFromTableGen(t *testing.T) {
	samples, err := filepath.Abs("../load/tablegen/testdata")
	require.NoError(t, err)
	dump := filepath.Join(t.TempDir(), "pen.json")
	require.NoError(t, os.WriteFile(dump, oracle.TableGen(t, `include "`+samples+`/pen.td"`), 0o600))
	program, err := os.ReadFile(samples + "/pen.mlir")
	require.NoError(t, err)

	var loaded strings.Builder
	standard.New("gomlir").Run(t.Context(), tool.Streams{Stdout: &loaded, Stderr: &loaded}, "opt", "--dialect-file", dump, samples+"/pen.mlir")
	assert.Equal(t, string(program)+"\n", loaded.String())

	m := newUserModule(t, "pen", "gen", "--from", dump)
	assert.Equal(t, loaded.String(), m.goCommand(string(program), "run", "./cmd/pen-opt"))
}
