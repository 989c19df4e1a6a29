//go:build !linux

package tool

func useHugePages(int64, func() int64) {}

func mapFile(string) []byte { return nil }
