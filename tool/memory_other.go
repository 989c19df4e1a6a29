//go:build !linux

package tool

import "math"

func memoryCap() int64 { return math.MaxInt64 }

func adviseHugePages([]byte) bool { return false }
