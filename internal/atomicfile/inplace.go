package atomicfile

import (
	"cmp"
	"fmt"
	"io"
	"os"
)

// copyInPlace writes the temporary file over the target. The temporary file stays until the copy is on the disk,
// so that the content survives a loss of power in one of the two.
func (f *File) copyInPlace() error {
	damaged, err := overwrite(f.target, f.temporary)
	if damaged {
		return fmt.Errorf("%w; the new content is in %s", f.named(err), f.temporary)
	}
	_ = os.Remove(f.temporary)
	return f.named(err)
}

// overwrite gives one file the content of another. If it fails, it reports whether the old content is lost.
func overwrite(target, source string) (damaged bool, err error) {
	from, err := os.Open(source)
	if err != nil {
		return false, err
	}
	defer func() { _ = from.Close() }() // it was only read
	to, err := os.OpenFile(target, os.O_WRONLY, 0)
	if err != nil {
		return false, err
	}
	defer func() { _ = to.Close() }() // Sync has reported any error
	size, sourceErr := from.Seek(0, io.SeekEnd)
	oldSize, targetErr := to.Seek(0, io.SeekEnd)
	if err := cmp.Or(sourceErr, targetErr); err != nil {
		return false, err
	}
	// Not every system can sync a file that is open for reading, or a folder.
	_ = from.Sync()
	if folder, err := os.Open(folderOf(source) + "."); err == nil {
		_ = folder.Sync()
		_ = folder.Close()
	}

	// The part beyond the old end comes first, so that a full disk shows while the old content is whole.
	shared := min(size, oldSize)
	if err := copyRange(to, from, shared, size); err != nil {
		return to.Truncate(oldSize) != nil, err
	}
	err = copyRange(to, from, 0, shared)
	if err == nil {
		err = cmp.Or(to.Truncate(size), to.Sync())
	}
	return err != nil, err
}

func copyRange(to, from *os.File, start, end int64) error {
	_, err := io.Copy(io.NewOffsetWriter(to, start), io.NewSectionReader(from, start, end-start))
	return err
}
