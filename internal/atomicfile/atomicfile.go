// Package atomicfile writes a file so that its readers see the old content or all of the new.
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

// A File collects new content beside its target. Commit or Discard must follow.
type File struct {
	// Precious marks a target that cannot be made again. Commit then takes longer, so that the file
	// system can keep one of the two contents through a loss of power.
	Precious bool

	name   string // as the caller gave it
	file   *os.File
	target string // what Commit replaces; empty when file is the target itself
	// temporary is the name that file has until then, or gets only in Commit if it is unnamed.
	temporary string
	unnamed   bool
}

// Create starts to replace the named file, keeping its permissions and any symbolic link to it.
// What cannot be replaced, such as a device or a pipe, is written directly.
// Unless it is nil, beforeLitter is called before making a file that would outlast the process.
func Create(name string, beforeLitter func()) (*File, error) {
	f := &File{name: name}
	return f, f.named(f.open(beforeLitter))
}

func (f *File) open(beforeLitter func()) error {
	info, err := os.Stat(f.name)
	exists := err == nil
	switch {
	case exists && (!info.Mode().IsRegular() || namesDescriptor(f.name)):
		f.file, err = os.OpenFile(f.name, os.O_WRONLY|os.O_APPEND, 0)
		return err
	case exists && info.Mode().Perm()&0o222 == 0:
		return fs.ErrPermission
	case !exists && !errors.Is(err, fs.ErrNotExist):
		return err
	}
	f.target = followLinks(f.name)
	dir, _ := filepath.Split(f.target)
	// Not os.CreateTemp, whose files ignore the umask.
	f.temporary = dir + ".gomlir-" + strconv.FormatUint(rand.Uint64(), 36)
	f.file, err = openUnnamed(dir), nil
	if f.unnamed = f.file != nil; !f.unnamed {
		if beforeLitter != nil {
			beforeLitter()
		}
		f.file, err = os.OpenFile(f.temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	}
	if err == nil && exists {
		_ = f.file.Chmod(info.Mode().Perm()) // some file systems have no permissions
	}
	return err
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
		if dir, _ := filepath.Split(name); !filepath.IsAbs(link) {
			link = dir + link
		}
		name = link
	}
}

// Write adds to the new content.
func (f *File) Write(data []byte) (int, error) {
	n, err := f.file.Write(data)
	return n, f.named(err)
}

// Commit puts the new content in place. If that fails, the target stays as it was.
func (f *File) Commit() error {
	var err error
	if f.unnamed {
		err = giveName(f.file, f.temporary)
	}
	if err = cmp.Or(err, f.file.Close()); err == nil && f.target != "" && (f.Precious || !swapIn(f.temporary, f.target)) {
		err = os.Rename(f.temporary, f.target)
	}
	if err != nil {
		f.Discard()
	}
	return f.named(err)
}

// Discard drops the new content. It does nothing after Commit, and may be called from any goroutine.
func (f *File) Discard() {
	_ = f.file.Close()
	if f.target != "" {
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
