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
	"github.com/gomlir/gomlir/dialects/funcs"
	llvmeval "github.com/gomlir/gomlir/dialects/llvm/eval"
	memrefeval "github.com/gomlir/gomlir/dialects/memref/eval"
	scfeval "github.com/gomlir/gomlir/dialects/scf/eval"
	ubeval "github.com/gomlir/gomlir/dialects/ub/eval"
	"github.com/gomlir/gomlir/internal/test/irtest"
	"github.com/gomlir/gomlir/interp/checker"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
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

func watch(t *testing.T, text, rule string, patterns ...*rewrite.Pattern) (*checker.Watcher, error) {
	root, w := irtest.ParseValid(t, text, semantics), new(checker.Watcher)
	for _, each := range parseRules(t, root.Context(), rule) {
		patterns = append(patterns, each.Pattern(nil))
	}
	_, err := (&rewrite.Driver{Patterns: patterns, Watcher: w}).Run(t.Context(), root)
	return w, err
}

func TestWatcherNamesTheGuiltyRewrite(t *testing.T) {
	const loop = `func.func @f(%x: i32, %n: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %two = arith.constant 2 : i32
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%v = %x) -> i32 {
    %a = arith.muli %v, %two : i32
    %b = arith.divsi %a, %two : i32
    scf.yield %b : i32
  }
  return %r : i32
}`
	w, err := watch(t, loop, "double: arith.muli(x, 2) => arith.addi(x, x)\nundo: arith.divsi(arith.addi(x, x), 2) => x")
	assert.Regexp(t, `^in.mlir:7:10: error: rewrite #2, 'undo' on 'arith.divsi', changes what @f does: with %arg0 = \S+, %arg1 = \d+, the result is `, err)
	passed, all := w.Counts()
	assert.Equal(t, []int{1, 2}, []int{passed, all})
}

func TestWatcherSeesEffects(t *testing.T) {
	dropCall := rewrite.On("drop-call", func(r *rewrite.Rewriter, op *funcs.CallOp) { r.Erase(op) })
	_, err := watch(t, "func.func private @log(i8)\nfunc.func @f(%x: i8) { call @log(%x) : (i8) -> () return }", "", dropCall)
	assert.ErrorContains(t, err, "there is a call of @log before, but nothing more after")

	_, err = watch(t, `memref.global @g : memref<i8> = dense<0>
func.func @f(%x: i8) { %g = memref.get_global @g : memref<i8> memref.store %x, %g[] : memref<i8> return }`, "a: memref.store(v, m) => ()")
	assert.ErrorContains(t, err, "byte 0 of @g is 0x01 before, but 0x00 after")

	_, err = watch(t, "llvm.func @f(%p: !llvm.ptr, %x: i16) { llvm.store %x, %p : i16, !llvm.ptr llvm.return }", "a: llvm.store(v, p) => ()")
	assert.ErrorContains(t, err, "of the memory at %arg0 is")

	_, err = watch(t, `func.func @f(%a: memref<i8>, %b: memref<i8>, %x: i8) -> i8 {
  %old = memref.load %a[] : memref<i8>
  memref.store %x, %b[] : memref<i8>
  %r = arith.muli %old, %old : i8
  return %r : i8
}`, "a: arith.muli(v @ memref.load(m), v) => arith.muli(memref.load(m), v)")
	assert.ErrorContains(t, err, "%arg1 = %arg0")
}

func TestWatcherSaysWhatItCouldNotRun(t *testing.T) {
	w, err := watch(t, `func.func @f(%x: i8) { %y = arith.muli %x, %x : i8 "d.use"(%y) : (i8) -> () return }`, "a: arith.muli(x, x) => x")
	require.NoError(t, err)
	assert.Regexp(t, `^in.mlir:1:1: warning: cannot check 1 of the rewrites in @f: 'd.use'`, w.Unchecked())
}
