package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/internal/test/oracle"
)

func TestGradientCompiles(t *testing.T) {
	var text strings.Builder
	require.NoError(t, run(&text))
	assert.Equal(t, 2, strings.Count(text.String(), "atomicrmw fadd"))
	assert.Contains(t, text.String(), "llvm.amdgcn.kernarg.segment.ptr")

	assembly := oracle.Run(t, "llc", text.String(), "-mcpu=gfx90a")
	assert.Contains(t, assembly, ".amdhsa_kernel gradient")
	assert.Contains(t, assembly, "global_atomic_")
}
