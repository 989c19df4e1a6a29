package checker_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/dialects/arith"
	aritheval "github.com/gomlir/gomlir/dialects/arith/eval"
	cfeval "github.com/gomlir/gomlir/dialects/cf/eval"
	llvmeval "github.com/gomlir/gomlir/dialects/llvm/eval"
	memrefeval "github.com/gomlir/gomlir/dialects/memref/eval"
	scfeval "github.com/gomlir/gomlir/dialects/scf/eval"
	ubeval "github.com/gomlir/gomlir/dialects/ub/eval"
	"github.com/gomlir/gomlir/internal/test/irtest"
	"github.com/gomlir/gomlir/interp/checker"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite/rules"
)

var semantics = mlir.Plugins{
	aritheval.Plugin, cfeval.Plugin, llvmeval.Plugin, memrefeval.Plugin, scfeval.Plugin, ubeval.Plugin, checker.Dialect,
}

func ExampleConfig_Rule() {
	ctx := mlir.NewContext(arith.Dialect, aritheval.Plugin, checker.Dialect)
	file, err := rules.Parse(ctx, "a.rules", "halve: arith.divsi(x, 2) => arith.shrsi(x, 1)")
	if err != nil {
		log.Fatal(err)
	}
	verdict, _ := checker.Config{}.Rule(context.Background(), file.Rules()[0])
	fmt.Println(verdict.Wrong)
	// Output: a.rules:1:1: error: rule 'halve' is wrong for i4: with x = -7, the result is -3 before, but -4 after
}

func parseRules(t *testing.T, ctx *mlir.Context, text string) []*rules.Rule {
	file, err := rules.Parse(ctx, "r.rules", text)
	require.NoError(t, err)
	return file.Rules()
}

func readRules(t *testing.T, name string) []*rules.Rule {
	text, err := os.ReadFile(name)
	require.NoError(t, err)
	list := parseRules(t, irtest.Context(semantics), string(text))
	require.GreaterOrEqual(t, len(list), 20)
	return list
}

func TestWrongRulesAreCaught(t *testing.T) {
	for _, rule := range readRules(t, "testdata/wrong.rules") {
		verdict, err := checker.Config{}.Rule(t.Context(), rule)
		require.NoError(t, err)
		if assert.NotNil(t, verdict.Wrong, rule.Name()) {
			assert.Regexp(t, `with \w+ = .* before, but .*after`, verdict.Wrong.Message)
			assert.NotEqual(t, verdict.Before, verdict.After)
		}
	}
}

func TestRightRulesPass(t *testing.T) {
	for _, rule := range readRules(t, "testdata/right.rules") {
		t.Run(rule.Name(), func(t *testing.T) {
			ctx := rule.Context()
			types := []mlir.Type{ctx.IntType(4), mlir.I1, mlir.Index, mlir.F32, ctx.MemRefType([]int64{2}, mlir.F32, nil, nil), ctx.IntType(5)}
			verdict, err := checker.Config{Types: types}.Rule(t.Context(), rule)
			require.NoError(t, err)
			assert.Nil(t, verdict.Wrong)
			assert.NoError(t, verdict.Skipped)
			assert.Positive(t, verdict.Runs)
		})
	}
}

func TestAFailureThatRepeatsKeepsItsMessage(t *testing.T) {
	ctx := irtest.Context(semantics)
	verdict, err := checker.Config{}.Rule(t.Context(), parseRules(t, ctx, `a: arith.addi(x: i8, y) => "d.add"(x, y)`)[0])
	require.NoError(t, err)
	assert.EqualError(t, verdict.Skipped, "'d.add' op has no semantics for the interpreter, in @rewritten")
}

func TestRulesThatCannotRunAreNotPassed(t *testing.T) {
	for text, want := range map[string]string{
		`a: "d.neg"(x) => x`:                             "'d.neg'",
		"a: arith.addi(x, #c) if c != c => x":            "applied to no sample: 'c != c' is false",
		"a: arith.divui(x, 0) => x":                      "undefined behaviour",
		"a: arith.extsi(x: i64) : i8 => arith.trunci(x)": "none of the types",
	} {
		verdict, err := checker.Config{Types: []mlir.Type{mlir.I8}}.Rule(t.Context(), parseRules(t, irtest.Context(semantics), text)[0])
		require.NoError(t, err)
		assert.Zero(t, verdict.Runs)
		assert.ErrorContains(t, verdict.Skipped, want)
	}
}
