package atomicfile

import (
	"io/fs"
	"os"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"
)

const nobody = 65534

// asPlainUser runs f without the rights of root.
func asPlainUser(t *testing.T, f func()) {
	if os.Geteuid() == 0 {
		require.NoError(t, syscall.Seteuid(nobody))
		defer func() { require.NoError(t, syscall.Seteuid(0)) }()
	}
	f()
}

// oldFile makes the file "out" in a new working folder.
func oldFile(t *testing.T, file, folder fs.FileMode) {
	dir := t.TempDir()
	t.Chdir(dir)
	require.NoError(t, os.WriteFile("out", []byte("old"), 0o600))
	require.NoError(t, os.Chmod("out", file))
	require.NoError(t, os.Chmod(dir, folder))
	t.Cleanup(func() { assert.NoError(t, os.Chmod(dir, 0o700)) })
}

func ownerAndMode(t *testing.T) [3]uint32 {
	var status unix.Stat_t
	require.NoError(t, unix.Stat("out", &status))
	return [3]uint32{status.Uid, status.Gid, status.Mode}
}

func TestOwnerAndModeSurvive(t *testing.T) {
	oldFile(t, 0o666, 0o777)
	before := ownerAndMode(t)
	asPlainUser(t, func() { assert.NoError(t, WriteFile("out", []byte("by a user"))) })
	assert.Equal(t, before, ownerAndMode(t))
	assert.Equal(t, map[string]string{"out": "by a user"}, contents(t))

	if os.Geteuid() == 0 {
		require.NoError(t, os.Chown("out", nobody, nobody))
	}
	require.NoError(t, os.Chmod("out", 0o640|fs.ModeSetgid))
	before = ownerAndMode(t)
	require.NoError(t, WriteFile("out", []byte("by root")))
	assert.Equal(t, before, ownerAndMode(t))
}

func TestTheFileDecidesWhoMayWrite(t *testing.T) {
	mode := fs.FileMode(0o464) // which forbids the owner to write
	if os.Geteuid() == 0 {
		mode = 0o644
	}
	oldFile(t, mode, 0o777)
	asPlainUser(t, func() { assert.ErrorIs(t, WriteFile("out", []byte("new")), fs.ErrPermission) })
	assert.Equal(t, map[string]string{"out": "old"}, contents(t))

	t.Setenv("TMPDIR", "/tmp") // which any user may write
	oldFile(t, 0o666, 0o555)
	asPlainUser(t, func() { assert.NoError(t, WriteFile("out", []byte("new"))) })
	assert.Equal(t, map[string]string{"out": "new"}, contents(t))
}

func TestExtendedAttributesSurvive(t *testing.T) {
	oldFile(t, 0o600, 0o700)
	if err := unix.Setxattr("out", "user.note", []byte("kept"), 0); err != nil {
		t.Skip("the file system has no extended attributes:", err)
	}
	require.NoError(t, WriteFile("out", []byte("new")))
	value := make([]byte, 4)
	_, err := unix.Getxattr("out", "user.note", value)
	require.NoError(t, err)
	assert.Equal(t, "kept", string(value))
	assert.Equal(t, map[string]string{"out": "new"}, contents(t))
}

// A limit on the size of files makes the copy fail, as a full disk does.
func TestFailedCopyLeavesTheOldContent(t *testing.T) {
	oldFile(t, 0o600, 0o700)
	require.NoError(t, os.Link("out", "link"))
	f, err := Create("out", nil)
	require.NoError(t, err)
	_, err = f.Write(make([]byte, 2<<20))
	require.NoError(t, err)
	var limit unix.Rlimit
	require.NoError(t, unix.Getrlimit(unix.RLIMIT_FSIZE, &limit))
	require.NoError(t, unix.Setrlimit(unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: 1 << 20, Max: limit.Max}))
	err = f.Commit()
	require.NoError(t, unix.Setrlimit(unix.RLIMIT_FSIZE, &limit))
	assert.EqualError(t, err, "write out: file too large")
	assert.Equal(t, map[string]string{"out": "old", "link": "old"}, contents(t))
}
