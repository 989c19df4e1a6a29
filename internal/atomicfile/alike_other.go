//go:build !unix

package atomicfile

import "os"

// makeAlike reports false, since package os shows neither the owner nor the links of a file here.
func makeAlike(_, _ *os.File) bool { return false }
