package tests

import (
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/packages"
)

// Checking types finds what a build for another platform would, in a small part of the time.
// The build of the playground covers js/wasm.
func TestTypesOnEveryPlatform(t *testing.T) {
	if os.Getenv("CI") != "true" {
		t.Skip("it reads all of gomlir once for each platform, so it runs only with CI=true")
	}
	t.Parallel()
	root, err := filepath.Abs("..")
	require.NoError(t, err)
	for _, platform := range []string{"darwin/arm64", "windows/amd64", "wasip1/wasm"} {
		system, arch, _ := strings.Cut(platform, "/")
		loaded, err := packages.Load(&packages.Config{
			Context: t.Context(), Dir: root,
			Mode: packages.NeedName | packages.NeedImports | packages.NeedDeps | packages.NeedTypes | packages.NeedSyntax,
			Env:  append(os.Environ(), "GOOS="+system, "GOARCH="+arch, "CGO_ENABLED=0"),
			ParseFile: func(files *token.FileSet, name string, text []byte) (*ast.File, error) {
				file, err := parser.ParseFile(files, name, text, parser.SkipObjectResolution)
				if err == nil && !strings.HasPrefix(name, root) {
					dropBodies(file)
				}
				return file, err
			},
		}, "./...")
		require.NoError(t, err, platform)
		require.NotEmpty(t, loaded, platform)
		for _, p := range loaded {
			assert.Empty(t, p.Errors, platform)
		}
	}
}

func dropBodies(file *ast.File) {
	for _, decl := range file.Decls {
		if fn, ok := decl.(*ast.FuncDecl); ok {
			fn.Body = nil
		}
	}
}
