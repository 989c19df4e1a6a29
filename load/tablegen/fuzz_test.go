package tablegen_test

import (
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/internal/test/irtest"
	"github.com/gomlir/gomlir/internal/test/oracle"
	"github.com/gomlir/gomlir/load/tablegen"
	"github.com/gomlir/gomlir/mlir"
)

const smallDump = `{"!instanceof": {"Op": ["O"], "TypeDef": ["T"], "Dialect": ["D"]},
"D": {"name": "d"},
"T": {"!superclasses": ["Type", "TypeDef"], "dialect": {"def": "D"}, "mnemonic": "t",
  "parameters": {"args": [["int", "n"]]}, "assemblyFormat": "$n"},
"P": {"!superclasses": ["Pred", "CPred"], "predExpr": "$_self.isSignlessInteger(8)"},
"C": {"!superclasses": ["TypeConstraint", "Type"], "predicate": {"def": "P"}, "summary": "byte"},
"V": {"!superclasses": ["TypeConstraint", "Variadic"], "baseType": {"def": "C"}},
"S": {"!superclasses": ["Trait", "NativeTrait"], "trait": "SameTypeOperands"},
"O": {"!locs": ["d.td:3"], "opDialect": {"def": "D"}, "opName": "o", "traits": [{"def": "S"}],
  "arguments": {"args": [[{"def": "V"}, "a"]]}, "results": {"args": [[{"def": "C"}, "r"]]},
  "assemblyFormat": "$a attr-dict functional-type(operands, results)"}}`

// FuzzLoad checks that any text is refused at a place, or gives dialects that read IR and become Go source
// without a crash.
func FuzzLoad(f *testing.F) {
	f.Add(smallDump, []byte{})
	f.Add(smallDump, irtest.SeedEdits)
	f.Add(onlyNeeded(f, oracle.TableGen(f, read(f, "pen.td"))), irtest.SeedEdits)
	uses := []string{"%a = d.o : () -> i8", `"x.y"() : () -> !d.t<3>`}
	for line := range strings.Lines(read(f, "pen.mlir")) {
		uses = append(uses, line)
	}
	f.Fuzz(func(t *testing.T, text string, edits []byte) {
		text = irtest.EditWords(text, edits)
		set, err := tablegen.Load(mlir.NewContext(), tablegen.File{Name: "in.json", JSON: []byte(text)})
		if err != nil {
			require.NotEqual(t, smallDump, text, err)
			require.Regexp(t, `:\d+:\d+: error: `, err.Error())
			return
		}
		plugins := mlir.Plugins{mlir.AllowUnregistered}
		for _, dialect := range set.Dialects {
			plugins = append(plugins, dialect)
			_, err := set.GoSource(dialect, "p")
			require.NoError(t, err)
		}
		ctx := mlir.NewContext(plugins)
		for _, use := range uses {
			region, err := asm.ParseFragment(ctx, "use.mlir", use)
			if err != nil {
				require.NotContains(t, err.Error(), "runtime error")
				continue
			}
			for op := range region.Walk() {
				require.NotEmpty(t, op.String())
			}
		}
	})
}

// onlyNeeded cuts a dump down to the records that those of pen.td lead to, and to their fields that are set.
func onlyNeeded(t testing.TB, dump []byte) string {
	var all map[string]json.RawMessage
	var classes map[string][]string
	require.NoError(t, json.Unmarshal(dump, &all))
	require.NoError(t, json.Unmarshal(all["!instanceof"], &classes))
	reference, unset := regexp.MustCompile(`"def": ?"([^"]*)"`), []string{"null", `""`, "[]", "0", "false"}
	kept := map[string]any{}
	var keep func(name string)
	keep = func(name string) {
		if kept[name] != nil {
			return
		}
		var fields map[string]json.RawMessage
		require.NoError(t, json.Unmarshal(all[name], &fields))
		maps.DeleteFunc(fields, func(key string, value json.RawMessage) bool {
			return slices.Contains(unset, string(value)) || key == "!fields" || key == "!locs" || key == "!name" || len(value) > 1000
		})
		kept[name] = fields
		for _, match := range reference.FindAllSubmatch(all[name], -1) {
			keep(string(match[1]))
		}
	}
	for name := range all {
		if strings.HasPrefix(name, "Pen_") {
			keep(name)
		}
	}
	for class, names := range classes {
		if classes[class] = slices.DeleteFunc(names, func(name string) bool { return kept[name] == nil }); len(classes[class]) == 0 {
			delete(classes, class)
		}
	}
	kept["!instanceof"] = classes
	text, err := json.Marshal(kept)
	require.NoError(t, err)
	return regexp.MustCompile(`,"(kind|printable)":"(\\.|[^"\\])*"`).ReplaceAllString(string(text), "")
}
