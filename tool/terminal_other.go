//go:build !unix

package tool

import "os"

func inForeground(*os.File) bool { return true }
