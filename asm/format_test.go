package asm_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/mlir"
)

// inHolder returns the first op of a fragment, with the values that it uses in scope.
func inHolder(t *testing.T, ctx *mlir.Context, text string) *mlir.Op {
	region, err := asm.ParseFragment(ctx, "in.mlir", text)
	require.NoError(t, err)
	holder := mlir.NewBuilder(ctx).Build(ctx.OpNamed("demo.holder"), &mlir.Parts{Regions: []*mlir.Region{region}})
	return holder.Region(0).Entry().First()
}

func TestFormatsPrintWhatTheyRead(t *testing.T) {
	ctx := testContext()
	for _, def := range formatOps[1:] {
		t.Run(def.Name, func(t *testing.T) {
			op := inHolder(t, ctx, def.Example)
			assert.Equal(t, def.Example, op.String())
			generic := asm.PrintOptions{Generic: true}.String(op)
			assert.Equal(t, def.Example, inHolder(t, ctx, generic).String(), generic)
		})
	}
}

func TestFormatsReadOtherSpellings(t *testing.T) {
	ctx := testContext()
	for text, want := range map[string]string{
		"%0 = t.same %a, %a flags #t.flags<none> : i1":      "%0 = t.same %arg0, %arg0 : i1",
		"t.clauses size = [] nowait":                        "t.clauses nowait size = []",
		"t.segments [] \"up\"":                              "t.segments [] up",
		"%0 = t.boxes %a : !t<box<i1, 0>> -> !t.box<i1>":    "%0 = t.boxes %arg0 : <i1> -> !t.box<i1>",
		"%a:2 = t.named <name = \"n\", size = 1> : i1":      "%low, %high = t.named #t.tile<size = 1, name = \"n\"> : i1",
		"t.scope {\n t.yield\n}":                            "t.scope {\n}",
		"t.slice [] loose":                                  "t.slice [] loose",
		`"t.segments"() {mode = 1, fast} : () -> ()`:        "t.segments [] fast down",
		`"t.same"() <{flags = #t.flags<a>}> : () -> ()`:     `"t.same"() <{flags = #t.flags<a>}> : () -> ()`,
		`%0 = t.call @f() {note = "in attrs"} : () -> (i1)`: `%0 = t.call @f() <{note = "in attrs"}> : () -> i1`,
	} {
		assert.Equal(t, want, inHolder(t, ctx, text).String(), text)
	}
}

func TestCheckNamesTheMistake(t *testing.T) {
	for format, want := range map[string]string{
		"$a `:` type($a)":                     "attr-dict is missing",
		"attr-dict":                           "the operand 'a' is missing",
		"$a attr-dict":                        "type($a) is missing",
		"$a $a attr-dict":                     "1:4: 'a' comes twice",
		"$a $cuont attr-dict":                 "1:4: nothing is named 'cuont'; did you mean count?",
		"$a (`by` $count)? attr-dict":         "1:4: an optional group needs an anchor",
		`"\b" $a`:                             "1:1:",
		`"\400" $a`:                           `1:1: the string "\400" has a bad escape`,
		"$a by attr-dict":                     "1:4: 'by' is no directive",
		"$a `a b` attr-dict":                  "1:4: the literal `a b` is not one keyword",
		"$a^ attr-dict":                       "1:1: only one variable of an optional group",
		"custom<X>(ref($count)) $a attr-dict": "1:15: ref needs 'count' to come earlier",
		"custom<DynamicIndexList>($a)":        "1:1: custom<DynamicIndexList> takes a variadic operand field and then a property",
		"custom<DynamicIndexList>($a, $count, attr-dict)": "1:1: custom<DynamicIndexList> takes",
		"$a type($count) attr-dict":                       "1:9: only an operand or a result has a type",
		"$a attr-dict type($a":                            "1:",
		"oilist($count) $a type($a) attr-dict":            "1:1: each clause of an oilist must start with a literal",
		"struct($count) $a type($a) attr-dict":            "1:8: a struct holds parameters",
		"$a functional-type($a) attr-dict":                "1:4: functional-type takes 2 arguments",
	} {
		def := &mlir.OpDef{Name: "t.bad", Operands: mlir.Fields{{Name: "a"}}, Props: mlir.Props{{Name: "count"}}, Format: format}
		assert.ErrorContains(t, asm.Check(def), "the format of 't.bad': "+want, format)
	}
	assert.ErrorContains(t, asm.Check(&mlir.TypeDef{Name: "t.bad", Params: boxDef.Params, Format: "$elem"}),
		"the parameter 'space' is missing")
	assert.NoError(t, asm.Check(boxDef))
}
