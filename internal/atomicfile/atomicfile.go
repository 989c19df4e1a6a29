// Package atomicfile writes a file so that a failure leaves it as it was.
//
// The new content goes to a temporary file, which is then renamed. Where that would change more than the content,
// such as the file's owner or its other hard links, the finished content is copied over the old instead.
package atomicfile

import (
	"cmp"
	"errors"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// A File collects new content for its target. Commit or Discard must follow.
type File struct {
	// Precious marks a target that cannot be made again. Commit then waits for the disk before the rename,
	// so that a loss of power leaves the old content or the new on any file system.
	Precious bool

	name   string // as the caller gave it
	file   *os.File
	target string // what Commit replaces; empty when file is the target itself
	// temporary is the name that file has until then, or gets only in Commit if it is unnamed.
	temporary string
	unnamed   bool
	inPlace   bool // a rename would change more than the content, or the folder allows none
}

// Create starts to replace the named file, which the user must be allowed to write. The file keeps its owner,
// permissions, extended attributes and links. What cannot be replaced, such as a device or a pipe, is written directly.
// Unless it is nil, beforeLitter is called before making a file that would outlast the process.
func Create(name string, beforeLitter func()) (*File, error) {
	if beforeLitter == nil {
		beforeLitter = func() {}
	}
	f := &File{name: name}
	return f, f.named(f.open(beforeLitter))
}

func (f *File) open(beforeLitter func()) error {
	info, err := os.Stat(f.name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		f.target = followLinks(f.name)
		return f.openTemporary(folderOf(f.target), 0o666, beforeLitter)
	case err != nil:
		return err
	case !info.Mode().IsRegular() || namesDescriptor(f.name):
		f.file, err = os.OpenFile(f.name, os.O_WRONLY|os.O_APPEND, 0)
		return err
	case info.Mode().Perm()&0o222 == 0: // which would not stop root
		return fs.ErrPermission
	}
	// A rename asks only for the right to write the folder.
	old, err := os.OpenFile(f.name, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	defer func() { _ = old.Close() }() // nothing was written
	f.target = followLinks(f.name)
	err = f.openTemporary(folderOf(f.target), 0o600, beforeLitter)
	f.inPlace = err != nil || !makeAlike(f.file, old)
	if err != nil && f.openTemporary(os.TempDir()+string(filepath.Separator), 0o600, beforeLitter) != nil {
		return err
	}
	if f.inPlace {
		beforeLitter() // A signal must wait for the copy to end.
	}
	return nil
}

// openTemporary is not os.CreateTemp, whose files ignore the umask. The folder is empty or ends in a separator.
func (f *File) openTemporary(folder string, mode fs.FileMode, beforeLitter func()) (err error) {
	f.temporary = folder + ".gomlir-" + strconv.FormatUint(rand.Uint64(), 36)
	f.file = openUnnamed(folder, mode)
	f.unnamed = f.file != nil
	if !f.unnamed {
		beforeLitter()
		f.file, err = os.OpenFile(f.temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	}
	return err
}

// folderOf is not filepath.Dir, which resolves ".." without regard to symbolic links.
func folderOf(name string) string {
	folder, _ := filepath.Split(name)
	return folder
}

// namesDescriptor reports whether name stands for a file that is already open, whatever its kind.
func namesDescriptor(name string) bool {
	return name == "/dev/stdout" || name == "/dev/stderr" ||
		strings.HasPrefix(name, "/dev/fd/") || strings.HasPrefix(name, "/proc/self/fd/")
}

// followLinks also follows a link to a file that does not exist yet. Stat has ruled out loops.
func followLinks(name string) string {
	for {
		link, err := os.Readlink(name)
		if err != nil {
			return name
		}
		if !filepath.IsAbs(link) {
			link = folderOf(name) + link
		}
		name = link
	}
}

// Write adds to the new content.
func (f *File) Write(data []byte) (int, error) {
	n, err := f.file.Write(data)
	return n, f.named(err)
}

// Commit puts the new content in place. If that fails, the target stays as it was, or else the error names a
// file that has the new content.
func (f *File) Commit() error {
	if f.target == "" {
		return f.named(f.file.Close())
	}
	err := f.finishTemporary()
	if err != nil {
		_ = os.Remove(f.temporary)
		return f.named(err)
	}
	// A rename also fails for a file that is mounted on its own, as into a container.
	if !f.inPlace && os.Rename(f.temporary, f.target) == nil {
		return nil
	}
	return f.copyInPlace()
}

func (f *File) finishTemporary() (err error) {
	if f.Precious {
		err = f.file.Sync()
	}
	if err == nil && f.unnamed {
		err = giveName(f.file, f.temporary)
	}
	return cmp.Or(err, f.file.Close())
}

// Discard drops the new content. It does nothing after Commit, and may be called from any goroutine.
func (f *File) Discard() {
	if err := f.file.Close(); f.target != "" && !errors.Is(err, os.ErrClosed) {
		_ = os.Remove(f.temporary)
	}
}

// named makes an error speak of the target instead of the temporary file.
func (f *File) named(err error) error {
	if err == nil {
		return nil
	}
	if cause := errors.Unwrap(err); cause != nil {
		err = cause
	}
	return &fs.PathError{Op: "write", Path: f.name, Err: err}
}

// WriteFile replaces the named file with data, as a precious one.
func WriteFile(name string, data []byte) error {
	f, err := Create(name, nil)
	if err != nil {
		return err
	}
	if _, err := f.Write(data); err != nil {
		f.Discard()
		return err
	}
	f.Precious = true
	return f.Commit()
}
