package tests

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const module = "github.com/gomlir/gomlir/"

// layers lists the top folders. A package may depend only on its own layer and those before it.
var layers = [][]string{
	{"mlir", "internal"},
	{"analysis"},
	{"asm", "verify"},
	{"rewrite"},
	{"pass", "interp", "prove", "autodiff", "togo"},
	{"dialects"},
	{"lower", "load"},
	{"tool", "mlirtest", "playground", "cmd"},
	{"examples", "tests", "docs"},
}

// dialectOrder lists the dialects. One may depend only on those before it.
var dialectOrder = []string{
	"shaped", "dlti", "pdl", "ub", "arith", "cf", "funcs", "index", "complex", "math", "memref", "affine", "tensor", "scf", "vector",
	"bufferization", "linalg", "transform", "quant", "stablehlo", "chlo", "llvm", "gpu", "rocdl", "amdgpu", "enzyme", "golang",
}

// withoutDialects are the packages that users build on without getting any dialect.
var withoutDialects = []string{"tool", "cmd/gomlir-gen"}

func layerOf(pkg string) int {
	top, _, _ := strings.Cut(pkg, "/")
	return slices.IndexFunc(layers, func(layer []string) bool { return slices.Contains(layer, top) })
}

// dialectOf returns the dialect that pkg defines. Packages under one, which may span dialects, have none.
func dialectOf(pkg string) (string, bool) {
	name, ok := strings.CutPrefix(pkg, "dialects/")
	return name, ok && !strings.Contains(name, "/") && name != "internal"
}

// testHelpers is the one folder that may import anything, since only tests import it.
const testHelpers = "internal/test/"

// layoutFault says why pkg may not depend on dep, if so.
func layoutFault(pkg, dep string) string {
	from, fromDialect := dialectOf(pkg)
	to, toDialect := dialectOf(dep)
	switch {
	case strings.HasPrefix(pkg, testHelpers):
		return ""
	case strings.HasPrefix(dep, testHelpers) && pkg != "mlirtest":
		return "that is for tests"
	case layerOf(pkg) < 0:
		return "its folder is in no layer"
	case fromDialect && !slices.Contains(dialectOrder, from):
		return "it is not in dialectOrder"
	case layerOf(dep) > layerOf(pkg):
		return "that is in a later layer"
	case toDialect && slices.Contains(withoutDialects, pkg):
		return "it must know no dialect"
	case fromDialect && toDialect && slices.Index(dialectOrder, to) > slices.Index(dialectOrder, from):
		return "that is a later dialect"
	}
	return ""
}

func TestImportsPointOneWay(t *testing.T) {
	out, err := exec.Command("go", "list", `-f={{.ImportPath}} {{join .Deps " "}}`, module+"...").Output()
	require.NoError(t, err)
	edges := 0
	for line := range strings.Lines(string(out)) {
		paths := strings.Fields(line)
		pkg := strings.TrimPrefix(paths[0], module)
		for _, path := range paths[1:] {
			if dep, ours := strings.CutPrefix(path, module); ours {
				edges++
				assert.Empty(t, layoutFault(pkg, dep), "%s depends on %s", pkg, dep)
			}
		}
	}
	assert.Positive(t, edges)
}

func TestLayoutFaultsAreFound(t *testing.T) {
	for _, edge := range [][2]string{
		{"mlir/apint", "asm"}, {"pass", "dialects/arith"}, {"tool", "dialects/arith"},
		{"dialects/arith", "dialects/scf"}, {"dialects/unlisted", "mlir"}, {"misc", "mlir"},
		{"internal/lex", "asm"}, {"tool", "internal/test/oracle"},
	} {
		assert.NotEmpty(t, layoutFault(edge[0], edge[1]), edge)
	}
}

// A helper that one top folder alone uses belongs in an internal folder there.
func TestSharedHelpersAreShared(t *testing.T) {
	out, err := exec.Command("go", "list", `-f={{.ImportPath}} {{join .Imports " "}}`, module+"...").Output()
	require.NoError(t, err)
	users := map[string]map[string]bool{}
	for line := range strings.Lines(strings.ReplaceAll(string(out), module, "./")) {
		paths := strings.Fields(line)
		for _, dep := range paths[1:] {
			if !strings.HasPrefix(dep, "./internal/") || strings.HasPrefix(dep, "./"+testHelpers) || strings.HasPrefix(dep, paths[0]+"/") {
				continue
			}
			if users[dep] == nil {
				users[dep] = map[string]bool{}
			}
			users[dep][strings.Split(paths[0], "/")[1]] = true
		}
	}
	require.NotEmpty(t, users)
	for helper, folders := range users {
		assert.Greater(t, len(folders), 1, "only %v uses %s", folders, helper)
	}
}
