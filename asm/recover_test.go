package asm_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/internal/lex"
	"github.com/gomlir/gomlir/internal/test/property"
	"github.com/gomlir/gomlir/mlir"
)

func TestMain(m *testing.M) { property.Main(m, 2000) }

func ExampleParseOptions_maxErrors() {
	const text = `%x = "demo.read"() : () -> ?
"demo.write"(%x) : (i32) -> ()
"demo.write"(%y) : (i32) -> ()`
	module, err := asm.ParseOptions{MaxErrors: 10}.Parse(mlir.NewContext(mlir.AllowUnregistered), "in.mlir", text)
	fmt.Println(err)
	for op := range module.Region(0).Entry().Ops() {
		fmt.Println(op.Name())
	}
	// Output:
	// in.mlir:1:28: error: expected a type in 'demo.read', found '?'
	// in.mlir:3:14: error: the value '%y' is not defined
	// gomlir.unread
	// gomlir.unread
	// demo.write
	// gomlir.unread
	// demo.write
}

// errorsIn returns the IR that a parser with room for 20 errors gets from a text, and the errors.
func errorsIn(options asm.ParseOptions, text string) (*mlir.Op, mlir.Diagnostics) {
	options.MaxErrors, options.NoVerify = 20, true
	root, err := options.Parse(testContext(), "in.mlir", text)
	all, _ := errors.AsType[mlir.Diagnostics](err)
	return root, all
}

func TestEachMistakeGivesOneError(t *testing.T) {
	const define, use = "%a = \"d.op\"() : () -> i1\n", "\"d.op\"(%a) : (i1) -> ()\n"
	for name, c := range map[string]struct {
		text  string
		lines []int
	}{
		"ops":                {define + "%b = t.same %a %a : i1\n%c = t.same %b, %b : i1\n%d = t.smae %c, %c : i1\n" + use, []int{2, 4}},
		"op cut short":       {define + "%b = t.same %a,\nt.yeild", []int{2, 3}},
		"characters":         {define + "t.yield é\nt.yield \"open\n" + use, []int{2, 3}},
		"in regions":         {"t.scope {\n  t.x\n} else {\n  t.y\n}\nt.z", []int{2, 4, 6}},
		"before a region":    {"t.scoop {\n  t.x\n}\nt.z", []int{1, 4}},
		"wrong type":         {define + "%b = t.same %a, %a : i8\n%c = t.same %a, %b : i8\nt.z", []int{2, 4}},
		"rest of an op":      {"%a = \"d.op\"() : () -> i8 i1\n" + use + "t.z", []int{1, 3}},
		"undefined value":    {use + use + "t.z", []int{3, 1}},
		"faulty alias":       {"!t = tensor<?>\n\"d.op\"() : () -> !t\nt.z", []int{1, 3}},
		"undefined alias":    {withAttr("#m") + "\n" + withAttr("#m") + "\nt.z", []int{1, 3}},
		"undefined location": {"t.yield loc(#a)\nt.yield loc(#a)\nt.yield loc(#b)", []int{1, 3}},
		"unknown dialect":    {"u.a\nu.b\nt.z", []int{1, 3}},
		"label":              {"\"d.op\"() ({\n^a(%a i1):\n  " + use + "  \"d.br\"()[^a] : () -> ()\n  t.z\n}) : () -> ()", []int{2, 5}},
		"missing brace":      {"t.scope {\n  t.x\nt.scope {\n}\n", []int{2}},
		"stray brace":        {"t.scope {\n}\n" + use + "}\n}", []int{4}},
	} {
		_, all := errorsIn(asm.ParseOptions{}, c.text)
		var lines []int
		for _, d := range all {
			lines = append(lines, d.Loc.End().Line)
		}
		assert.Equal(t, c.lines, lines, "%s: %v", name, all)
	}
}

func TestErrorsAreCapped(t *testing.T) {
	_, all := errorsIn(asm.ParseOptions{}, strings.Repeat("t.z\n", 20))
	assert.Len(t, all, 20)
	assert.NotContains(t, all.Error(), "more errors")
	_, all = errorsIn(asm.ParseOptions{}, strings.Repeat("t.z\n", 1000))
	assert.Len(t, all, 20)
	assert.Contains(t, all.Error(), "there are more errors, but only 20 are reported")
}

func TestDamagedTextKeepsItsFirstErrorAndGivesIR(t *testing.T) {
	const text = `!b = !t.box<i1>
"d.f"() ({
^entry(%a: i1, %i: index, %box: !b):
  %x = t.same %a, %late flags<a, b> {x} : i1 loc(#here)
  %r:2 = t.call @f(%x) <{note = "x"}> {y = dense<[1, 2]> : tensor<2xi8>} : (i1) -> (i8, i8)
  "d.br"(%r#1)[^next] : (i8) -> ()
^next:
  t.scope {
    t.segments %a[%i, %i] fast "half-even" : i1
  } else {
    %low, %high = t.named #t.tile<size = 4, flags = <b>> : i8
    t.yield {m = affine_map<(d0) -> (d0 + 1)>}
  }
  %late = t.same %x, %x : i1
}) : () -> ()
#here = loc("f":1:2)`
	var starts []int
	for l := lex.At(text, 0); l.Kind != lex.End; l.Next() {
		starts = append(starts, l.Start)
	}
	_, none := errorsIn(asm.ParseOptions{}, text)
	require.Empty(t, none)
	inserts := rapid.SampledFrom([]string{"", "{", "}", "(", ")", "<", "\"", "\n", ",", "=", "%x ", "^next ", "#here ", "é", "{-#"})
	rapid.Check(t, func(t *rapid.T) {
		damaged := text
		for range rapid.IntRange(1, 4).Draw(t, "edits") {
			at := min(rapid.SampledFrom(starts).Draw(t, "at"), len(damaged))
			end := min(at+rapid.IntRange(0, 6).Draw(t, "cut"), len(damaged))
			damaged = damaged[:at] + inserts.Draw(t, "insert") + damaged[end:]
		}
		var options asm.ParseOptions
		if rapid.Bool().Draw(t, "listen") {
			options.Listener = func(s asm.Span) { _ = damaged[s.Start:s.End] }
		}
		root, all := errorsIn(options, damaged)
		_, first := asm.ParseOptions{NoVerify: true}.Parse(testContext(), "in.mlir", damaged)
		if first == nil {
			require.Empty(t, all, damaged)
			return
		}
		require.EqualError(t, all[:1], first.Error(), damaged)
		require.NotContains(t, all.Error(), "cannot read this", damaged)
		require.NotNil(t, root, damaged)
		_, err := asm.ParseOptions{NoVerify: true}.Parse(testContext(), "out.mlir", asm.PrintOptions{Generic: true}.String(root))
		require.NoError(t, err, damaged)
	})
}
