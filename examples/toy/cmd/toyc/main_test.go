package main

import (
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestStages(t *testing.T) {
	const file = "../../lang/testdata/tour.toy"
	for emit, want := range map[string]string{"parsed": "call @spread", "fused": "affine.for", "ll": "define i32 @main", "": "26 5\n11 14\n"} {
		var out strings.Builder
		require.NoError(t, compile(&out, file, emit, 0))
		assert.Contains(t, out.String(), want)
	}
	assert.ErrorContains(t, compile(io.Discard, file, "machine", 0), "no stage")
}
