package asm_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/mlir"
)

// FuzzFormat gives a sample op, and a type with its properties as parameters, any format. That is refused
// with a reason or accepted, and never crashes the compiler of formats.
func FuzzFormat(f *testing.F) {
	for i, def := range formatOps {
		f.Add(uint8(i), def.Format)
	}
	f.Add(uint8(0), "`<` struct(params) (`,` qualified(params)^):(`x`)? `>`")
	f.Fuzz(func(t *testing.T, which uint8, format string) {
		def := *formatOps[int(which)%len(formatOps)]
		def.Format = format
		for _, each := range []mlir.Definition{&def, &mlir.TypeDef{Name: "t.fuzzed", Params: def.Props, Format: format}} {
			if err := asm.Check(each); err != nil {
				require.ErrorContains(t, err, "the format of '")
				require.NotContains(t, err.Error(), "runtime error")
			}
		}
	})
}
