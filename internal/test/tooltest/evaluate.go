package tooltest

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/lower"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/tool/standard"
)

var expectation = regexp.MustCompile(`(?m)^// (gives|fails): (.*)\n\S+ @(\w+)`)

func load(t *testing.T, path string) (*mlir.Op, [][]string) {
	t.Helper()
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	module, err := asm.Parse(mlir.NewContext(standard.Plugins()), path, string(text))
	require.NoError(t, err)
	cases := expectation.FindAllStringSubmatch(string(text), -1)
	require.NotEmpty(t, cases)
	require.Len(t, cases, strings.Count(string(text), "// gives")+strings.Count(string(text), "// fails"),
		"a comment is not before a function")
	return module, cases
}

// Evaluate interprets each function of a file. The line before a function without arguments says what
// it does: "// gives: 1, [2.0, 3.0]" lists its results, and "// fails: text" has a part of its error.
func Evaluate(t *testing.T, path string) {
	t.Helper()
	module, cases := load(t, path)
	for _, c := range cases {
		kind, want, name := c[1], c[2], c[3]
		if got, err := Call(module, name); kind == "fails" {
			assert.ErrorContains(t, err, want, "@%s gives %s", name, got)
		} else if assert.NoError(t, err) {
			assert.Equal(t, want, got, "@%s", name)
		}
	}
}

// EvaluateLowered checks that the functions that give numbers give the same after --lower-to-llvm.
func EvaluateLowered(t *testing.T, path string) {
	t.Helper()
	module, cases := load(t, path)
	cases = slices.DeleteFunc(cases, func(c []string) bool {
		drop := c[1] == "fails" || strings.Contains(c[2], "poison")
		if drop {
			mlir.NewSymbolTable(module).Lookup(c[3]).Erase()
		}
		return drop
	})
	require.NoError(t, pass.Apply(module, lower.ToLLVM))
	flat := strings.NewReplacer("[", "", "]", "")
	for _, c := range cases {
		if got, err := Call(module, c[3]); assert.NoError(t, err) {
			assert.Equal(t, flat.Replace(c[2]), flat.Replace(got), "@%s, lowered", c[3])
		}
	}
}
