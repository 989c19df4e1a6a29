//go:build !js

package playground

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/tool"
)

func TestOtherFilesAreNeitherReplacedNorServed(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"index.html", "private.txt"} {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte("mine"), 0o644))
	}
	for command, want := range map[string]string{"build": "not a playground's", "serve": "build it first"} {
		var stderr strings.Builder
		assert.Equal(t, 1, commands(tool.New("t"), nil).Run(t.Context(), tool.Streams{Stderr: &stderr}, command, dir))
		assert.Contains(t, stderr.String(), want)
	}
	for path, want := range map[string]int{"/": http.StatusOK, "/private.txt": http.StatusNotFound} {
		reply := httptest.NewRecorder()
		siteHandler(dir).ServeHTTP(reply, httptest.NewRequest(http.MethodGet, path, nil))
		assert.Equal(t, want, reply.Code, path)
	}
}

func TestTheLockFileNamesNoRegistry(t *testing.T) {
	lock, err := webFiles.ReadFile("web/package-lock.json")
	require.NoError(t, err)
	assert.NotContains(t, string(lock), `"resolved"`)
}
