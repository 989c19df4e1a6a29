package irdiff_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/asm/irdiff"
	"github.com/gomlir/gomlir/mlir"
)

func parse(name, text string) *mlir.Op {
	module, err := asm.ParseOptions{NoVerify: true}.Parse(mlir.NewContext(mlir.AllowUnregistered), name, text)
	if err != nil {
		panic(err)
	}
	return module
}

const sample = `"t.f"() ({
^entry(%a: i8, %b: i8):
  %0 = "t.op"(%a, %late) <{p = 1}> {d = [distinct[0]<>, distinct[0]<>], r = dense_resource<blob> : tensor<1xi8>} : (i8, i8) -> i8
  "t.br"()[^one, ^two] : () -> ()
^one:
  %late = "t.op"(%0) : (i8) -> i8
^two(%unused: f32):
}) : () -> ()
{-# dialect_resources: {builtin: {blob: "0x0100000007"}} #-}`

func TestEachKindOfDifference(t *testing.T) {
	for _, c := range [][3]string{
		{"%late", "%early", ""},
		{"blob", "other", ""},
		{"distinct[0]", "distinct[5]", ""},
		{"^one", "^first", ""},
		{"(%a, %late)", "(%b, %late)", "changed t.op: operand #0"},
		{"p = 1", "p = 2", "changed t.op: property 'p' 1 : i64 becomes 2 : i64"},
		{"<{p = 1}> {", "{p = 1, ", "changed t.op: property 'p' is gone; attribute 'p' 1 : i64 is new"},
		{", distinct[0]", ", distinct[1]", "changed t.op: attribute 'd'"},
		{"0x0100000007", "0x0100000008", "changed t.op: attribute 'r'"},
		{"[^one, ^two]", "[^two, ^one]", "changed t.br: successors"},
		{"f32", "f64", "changed t.f: the arguments of block #2 of region #0"},
		{"}) :", "^more: }) :", "changed t.f: block #3 of region #0 is new"},
		{"}) :", "}, {}) :", "changed t.f: 1 regions become 2"},
		{`"t.op"(%0)`, `"t.other"(%0)`, "changed t.op: becomes t.other"},
		{"^one:", `^one: "t.new"() : () -> ()`, "added t.new"},
		{"{-# ", "{-# external_resources: {tool: {key: true}}, ", "changed builtin.module: the resources"},
	} {
		changes := irdiff.Compare(parse("a", sample), parse("b", strings.ReplaceAll(sample, c[0], c[1])))
		if c[2] == "" {
			assert.Empty(t, changes.String(), c[1])
		} else if assert.Len(t, changes, 1, c[1]) {
			assert.Contains(t, changes[0].Summary(), c[2])
		}
	}
}

func TestOpsInsideOthers(t *testing.T) {
	first := func(text string) *mlir.Op {
		return parse("a", text).Region(0).Entry().First().Region(0).Entry().First()
	}
	assert.Empty(t, irdiff.Compare(first(sample), first(strings.Replace(sample, "(%a, %late)", "(%b, %late)", 1))))
	assert.Len(t, irdiff.Compare(first(sample), first(strings.Replace(sample, "(%a, %late)", "(%a, %a)", 1))), 1)
}

func TestOneEditInALongBlock(t *testing.T) {
	lines := []string{`%v0 = "t.start"() : () -> i8`}
	for i := range 5000 {
		lines = append(lines, fmt.Sprintf(`%%v%d = "t.step"(%%v%d) : (i8) -> i8`, i+1, i))
	}
	before := parse("a", strings.Join(lines, "\n"))
	lines[100] += ` "t.early"() : () -> ()`
	lines[4900] += ` "t.late"() : () -> ()`
	changes := irdiff.Compare(before, parse("b", strings.Join(lines, "\n")))
	require.Equal(t, "a:101 b:101: added t.early\na:4901 b:4901: added t.late\n", changes.String())
}

func ExampleCompare() {
	want := parse("want.mlir", `%one = "demo.number"() {value = 1 : i8} : () -> i8`)
	got := parse("got.mlir", "\n"+`%0 = "demo.number"() {value = 2 : i8} : () -> i8`)
	fmt.Print(irdiff.Compare(want, got))
	// Output: want.mlir:1 got.mlir:2: changed demo.number: attribute 'value' 1 : i8 becomes 2 : i8
}
