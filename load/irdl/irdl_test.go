package irdl_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/internal/test/oracle"
	"github.com/gomlir/gomlir/load/irdl"
	"github.com/gomlir/gomlir/mlir"
)

const (
	definitions = "testdata/signal.irdl.mlir"
	values      = `%w, %c, %n, %f = "demo.values"() : () -> (!signal.wire<i8>, !signal.clock, i8, f32)` + "\n"
	span        = `during = #signal.span<1, "end">`
	end         = `"demo.end"() : () -> ()`
)

// uses gives the error for each, or "".
var uses = [][2]string{
	{`%0 = "signal.sample"(%w) : (!signal.wire<i8>) -> i8`},
	{`%0 = "signal.sample"(%w, %c) : (!signal.wire<i8>, !signal.clock) -> i8`},
	{`%0 = "signal.sample"(%w) : (!signal.wire<i8>) -> i32`, "'value' must be i8, as another"},
	{`%0 = "signal.sample"(%w, %n) : (!signal.wire<i8>, i8) -> i8`, "!signal.clock"},
	{`%0 = "signal.sample"() : () -> i8`, "operand"},
	{`%0 = "demo.make"() : () -> !signal.wire<i16>`, "i8 or i32"},
	{`"demo.use"() {a = #signal.span<1.0, 2>} : () -> ()`, "#builtin.integer"},
	{`"signal.join"(%n, %n, %f) {` + span + `, operandSegmentSizes = array<i32: 2, 1>} : (i8, i8, f32) -> ()`},
	{`"signal.join"(%n, %n, %f) {` + span + `, operandSegmentSizes = array<i32: 1, 2>} : (i8, i8, f32) -> ()`, "'rest' must be i8"},
	{`"signal.join"(%n) {` + span + `, operandSegmentSizes = array<i32: 0, 0>} : (i8) -> ()`, "1 more values"},
	{`"signal.join"() {` + span + `} : () -> ()`, "operandSegmentSizes"},
	{`"signal.join"() {operandSegmentSizes = array<i32: 0, 0>} : () -> ()`, "needs the attribute 'during'"},
	{`"signal.always"() ({ ^bb0(%b: i1): ` + end + ` }, {}) : () -> ()`},
	{`"signal.always"() ({ ^bb0(%b: i8): ` + end + ` }, {}) : () -> ()`, "argument #0 must be i1"},
	{`"signal.always"() ({ ^bb0(%b: i1): ` + end + ` ^bb1: ` + end + ` }, {}) : () -> ()`, "must have 1 blocks"},
	{`"signal.always"() : () -> ()`, "region"},
}

func printAll(t *testing.T, text string) (printed []string) {
	dialects, err := irdl.Load(definitions, text)
	require.NoError(t, err)
	for _, use := range uses {
		module, err := asm.Parse(mlir.NewContext(dialects[0], mlir.AllowUnregistered), "use.mlir", values+use[0])
		if use[1] != "" {
			assert.ErrorContains(t, err, use[1], use[0])
			printed = append(printed, "")
		} else if assert.NoError(t, err) {
			printed = append(printed, asm.PrintOptions{}.String(module)+"\n")
		}
	}
	return printed
}

func TestUses(t *testing.T) {
	text, err := os.ReadFile(definitions)
	require.NoError(t, err)
	printed := printAll(t, string(text))
	t.Run("upstream", func(t *testing.T) {
		var modules []string
		for _, use := range uses {
			modules = append(modules, values+use[0])
		}
		want, _ := oracle.OptEach(t, modules, "--allow-unregistered-dialect", "--irdl-file="+definitions)
		assert.Equal(t, want, printed)
		assert.Equal(t, want, printAll(t, oracle.Run(t, "mlir-opt", string(text), "--mlir-print-op-generic")))
	})
}

func TestBadDefinitions(t *testing.T) {
	deep := "%c0 = irdl.any\n"
	for i := range 300 {
		deep += fmt.Sprintf("%%c%d = irdl.any_of(%%c%d)\n", i+1, i)
	}
	for body, want := range map[string]string{
		`%c = irdl.c_pred "true" irdl.operands(x: %c)`:     "holds C++",
		`%c = irdl.base @missing irdl.operands(x: %c)`:     "no type or attribute",
		`%c = irdl.base "!no.such" irdl.operands(x: %c)`:   "no known !type",
		`%c = irdl.base irdl.operands(x: %c)`:              "either a symbol or a name",
		`%c = irdl.any irdl.operands(x: %c, x: %c)`:        "used twice",
		`%c = irdl.any irdl.results(x: %c) irdl.results()`: "only once",
		deep + "irdl.operands(x: %c300)":                   "more than 200",
	} {
		_, err := irdl.Load("bad.mlir", "irdl.dialect @d { irdl.operation @op {\n"+body+"}}")
		require.ErrorContains(t, err, want)
		assert.True(t, strings.HasPrefix(err.Error(), "bad.mlir:"), err)
	}
	_, err := irdl.Load("bad.mlir", "irdl.dialect @builtin")
	assert.ErrorContains(t, err, "known already")
	_, err = irdl.Load("empty.mlir", "")
	assert.EqualError(t, err, "empty.mlir:1:1: error: the file holds no irdl.dialect")
}

func ExampleLoad() {
	dialects, err := irdl.Load("pair.irdl.mlir", `
		irdl.dialect @pair {
		  irdl.operation @same {
		    %t = irdl.any
		    irdl.results(first: %t, second: %t)
		  }
		}`)
	if err != nil {
		panic(err)
	}
	_, err = asm.Parse(mlir.NewContext(dialects[0]), "use.mlir", `%a, %b = "pair.same"() : () -> (i8, f32)`)
	fmt.Println(err)
	// Output: use.mlir:1:10: error: 'pair.same' op 'second' must be i8, as another with the same constraint is, not f32
}
