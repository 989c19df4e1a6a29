package asm_test

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/mlir"
)

func withAttr(text string) string { return `"d.op"() {a = ` + text + `} : () -> ()` }

func aliasChain(n int, first, next string) string {
	var text strings.Builder
	text.WriteString("#a0 = " + first + "\n")
	for i := range n {
		fmt.Fprintf(&text, "#a%d = %s\n", i+1, strings.ReplaceAll(next, "$", fmt.Sprint("#a", i)))
	}
	return text.String()
}

func TestErrorsSayWhereAndWhat(t *testing.T) {
	for _, c := range []struct{ text, want string }{
		{"ML\xefR\x0d\x00", "1:1: error: this is MLIR bytecode"},
		{"t.smae", "1:1: error: unknown op 't.smae'; if it is from another version of MLIR, read its generic " +
			"form with --opaque-dialects=t; did you mean t.same?"},
		{"yield", "1:1: error: unknown op 'yield'; did you mean t.yield?"},
		{"linalg.matmul ins()", "1:1: error: cannot read the custom syntax of 'linalg.matmul'"},
		{`"t.yield"() <{x}> : () -> ()`, "1:1: error: 't.yield' has no property 'x'"},
		{"%0 = t.same %a %b", "1:16: error: expected ',' in 't.same', found '%b'"},
		{"%0 = t.same %a, %a\n\nt.yield", "1:19: error: expected ':' in 't.same'"},
		{"t.clauses nowait nowait", "1:18: error: 'nowait' may come only once"},
		{"t.clauses size = nowait", "1:18: error: expected an attribute"},
		{"t.segments [] sideways", "1:15: error: expected one of up, down, half-even"},
		{`"d.op"(%x) : (i1) -> ()`, "1:8: error: the value '%x' is not defined"},
		{"%x = \"d.op\"() : () -> i1\n%x = \"d.op\"() : () -> i1", "2:1: error: '%x' is already defined"},
		{"%x = \"d.op\"() : () -> i1\n\"d.op\"(%x) : (i8) -> ()", "2:8: error: '%x' has type i1, but is used as i8"},
		{"\"d.op\"(%x) : (i8) -> ()\n%x = \"d.op\"() : () -> i1", "2:1: error: '%x' has type i1, but was used as i8"},
		{`%x = "d.op"(%x#1) : (i1) -> i1`, "1:13: error: the value '%x#1' is not defined"},
		{`%x:2 = "d.op"() : () -> i1`, "1:1: error: 'd.op' has 1 results, but there are names for 2"},
		{`"d.op"() ({ "d.br"()[^a] : () -> () }) : () -> ()`, "1:22: error: the block '^a' is not defined in this region"},
		{`"d.op"() ({ ^a: ^a: }) : () -> ()`, "1:17: error: the block '^a' is already defined"},
		{`"d.op"() : () -> () loc(#missing)`, "1:25: error: the alias '#missing' is not defined"},
		{"#a = 1\n#a = 2", "2:1: error: the alias '#a' is already defined"},
		{withAttr("1, a = 2"), "1:18: error: the dictionary already has the key 'a'"},
		{withAttr("256 : i8"), "1:15: error: the integer is out of range for i8"},
		{withAttr("128 : si8"), "out of range"},
		{withAttr("-1 : ui8"), "out of range"},
		{withAttr("-129 : i8"), "out of range"},
		{withAttr("1 : f32"), "a float needs a decimal point"},
		{withAttr("1.0 : i32"), "expected an integer, found a float"},
		{withAttr(`"\q"`), "1:16: error: unknown escape"},
		{withAttr(`"open`), "1:15: error: the string has no closing quote"},
		{withAttr("dense<[1, 2]> : tensor<3xi8>"), "1:21: error: the elements have shape [2], but their type is tensor<3xi8>"},
		{withAttr("dense<[[1], 2]> : tensor<2x1xi8>"), "1:27: error: this has another shape"},
		{withAttr(`dense<"0x0102"> : tensor<3xi8>`), "2 bytes are not 3 elements of i8"},
		{withAttr("dense<1> : tensor<?xi8>"), "static shape"},
		{withAttr("vector<0xi8>"), "1:15: error: the sizes of a vector must be positive"},
		{withAttr("affine_map<(d0) ->\n(d1)>"), "2:2: error: "},
		{withAttr("#t.tile<name = \"n\">"), "expected the parameter 'size'"},
		{withAttr("#t.tile<sise = 1>"), "1:23: error: unknown parameter 'sise'; did you mean size?"},
		{withAttr("!t.bx<i1>"), "unknown type '!t.bx'; did you mean !t.box?"},
		{withAttr("#d.a<(>"), "1:21: error: expected ')', found '>'"},
		{withAttr(strings.Repeat("[", asm.MaxNesting+1)), "nested more than 4096 deep"},
		{aliasChain(asm.MaxNesting+1, "1", "[$]"), "nested more than 4096 deep, through its aliases"},
		{aliasChain(60, "1", "[$, $]"), "the aliases stand for more than 256 MiB"},
		{aliasChain(asm.MaxAliasChain+1, "loc(unknown)", `loc("n"($))`), "a chain of more than 100000 aliases"},
	} {
		_, err := asm.Parse(testContext(), "in.mlir", c.text)
		assert.ErrorContains(t, err, c.want, "%.80s", c.text)
	}
}

