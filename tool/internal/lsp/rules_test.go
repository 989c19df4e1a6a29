package lsp_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const sampleRules = `// é
add-zero: arith.addi(x: i4, 0) => x
halve: arith.divsi(x: i4, #c) if is_pow2(c) => arith.shrsi(x, log2(c))
eq-self: arith.cmpi{predicate = eq}(x: i4, x) => true
`

func TestRulesGetVerdicts(t *testing.T) {
	c := open(t, "a.rules", sampleRules)
	var verdicts []string
	for len(verdicts) < 3 {
		verdicts = c.diagnostics()
	}
	assert.Contains(t, verdicts[0], "2 add-zero: tested: ")
	assert.Contains(t, verdicts[1], "3 halve: rule 'halve' is wrong for i4: with x = ")

	c.replace("if is_pow2", "if is_nonneg(x) && c > 0 && is_pow2")
	assert.Equal(t, []string{verdicts[0], verdicts[2]}, c.diagnostics(), "the others need no second check")
	assert.Contains(t, c.diagnostics()[1], "3 halve: tested: ")
	assert.Contains(t, c.hover("hal|ve"), "tested: ")
}

func TestErrorsInRules(t *testing.T) {
	c := open(t, "a.rules", "a: \"é.😀\"(x) => arith.adi(x, x)\nb: arith.addi(x, 0) => y\n")
	errors := c.diagnostics()
	require.Len(t, errors, 2)
	assert.Contains(t, errors[0], "1 arith.adi: ")
	assert.Contains(t, errors[1], "2 y: ")
}

func TestHelpInRules(t *testing.T) {
	c := open(t, "a.rules", sampleRules+"next: arith.mu")
	assert.Contains(t, c.hover("arith.di|vsi"), "arith.divsi divides")
	assert.Contains(t, c.hover("is_p|ow2"), "power of two")
	assert.Contains(t, c.completions("arith.mu|"), "arith.muli")
	assert.Contains(t, c.completions("if is|"), "is_nonneg")
	assert.Equal(t, []string{"predicate"}, c.completions("cmpi{|"))
	assert.Contains(t, c.completions("predicate = |"), "slt")
}

func TestIncludedFilesAreFoundBesideTheDocument(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "a b")
	require.NoError(t, os.Mkdir(dir, 0o755))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "other.rules"), []byte("\n\nbad: arith.addi(x, 0) => y"), 0o644))
	name := strings.ReplaceAll(strings.TrimPrefix(filepath.ToSlash(dir), "/"), " ", "%20") + "/a.rules"
	c := open(t, name, `include "other.rules"`)
	errors := c.diagnostics()
	require.Len(t, errors, 1)
	assert.Contains(t, errors[0], "other.rules:3:26: error: ")

	require.NoError(t, os.WriteFile(filepath.Join(dir, "other.rules"), nil, 0o644))
	c.notify("textDocument/didSave", object{"textDocument": object{"uri": "file:///other.rules"}})
	assert.Empty(t, c.diagnostics())
}

func TestAPatternThatNoRuleCanStateIsUnchecked(t *testing.T) {
	verdicts := open(t, "a.rules", `pdl.pattern @drop : benefit(1) {
  %op = pdl.operation "my.op"
  pdl.rewrite %op {
    %new = pdl.operation "my.other"
  }
}`).diagnostics()
	require.Len(t, verdicts, 1)
	assert.Contains(t, verdicts[0], "1 pdl.pattern: unchecked: ")
}
