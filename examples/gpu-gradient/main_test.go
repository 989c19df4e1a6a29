package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/internal/test/oracle"
)

func TestGradientIsRightAndCompiles(t *testing.T) {
	var text strings.Builder
	require.NoError(t, run(&text))

	assembly := oracle.Run(t, "llc", text.String(), "-mcpu=gfx90a")
	assert.Contains(t, assembly, ".amdhsa_kernel gradient_springs")
	assert.Contains(t, assembly, "ds_add_f32", "neighbours add to the shadow of the ring atomically")
}
