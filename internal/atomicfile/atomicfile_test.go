//go:build unix

package atomicfile

import (
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func contents(t *testing.T) map[string]string {
	names, err := filepath.Glob("*")
	require.NoError(t, err)
	all := map[string]string{}
	for _, name := range names {
		data, err := os.ReadFile(name)
		require.NoError(t, err)
		all[name] = string(data)
	}
	return all
}

func TestDiscardLeavesTheOldContent(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, WriteFile("out", []byte("old")))
	f, err := Create("out", nil)
	require.NoError(t, err)
	_, err = f.Write([]byte("new"))
	require.NoError(t, err)
	f.Discard()
	assert.Equal(t, map[string]string{"out": "old"}, contents(t))
}

func TestLinksAndPermissionsSurvive(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.Symlink("out", "link"))
	require.NoError(t, WriteFile("link", []byte("first")))
	require.NoError(t, os.Chmod("out", 0o750))
	require.NoError(t, WriteFile("link", []byte("second")))
	assert.Equal(t, map[string]string{"out": "second", "link": "second"}, contents(t))
	info, err := os.Stat("out")
	require.NoError(t, err)
	assert.Equal(t, os.FileMode(0o750), info.Mode())
}

func TestDeviceIsWrittenDirectly(t *testing.T) {
	f, err := Create(os.DevNull, nil)
	require.NoError(t, err)
	defer f.Discard()
	assert.Equal(t, os.DevNull, f.file.Name())
}

func TestErrorsNameTheTarget(t *testing.T) {
	t.Chdir(t.TempDir())
	assert.EqualError(t, WriteFile("missing/out", nil), "write missing/out: no such file or directory")
	assert.EqualError(t, WriteFile(".", nil), "write .: is a directory")
	require.NoError(t, os.WriteFile("locked", nil, 0o444))
	assert.EqualError(t, WriteFile("locked", nil), "write locked: permission denied")
}

func TestLitterIsAnnounced(t *testing.T) {
	dir, announced := t.TempDir(), 0
	f, err := Create(filepath.Join(dir, "out"), func() { announced++ })
	require.NoError(t, err)
	defer f.Discard()
	litter, err := os.ReadDir(dir)
	require.NoError(t, err)
	assert.Len(t, litter, announced)
}

func TestHardLinksShowTheNewContent(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, WriteFile("first", []byte("old")))
	require.NoError(t, os.Link("first", "second"))
	for _, text := range []string{"longer than before", "short", ""} {
		require.NoError(t, WriteFile("first", []byte(text)))
		assert.Equal(t, map[string]string{"first": text, "second": text}, contents(t))
	}
}

func TestPlainFileIsReplacedByARename(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, WriteFile("out", []byte("old")))
	reader, err := os.Open("out")
	require.NoError(t, err)
	defer func() { assert.NoError(t, reader.Close()) }()
	require.NoError(t, WriteFile("out", []byte("new")))
	data, err := io.ReadAll(reader)
	require.NoError(t, err)
	assert.Equal(t, "old", string(data))
}
