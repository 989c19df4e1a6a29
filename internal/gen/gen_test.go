package gen

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/internal/gen/views"
	"github.com/gomlir/gomlir/mlir"
)

func TestSampleIsWhatTheGeneratorWrites(t *testing.T) {
	assert.NoError(t, Run(t.Context(), ".", []string{"../test/sample/other", "../test/sample"}, true))
}

func TestNothingToGenerate(t *testing.T) {
	assert.ErrorContains(t, Run(t.Context(), ".", nil, true), "no *_def.go file")
	assert.ErrorContains(t, Run(t.Context(), ".", []string{"./missing"}, true), "missing")
}

func TestMistakes(t *testing.T) {
	add := &mlir.OpDef{Name: "toy.add"}
	for want, second := range map[string]any{
		"toy.add is also the name of AddDef": &mlir.OpDef{Name: "toy.add"},
		"is the same definition as AddDef":   add,
		"game.sub is not in dialect toy":     &mlir.OpDef{Name: "game.sub"},
		"the operand a_b of toy.sub and the property aB would both be named SubOp.AB": &mlir.OpDef{
			Name: "toy.sub", Operands: mlir.Fields{{Name: "a_b"}}, Props: mlir.Props{{Name: "aB"}},
		},
		"wrap it in sync.OnceValue":   func() []*mlir.OpDef { return []*mlir.OpDef{{Name: "toy.sub"}} },
		`the case "+" needs a GoName`: &mlir.EnumDef{Cases: mlir.Numbered("+")},
		"nowhere":                     &mlir.OpDef{Name: "toy.sub", Traits: mlir.Traits{mlir.SameTypeOf("nowhere", "nothing")}},
	} {
		request := views.Request{Package: "toy", Vars: []views.Var{{Name: "AddDef"}, {Name: "SubDef", Pos: "ops_def.go:7:5"}}}
		response := views.Generate(request, []any{add, second})
		mistakes := strings.Join(response.Mistakes, "\n")
		assert.Contains(t, mistakes, "ops_def.go:7:5: error: SubDef: ")
		assert.Contains(t, mistakes, want)
		assert.Empty(t, response.Files)
	}
}

func TestCasesLoseTheirPrefix(t *testing.T) {
	tag := &mlir.EnumDef{Cases: mlir.Numbered("DW_TAG_array_type", "other"), TrimPrefix: "DW_TAG_"}
	request := views.Request{Package: "toy", Vars: []views.Var{{Name: "AddDef"}, {Name: "TagDef"}}}
	response := views.Generate(request, []any{&mlir.OpDef{Name: "toy.add"}, tag})
	assert.Contains(t, fmt.Sprintf("%s", response.Files), "\nTagArrayType Tag = 0\nTagOther Tag = 1\n")
}

func TestHandWrittenFileIsNotReplaced(t *testing.T) {
	path := filepath.Join(t.TempDir(), "ops_gen.go")
	require.NoError(t, os.WriteFile(path, []byte("mine"), 0o666))
	err := update(filepath.Dir(path), map[string][]byte{}, map[string][]byte{"ops_gen.go": []byte("generated")}, false)
	assert.ErrorContains(t, err, "did not write the file")
	data, _ := os.ReadFile(path)
	assert.Equal(t, "mine", string(data))
}

func TestStaleCodeIsFound(t *testing.T) {
	root, err := filepath.Abs("../..")
	require.NoError(t, err)
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, os.DirFS("../test/sample/other")))
	edit := func(from, to string, change func(string) string) {
		data, err := os.ReadFile(from)
		require.NoError(t, err)
		require.NoError(t, os.WriteFile(filepath.Join(dir, to), []byte(change(string(data))), 0o666))
	}
	const gomlir = "github.com/gomlir/gomlir"
	edit(filepath.Join(root, "go.sum"), "go.sum", strings.Clone)
	edit(filepath.Join(root, "go.mod"), "go.mod", func(text string) string {
		return strings.Replace(text, gomlir, "other", 1) + fmt.Sprintf("require %s v0.0.0\nreplace %[1]s => %q\n", gomlir, root)
	})
	edit("../test/sample/other/other_gen.go", "other_gen.go", func(text string) string { return text + "\n// Comments do not count.\n" })
	require.NoError(t, Stale(t.Context(), dir, "."))

	edit("../test/sample/other/other_def.go", "other_def.go", func(text string) string {
		return text + "\nvar NewDef = &mlir.OpDef{Name: \"other.new\"}\n"
	})
	assert.ErrorContains(t, Stale(t.Context(), dir, "."), "other_gen.go: error: out of date; run go generate")
}