func TestUnknownDialectsNeedPermission(t *testing.T) {
	for _, text := range []string{`"d.op"() : () -> ()`, "#a = #d.x", "!a = !d.x"} {
		_, err := asm.Parse(mlir.NewContext(), "in.mlir", text)
		assert.ErrorContains(t, err, "needs --allow-unregistered-dialect", text)
	}
}

func TestUnknownDialectsNameThreeWaysOn(t *testing.T) {
	for _, text := range []string{"d.op", `"d.op"() : () -> ()`, "!a = !d.x"} {
		_, err := asm.Parse(mlir.NewContext(), "in.mlir", text)
		assert.Regexp(t, "--dialect-file.*--keep-unknown-syntax.*generic form.*--allow-unregistered-dialect", err, text)
	}
}

func TestNameWithoutDotHasNoDialect(t *testing.T) {
	module, err := asm.Parse(testContext(), "in.mlir", `"t"() : () -> ()`)
	require.NoError(t, err)
	assert.Equal(t, "t", module.Region(0).Entry().First().Name())
}

func TestOpaqueDialectsKeepTheirText(t *testing.T) {
	const text = `"t.future"() <{a = #t.tile<new syntax>}> : () -> ()`
	module, err := asm.Parse(testContext(mlir.OpaqueDialects("t")), "in.mlir", text)
	require.NoError(t, err)
	assert.Equal(t, text, module.Region(0).Entry().First().String())
}

func TestEncodingsReadAlike(t *testing.T) {
	const clean = "// é\n\"d.op\"() {a = \"é\"} : () -> ()\n"
	wide := []byte{0xFF, 0xFE}
	for _, unit := range utf16.Encode([]rune(clean)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	crlf, cr := strings.ReplaceAll(clean, "\n", "\r\n"), strings.ReplaceAll(clean, "\n", "\r")
	for _, text := range []string{"\ufeff" + clean, crlf, cr, string(wide)} {
		assert.Equal(t, clean, asm.Decode(text))
	}
	for _, raw := range []string{"", "a", "\xff", "// \xe9\n"} {
		assert.Equal(t, raw, asm.Decode(raw))
		assert.Equal(t, raw, asm.Decode("\ufeff"+raw))
	}
	_, err := asm.Parse(testContext(), "in.mlir", string(wide[2:]))
	assert.ErrorContains(t, err, "UTF-16 with a byte-order mark")
}

func TestOptionsChooseTheRoot(t *testing.T) {
	const text = `"d.op"() : () -> ()`
	op, err := asm.ParseOptions{NoImplicitModule: true, FirstLine: 7}.Parse(testContext(), "in.mlir", text)
	require.NoError(t, err)
	assert.Equal(t, `d.op loc("in.mlir":7:1)`, op.Name()+" "+op.Loc().String())
	_, err = asm.ParseOptions{NoImplicitModule: true}.Parse(testContext(), "in.mlir", text+"\n"+text)
	assert.ErrorContains(t, err, "in.mlir:2:1: error: without an implicit module")
}

// FuzzParse checks that any text is refused cleanly, or prints as text that reads back to itself.
func FuzzParse(f *testing.F) {
	builtin, err := os.ReadFile("testdata/builtin.mlir")
	require.NoError(f, err)
	f.Add(string(builtin))
	for _, def := range formatOps {
		f.Add(def.Example)
	}
	f.Fuzz(func(t *testing.T, text string) {
		op, err := asm.Parse(testContext(), "in.mlir", text)
		if err != nil {
			require.Regexp(t, `:\d+:\d+: error: `, err.Error())
			require.NotContains(t, err.Error(), "runtime error")
			return
		}
		options := asm.PrintOptions{Locations: true}
		printed := options.String(op)
		again, err := asm.Parse(testContext(), "in.mlir", printed)
		require.NoError(t, err, printed)
		require.Equal(t, printed, options.String(again))
	})
}

func TestNegativeDistinctIsRefused(t *testing.T) {
	_, err := asm.Parse(mlir.NewContext(), "in.mlir", "module attributes {t.a = distinct[-1]<>} {}")
	assert.ErrorContains(t, err, "in.mlir:1:26: error: the number of a distinct attribute cannot be negative")
}

func TestADialectNamedByANumberIsRefused(t *testing.T) {
	for _, text := range []string{"#0<x>", "!0<x>"} {
		_, err := asm.ParseAttr(mlir.NewContext(mlir.AllowUnregistered), text)
		assert.ErrorContains(t, err, "1:1: error: the name of a dialect cannot start with a digit")
	}
}
