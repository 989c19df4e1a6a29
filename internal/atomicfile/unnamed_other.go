//go:build !linux

package atomicfile

import (
	"errors"
	"os"
)

func openUnnamed(string, os.FileMode) *os.File { return nil }

func giveName(*os.File, string) error { return errors.ErrUnsupported }
