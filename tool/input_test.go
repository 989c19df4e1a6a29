package tool_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/tool"
)

// A busyFile is rewritten once its first bytes have been read.
type busyFile struct {
	*os.File
	rewrite func()
}

func (f *busyFile) Read(data []byte) (int, error) {
	if rewrite := f.rewrite; rewrite != nil {
		f.rewrite, data = nil, data[:len("module @old")]
		defer rewrite()
	}
	return f.File.Read(data)
}

func TestFileThatChangesWhileItIsRead(t *testing.T) {
	name := filepath.Join(t.TempDir(), "in.mlir")
	for _, next := range []string{"module @new_2 {}", "module @new_longer {}", ""} {
		require.NoError(t, os.WriteFile(name, []byte("module @old_1 {}"), 0o600))
		require.NoError(t, os.Chtimes(name, time.Time{}, time.Unix(1, 0)))
		file, err := os.Open(name)
		require.NoError(t, err)
		stdin := &busyFile{file, func() { assert.NoError(t, os.WriteFile(name, []byte(next), 0o600)) }}
		var stdout, stderr strings.Builder
		code := newTool().Run(t.Context(), tool.Streams{Stdin: stdin, Stdout: &stdout, Stderr: &stderr}, "opt")
		require.NoError(t, file.Close())
		assert.Equal(t, 1, code, next)
		assert.Empty(t, stdout.String(), next)
		assert.Contains(t, stderr.String(), "<stdin>:1:1: error: the file changed while it was being read", next)
	}
}
