package checker_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/internal/test/irtest"
	"github.com/gomlir/gomlir/interp/checker"
	"github.com/gomlir/gomlir/rewrite"
)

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
	assert.Equal(t, checker.Tally{Tested: 1, Wrong: 1}, w.Tally())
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
	assert.Regexp(t, `^in.mlir:1:1: warning: cannot check 1 of the rewrites in @f: after 'a', on their own`, w.Unchecked())
}

func TestARewriteThatNoInputReachesIsUnchecked(t *testing.T) {
	w, err := watch(t, `func.func @f(%x: i32, %m: memref<i32>) {
  %square = arith.muli %x, %x : i32
  %rare = arith.constant 1522756 : i32
  %c = arith.cmpi eq, %square, %rare : i32
  scf.if %c {
    memref.store %x, %m[] : memref<i32>
  }
  return
}`, "a: memref.store(v, m) => ()")
	require.NoError(t, err)
	assert.Equal(t, 1, w.Tally().Unchecked)
	assert.ErrorContains(t, w.Unchecked(), "no input that was tried reaches")
}

func TestTryingEveryInputIsAProof(t *testing.T) {
	w, err := watch(t, "func.func @f(%x: i8) -> i8 { %y = arith.addi %x, %x : i8 return %y : i8 }", "a: arith.addi(x, x) => arith.shli(x, 1)")
	require.NoError(t, err)
	assert.Equal(t, checker.Tally{Proved: 1}, w.Tally())
}

func TestARewriteThatItsCallersAllowIsNotWrong(t *testing.T) {
	const callee = "func.func private @half(%x: i32) -> i32 { %c = arith.constant 2 : i32 %y = arith.divsi %x, %c : i32 return %y : i32 }\n"
	const rule = "a: arith.divsi(x, 2) => arith.shrsi(x, 1)"
	w, err := watch(t, callee+"func.func @f(%x: i8) -> i32 { %y = arith.extui %x : i8 to i32 %z = call @half(%y) : (i32) -> i32 return %z : i32 }", rule)
	require.NoError(t, err)
	assert.Zero(t, w.Tally().Wrong)
	_, err = watch(t, callee+"func.func @f(%x: i8) -> i32 { %y = arith.extsi %x : i8 to i32 %z = call @half(%y) : (i32) -> i32 return %z : i32 }", rule)
	assert.ErrorContains(t, err, "changes what @f does")
}
