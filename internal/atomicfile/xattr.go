//go:build linux || darwin

package atomicfile

import (
	"errors"
	"os"
	"strings"

	"golang.org/x/sys/unix"
)

// extendedAttributes returns those of a file by name. On Linux they include its access control list.
func extendedAttributes(file *os.File) (map[string]string, error) {
	buffer := make([]byte, 4<<10) // for more, the caller takes the error and keeps the file
	n, err := unix.Flistxattr(int(file.Fd()), buffer)
	if errors.Is(err, errors.ErrUnsupported) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	all := map[string]string{}
	for name := range strings.FieldsFuncSeq(string(buffer[:n]), func(r rune) bool { return r == 0 }) {
		n, err := unix.Fgetxattr(int(file.Fd()), name, buffer)
		if err != nil {
			return nil, err
		}
		all[name] = string(buffer[:n])
	}
	return all, nil
}
