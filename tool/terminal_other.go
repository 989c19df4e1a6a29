//go:build !(linux || darwin || freebsd || netbsd)

package tool

import "os"

// terminalWidth returns the columns that a terminal can be trusted to have, and 0 for any other file.
func terminalWidth(file *os.File) int {
	if info, err := file.Stat(); err != nil || info.Mode()&os.ModeCharDevice == 0 {
		return 0
	}
	return 60
}

func inForeground(*os.File) bool { return true }
