package tooltest

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

// AssertSameIR checks that LLVM reads the same module from two texts, but for names and the order of its parts.
func AssertSameIR(t *testing.T, want, got string) {
	t.Helper()
	assert.Equal(t, normalize(t, want), normalize(t, got))
}
