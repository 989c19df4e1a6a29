package tests

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// goSource is what the manual may quote of the module's Go files.
type goSource struct {
	tested []string // the text of each test and example, without blanks
	// names has, for the name of a package, all that it declares, with methods and fields.
	names map[string]map[string]bool
}

func readSource(t *testing.T) goSource {
	const wave = "tests/testdata/wave/" // a user's dialect, which tests build and run
	source, root := goSource{names: map[string]map[string]bool{}}, os.DirFS("..")
	require.NoError(t, fs.WalkDir(root, ".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.Contains(path, "testdata/") && !strings.HasPrefix(path, wave) {
			return err
		}
		text, err := fs.ReadFile(root, path)
		isTest := strings.HasSuffix(path, "_test.go")
		if isTest || strings.HasPrefix(path, "examples/") || strings.HasPrefix(path, wave) {
			source.tested = append(source.tested, squeeze(string(text)))
		}
		if err != nil || isTest || strings.Contains(path, "internal/") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, text, parser.SkipObjectResolution)
		if err == nil {
			source.declare(file)
		}
		return err
	}))
	return source
}

func (s goSource) declare(file *ast.File) {
	if s.names[file.Name.Name] == nil {
		s.names[file.Name.Name] = map[string]bool{}
	}
	add := func(names ...*ast.Ident) {
		for _, name := range names {
			s.names[file.Name.Name][name.Name] = true
		}
	}
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncDecl:
			add(node.Name)
			return false
		case *ast.TypeSpec:
			add(node.Name)
		case *ast.ValueSpec:
			add(node.Names...)
		case *ast.Field:
			add(node.Names...)
		}
		return true
	})
}

var (
	qualifiedName = regexp.MustCompile(`\b([a-z]\w*)((?:\.[A-Z]\w*)+)`)
	memberName    = regexp.MustCompile(`^([A-Z][a-z]\w*)\.([A-Z]\w*)`)
)

// undeclared returns the names such as mlir.Op.Walk in text that their package lacks, or such as Op.Walk
// that all packages do.
func (s goSource) undeclared(text string) (missing []string) {
	if match := memberName.FindStringSubmatch(text); match != nil {
		declares := func(names map[string]bool) bool { return names[match[1]] && names[match[2]] }
		if !slices.ContainsFunc(slices.Collect(maps.Values(s.names)), declares) {
			missing = append(missing, match[0])
		}
	}
	for _, match := range qualifiedName.FindAllStringSubmatch(text, -1) {
		for name := range strings.SplitSeq(match[2][1:], ".") {
			if names := s.names[match[1]]; names != nil && !names[name] {
				missing = append(missing, match[0])
			}
		}
	}
	return missing
}

func squeeze(text string) string { return strings.Join(strings.Fields(text), "") }

var gap = regexp.MustCompile(`(?m)^\s*(\.\.\.)?$`)

// excerptOf returns a test for a squeezed text that has the paragraphs of excerpt, in their order.
// A line of "..." parts them as a blank line does.
func excerptOf(excerpt string) func(whole string) bool {
	parts := gap.Split(excerpt, -1)
	return func(whole string) (found bool) {
		for _, part := range parts {
			if _, whole, found = strings.Cut(whole, squeeze(part)); !found {
				return false
			}
		}
		return true
	}
}

func TestStaleSamplesAreFound(t *testing.T) {
	whole := squeeze("a := 1\nb := 2\nc := 3\n")
	assert.True(t, excerptOf("a:=1\n\t...\nc := 3\n")(whole))
	assert.False(t, excerptOf("a := 1\nc := 3\n")(whole))
	assert.False(t, excerptOf("c := 3\n\na := 1\n")(whole))
	assert.Equal(t, []string{"Op.Gone", "mlir.Op.Gone"}, readSource(t).undeclared("Op.Gone(mlir.Op.Walk, mlir.Op.Gone, context.Context)"))
}
