package main

import (
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEverythingHasARow(t *testing.T) {
	assert.Empty(t, untimed())
}

func TestRowsRun(t *testing.T) {
	root, err := filepath.Abs("../../..")
	require.NoError(t, err)
	b := &bench{root: root, work: t.TempDir()}
	t.Chdir(root)
	slow := []string{"run --native", "derive", "gen", "rules find", "rules find --from"} // They compile or search.
	for _, r := range slices.Concat(passRows(), commandRows(), libraryRows()) {
		if _, err := exec.LookPath(r.needs); slices.Contains(slow, r.name) || r.needs != "" && err != nil {
			continue
		}
		require.NoError(t, b.enter(r, small), r.name)
		_, err := b.fromGo(r)
		assert.NoError(t, err, r.name)
	}
}
