package tablegen_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/load/tablegen"
	"github.com/gomlir/gomlir/mlir"
)

const smallDump = `{"!instanceof": {"Op": ["O"], "TypeDef": ["T"], "Dialect": ["D"]},
"D": {"name": "d"},
"T": {"!superclasses": ["Type", "TypeDef"], "dialect": {"def": "D"}, "mnemonic": "t", "parameters": {"args": [["int", "n"]]}, "assemblyFormat": "$n"},
"P": {"!superclasses": ["Pred", "CPred"], "predExpr": "$_self.isSignlessInteger(8)"},
"C": {"!superclasses": ["TypeConstraint", "Type"], "predicate": {"def": "P"}, "summary": "byte"},
"V": {"!superclasses": ["TypeConstraint", "Variadic"], "baseType": {"def": "C"}},
"S": {"!superclasses": ["Trait", "NativeTrait"], "trait": "SameTypeOperands"},
"O": {"!locs": ["d.td:3"], "opDialect": {"def": "D"}, "opName": "o", "traits": [{"def": "S"}],
  "arguments": {"args": [[{"def": "V"}, "a"]]}, "results": {"args": [[{"def": "C"}, "r"]]},
  "assemblyFormat": "$a attr-dict functional-type(operands, results)"}}`

// FuzzLoad checks that any text is refused at a place, or gives dialects that can read IR without a crash.
func FuzzLoad(f *testing.F) {
	f.Add(smallDump)
	f.Fuzz(func(t *testing.T, text string) {
		set, err := tablegen.Load(mlir.NewContext(), tablegen.File{Name: "in.json", JSON: []byte(text)})
		if err != nil {
			require.NotEqual(t, smallDump, text, err)
			require.Regexp(t, `:\d+:\d+: error: `, err.Error())
			return
		}
		module, err := asm.Parse(mlir.NewContext(set.Dialects[0]), "use.mlir", "%a = d.o : () -> i8")
		if err == nil {
			require.NotEmpty(t, module.String())
		} else {
			require.NotContains(t, err.Error(), "runtime error")
		}
	})
}
