package tablegen

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/mlir"
)

func TestOptionsOfAnIndexList(t *testing.T) {
	for options, want := range map[string]string{
		``:       `)`,
		`, "{}"`: `, "[]")`,
		`, "{}", "::mlir::AsmParser::Delimiter::Paren"`: `, "()")`,
		`, "{}", "::mlir::AsmParser::Delimiter::None"`:  "",
		`, $scalable`: "",
	} {
		const start = "attr-dict custom<DynamicIndexList>($values, $ints"
		def := &mlir.OpDef{
			Name:     "t.list",
			Operands: mlir.Fields{{Name: "values", Is: mlir.Index, Variadic: true}},
			Props:    mlir.Props{{Name: "ints", Is: mlir.I64Array}, {Name: "scalable"}},
			Format:   opFormat(start + options + ")"),
		}
		gap := new(loader).formatGap(def.Format, asm.Check(def))
		if want == "" {
			assert.Contains(t, gap, "DynamicIndexList", options)
		} else {
			assert.Empty(t, gap)
			assert.Equal(t, start+want, def.Format)
		}
	}
}
