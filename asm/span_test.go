package asm_test

import (
	"fmt"
	"log"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/mlir"
)

func ExampleSpan() {
	const text = `%x = "demo.read"() : () -> i32
"demo.write"(%x) : (i32) -> ()`
	options := asm.ParseOptions{Listener: func(s asm.Span) {
		if s.Kind == asm.ValueSpan {
			fmt.Println(s.Start, text[s.Start:s.End], s.Defines, s.Values[0].Type())
		}
	}}
	if _, err := options.Parse(mlir.NewContext(mlir.AllowUnregistered), "in.mlir", text); err != nil {
		log.Fatal(err)
	}
	// Output:
	// 0 %x true i32
	// 44 %x false i32
}

// describe gives the text of a span, with "=" before a definition, and what it stands for.
func describe(s asm.Span, text string) string {
	line := text[s.Start:s.End]
	if s.Defines {
		line = "=" + line
	}
	switch {
	case s.Op != nil:
		line += " " + s.Op.Name()
	case s.Attr != nil:
		line += " " + s.Attr.String()
	case s.Block != nil:
		line += fmt.Sprint(" with ", len(s.Block.Args()))
	}
	for _, v := range s.Values {
		line += " " + v.Type().String()
	}
	return line
}

// spansOf describes the spans of each kind in the order in which they come.
func spansOf(options asm.ParseOptions, text string) (map[asm.SpanKind][]string, error) {
	var spans []asm.Span
	options.NoVerify, options.Listener = true, func(s asm.Span) { spans = append(spans, s) }
	_, err := options.Parse(testContext(), "in.mlir", text)
	described := map[asm.SpanKind][]string{}
	for _, s := range spans {
		described[s.Kind] = append(described[s.Kind], describe(s, text))
	}
	return described, err
}

func TestListenerHearsOfOpsBlocksAndValues(t *testing.T) {
	const region = `{
	  "d.br"(%late#1)[^next] : (i8) -> ()
	^next(%a: i1):
	  %late:2, %b = "d.def"(%a) : (i1) -> (i1, i8, f32) // a comment
	}`
	const outer = `"d.f"() (` + region + `) : () -> () loc(unknown)`
	spans, err := spansOf(asm.ParseOptions{FirstLine: 7}, "\n"+outer+"\n")
	require.NoError(t, err)
	assert.Equal(t, []string{
		`"d.br"(%late#1)[^next] : (i8) -> () d.br`, `%late:2, %b = "d.def"(%a) : (i1) -> (i1, i8, f32) d.def`, outer + " d.f",
	}, spans[asm.OpSpan])
	assert.Equal(t, []string{`"d.br" d.br`, `"d.def" d.def`, `"d.f" d.f`}, spans[asm.OpNameSpan])
	assert.Equal(t, []string{region}, spans[asm.RegionSpan])
	assert.Equal(t, []string{"^next with 1", "=^next with 1"}, spans[asm.BlockSpan])
	assert.Equal(t, []string{"=%a i1", "%a i1", "=%late i1 i8", "%late i8", "=%b f32"}, spans[asm.ValueSpan])
}

func TestListenerHearsOfSymbolsAliasesAndAttributes(t *testing.T) {
	spans, err := spansOf(asm.ParseOptions{}, `!n = i8
		module @m { "d.f"() {sym_name = "f", to = @m::@"g h"} : () -> () loc(#end) }
		"d.g"() {a = !t.box<!n>, b = !t.box<!n>, c = [1 : i2]} : () -> ()
		#end = loc(unknown)`)
	require.NoError(t, err)
	assert.Equal(t, []string{"@m @m", `@"g h" @m::@"g h"`, `="f" d.f`, "=@m builtin.module"}, spans[asm.SymbolSpan])
	assert.Equal(t, []string{"=!n i8", "#end", "!n i8", "!n i8", "=#end loc(unknown)"}, spans[asm.AliasSpan])
	assert.Equal(t, []string{"!n = i8 i8", "#end = loc(unknown) loc(unknown)"}, spans[asm.AliasDefinitionSpan])
	assert.Equal(t, []string{
		"i8 i8", `"f" "f"`, `@m::@"g h" @m::@"g h"`, "!t.box<!n> !t.box<i8>", "!t.box<!n> !t.box<i8>",
		"i2 i2", "1 : i2 1 : i2", "[1 : i2] [1 : i2]", "loc(unknown) loc(unknown)",
	}, spans[asm.AttrSpan])
}

func TestListenerAndKeeperServeTogether(t *testing.T) {
	const text = "%kept = \"d.op\"() : () -> i1 // why\n"
	keeper, ops := &asm.Keeper{Names: true}, 0
	root, err := asm.ParseOptions{Keep: keeper, Listener: func(s asm.Span) {
		if s.Kind == asm.OpSpan {
			ops++
		}
	}}.Parse(testContext(), "in.mlir", text)
	require.NoError(t, err)
	var printed strings.Builder
	require.NoError(t, asm.PrintOptions{Keep: keeper}.Print(&printed, root))
	assert.Equal(t, text, printed.String())
	assert.Equal(t, 1, ops)
}

func TestKeptLocationThatMovesToTheTopFollowsItsParts(t *testing.T) {
	const text = `"d.a"() : () -> () loc(callsite("a":1:1 at fused<affine_map<() -> ()>>["b":1:1]))
"d.b"() ({
^entry(%x: i1 loc(callsite("a":1:1 at fused<affine_map<() -> ()>>["b":1:1]))):
  "d.c"() : () -> () loc(#b)
}) : () -> () loc(#a)
#a = loc("a":1:1)
#b = loc(fused<affine_map<() -> ()>>["b":1:1])
`
	keeper := &asm.Keeper{Names: true}
	module, err := asm.ParseOptions{Keep: keeper}.Parse(testContext(), "in.mlir", text)
	require.NoError(t, err)
	printed := asm.PrintOptions{Keep: keeper, Locations: true}.String(module)
	again, err := asm.Parse(testContext(), "out.mlir", printed)
	require.NoError(t, err, printed)
	plain := asm.PrintOptions{Locations: true}
	assert.Equal(t, plain.String(module), plain.String(again))
}
