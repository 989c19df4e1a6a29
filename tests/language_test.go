package tests

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// The language of testdata/wave has patterns, semantics, derivatives, costs and a lowering, and sees only the public API.
func TestLanguageInItsOwnModule(t *testing.T) {
	source, err := filepath.Abs("testdata/wave")
	require.NoError(t, err)
	m := newUserModule(t, "wave", "new")
	starter, err := filepath.Glob("*.go")
	require.NoError(t, err)
	for _, path := range append(starter, "cmd", "testdata") {
		require.NoError(t, os.RemoveAll(path))
	}
	require.NoError(t, os.CopyFS(".", os.DirFS(source)))
	code, output := m.gomlir("gen")
	require.Zero(t, code, output)

	output = m.goCommand("", "test", "-vet=off", "-v", ".")
	assert.Contains(t, output, "--- PASS: TestDefinitions")
	assert.Contains(t, output, "--- PASS: TestFiles/song")
}
