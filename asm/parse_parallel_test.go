package asm_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/mlir"
)

// largeModule is several chunks long. Extra has text to put before some of its functions.
func largeModule(extra map[int]string) string {
	var text strings.Builder
	text.WriteString("#early = 7 : i8\nmodule {\n")
	for i := range 1500 {
		fmt.Fprintf(&text, `%s  "d.func"() ({
  ^bb0(%%a: i32):
    "d.br"(%%0)[^bb1] {note = #early, n = %d} : (i32) -> () loc(#late)
  ^bb1:
    %%0 = t.same %%a, %%a : i32
    "d.return"(%%0) : (i32) -> ()
  }) : () -> ()
`, extra[i], i%5)
	}
	return text.String() + "}\n#late = loc(\"f.c\":1:2)\n"
}

func TestThreadsDoNotChangeWhatIsRead(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	op := func(attr string) string { return `  "d.op"() {a = ` + attr + "} : () -> ()\n" }
	late := func(alias string, n int) string { return strings.Repeat(`  "d.op"() : () -> () loc(`+alias+")\n", n) }
	const value, use = "  %a = \"d.op\"() : () -> i1\n", "  \"d.op\"(%v) : (i1) -> ()\n"
	for name, c := range map[string]struct {
		extra map[int]string
		want  string
	}{
		"plain":          {nil, `loc("in.mlir":10500:10)`},
		"distinct":       {map[int]string{1: op("distinct[5]<>"), 700: op("distinct[3]<>"), 1400: op("distinct[5]<>")}, "distinct[1]"},
		"distinct clash": {map[int]string{300: op("distinct[5]<1>"), 1400: op("distinct[5]<2>")}, "already refers to 1"},
		"resources":      {map[int]string{300: op("dense_resource<r> : tensor<1xi8>"), 1400: op("dense_resource<r> : tensor<1xi8>")}, "<r>"},
		"two errors":     {map[int]string{700: op("#first"), 1400: op("#second")}, "#first"},
		"late errors": {
			map[int]string{700: late("#late", 9000) + late("#early", 1), 1400: late("#late", 9000) + late("#none", 1)},
			"expected a location, found 7",
		},
		"nested dictionary": {
			map[int]string{1: op(`{b = "}"}`), 2: op(`{b = "}", c}`), 3: op(`{b = "{"}`), 4: op(`{b = "}", c}`)},
			`{a = {b = "}", c}} : () -> () loc(#loc`,
		},
		"shared value":     {map[int]string{10: use, 700: "  %v = \"d.op\"() : () -> i1\n", 1400: use}, `"d.op"(%0)`},
		"undefined value":  {map[int]string{1400: use}, "'%v' is not defined"},
		"redefined value":  {map[int]string{700: value}, "'%a' is already defined"},
		"undefined block":  {map[int]string{700: "  \"d.br\"()[^x] : () -> ()\n"}, "'^x' is not defined"},
		"two modules":      {map[int]string{700: "}\nmodule {\n"}, "  module {"},
		"misleading lines": {map[int]string{5: "  \"d.outer\"() ({\n", 1400: "  }) : () -> ()\n"}, `    "d.func"`},
	} {
		text := largeModule(c.extra)
		read := func(ctx *mlir.Context) string {
			module, err := asm.ParseOptions{NoVerify: true}.Parse(ctx, "in.mlir", text)
			if err != nil {
				return err.Error()
			}
			return asm.PrintOptions{Locations: true, AssumeValid: true}.String(module)
		}
		want := read(testContext(mlir.SingleThreaded))
		assert.Contains(t, want, c.want, name)
		assert.Equal(t, want, read(testContext()), name)
	}
}

func BenchmarkParseModule(b *testing.B) {
	text := largeModule(nil)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		_, err := asm.ParseOptions{NoVerify: true}.Parse(testContext(), "in.mlir", text)
		assert.NoError(b, err)
	}
}
