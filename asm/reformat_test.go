package asm_test

import (
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/mlir"
)

func TestReformatDoesNotPrintALargeConstantAgain(t *testing.T) {
	constant := `dense<"0x` + strings.Repeat("A1B2", 2_000_000) + `">`
	text := "module   attributes {a.w=" + constant + ":tensor<4000000xi8>} {\n}\n"
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	got, err := asm.Reformat(mlir.NewContext(), "in.mlir", text)
	runtime.ReadMemStats(&after)
	require.NoError(t, err)
	assert.Equal(t, "module attributes {a.w = DATA : tensor<4000000xi8>} {\n}\n", strings.Replace(got, constant, "DATA", 1))
	assert.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(5*len(text)/2), "the data and the result take 1.6 times the text")
}
