package libcalls_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/dialects/amdgpu/libcalls"
)

// FuzzDemangle checks that a symbol is refused, or means the same once it is mangled again.
func FuzzDemangle(f *testing.F) {
	for _, symbol := range []string{"_Z6sincosDv2_fPU3AS5S_", "_Z4pownDv3_fDv3_i", "_Z3fmaDhDhDh", "_Z6sincosdPd"} {
		f.Add(symbol)
	}
	f.Fuzz(func(t *testing.T, symbol string) {
		if b, ok := libcalls.Demangle(symbol); ok {
			again, ok := libcalls.Demangle(b.Mangle())
			require.True(t, ok, b.Mangle())
			require.Equal(t, b, again)
		}
	})
}
