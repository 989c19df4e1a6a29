package asm_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/internal/test/irtest"
	"github.com/gomlir/gomlir/mlir"
)

// FuzzFormat gives a sample op, and a type with its properties as parameters, any format. That is refused
// with a reason, or prints the op's example and reads any text without a crash.
func FuzzFormat(f *testing.F) {
	for i, def := range formatOps {
		f.Add(uint8(i), def.Format, []byte{})
		f.Add(uint8(i), def.Format, irtest.SeedEdits)
	}
	f.Add(uint8(3), "`<` struct(params) `>`", []byte{})
	f.Add(uint8(4), "`<` struct(params) (`,` qualified(params)^):(`x`)? `>`", irtest.SeedEdits)
	f.Fuzz(func(t *testing.T, which uint8, format string, edits []byte) {
		def := *formatOps[int(which)%len(formatOps)]
		def.Format = irtest.EditWords(format, edits)
		typeDef := &mlir.TypeDef{Name: "u.fuzzed", Params: def.Props, Format: def.Format}
		defs := &mlir.Definitions{Syntax: asm.Syntax}
		if acceptsFormat(t, &def) && def.Example != "" {
			generic := asm.PrintOptions{Generic: true}.String(inHolder(t, testContext(), def.Example))
			rename := strings.NewReplacer(def.Name, "u.fuzzed")
			def.Name, defs.Ops = "u.fuzzed", []mlir.OpEntry{{Def: &def}}
			ctx := testContext(&mlir.Dialect{Name: "u", Defs: defs})
			readAndPrint(t, ctx, inHolder(t, ctx, rename.Replace(generic)).String())
			readAndPrint(t, ctx, rename.Replace(def.Example))
		} else if acceptsFormat(t, typeDef) {
			defs.Types = []mlir.TypeEntry{{Def: typeDef}}
			ctx := testContext(&mlir.Dialect{Name: "u", Defs: defs})
			for _, params := range []string{"", "<>", `<callee = @f, note = "x">`, "<size = [1]>", "<a>", " up"} {
				readAndPrint(t, ctx, `"x.y"() : () -> !u.fuzzed`+params)
			}
		}
	})
}

func acceptsFormat(t *testing.T, def mlir.Definition) bool {
	err := asm.Check(def)
	if err != nil {
		require.ErrorContains(t, err, "the format of '")
		require.NotContains(t, err.Error(), "runtime error")
	}
	return err == nil
}

// readAndPrint allows an error in reading, as a format may be ambiguous.
func readAndPrint(t *testing.T, ctx *mlir.Context, text string) {
	region, err := asm.ParseFragment(ctx, "in.mlir", text)
	if err != nil {
		require.NotContains(t, err.Error(), "runtime error")
		return
	}
	for op := range region.Walk() {
		require.NotEmpty(t, op.String())
	}
}
