// Package devicelib reads the names of the functions that OpenCL and ROCm give a device.
package devicelib

import (
	"strconv"
	"strings"
)

// PlainName returns "sin" for _Z3sinf, _Z10native_sinf and __ocml_sin_f32, and "" for a symbol of no library.
func PlainName(symbol string) (name string) {
	if rest, ok := strings.CutPrefix(symbol, "_Z"); ok {
		tail := strings.TrimLeft(rest, "0123456789")
		if length, _ := strconv.Atoi(rest[:len(rest)-len(tail)]); length <= len(tail) {
			name = tail[:length]
		}
	} else if rest, ok := strings.CutPrefix(symbol, "__ocml_"); ok {
		name = rest[:max(strings.LastIndexByte(rest, '_'), 0)]
	} else if rest, ok := strings.CutPrefix(symbol, "__ockl_"); ok {
		name = rest
	}
	return strings.TrimPrefix(strings.TrimPrefix(name, "native_"), "half_")
}
