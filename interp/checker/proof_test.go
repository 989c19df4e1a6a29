package checker_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/internal/test/oracle"
	"github.com/gomlir/gomlir/interp/checker"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/prove"
	"github.com/gomlir/gomlir/prove/smt"
)

// counting returns a configuration with z3, and the count of its questions.
func counting(t *testing.T) (checker.Config, *int) {
	solver, err := smt.Find(oracle.Path(t, "z3"))
	require.NoError(t, err)
	t.Cleanup(solver.Close)
	questions := new(int)
	return checker.Config{Prover: &prove.Prover{Solver: solver, Emit: func(string, []byte) { *questions++ }}}, questions
}

func TestTheSolverIsAskedOnceForEachShape(t *testing.T) {
	const step = "%a = arith.addi %x, %y : i64 %r = arith.subi %a, %y : i64 return %r : i64"
	config, questions := counting(t)
	w, err := audit(t, config, "func.func @f(%x: i64, %y: i64) -> i64 {"+step+"}", builtIn.Lookup("canonicalize"))
	require.NoError(t, err)
	assert.Equal(t, checker.Tally{Proved: 2}, w.Tally())
	once := *questions

	w, err = audit(t, config, "func.func @f(%x: i64, %y: i64) -> i64 {"+step+"} func.func @g(%y: i64, %x: i64) -> i64 {"+step+"}",
		builtIn.Lookup("canonicalize"))
	require.NoError(t, err)
	assert.Equal(t, checker.Tally{Proved: 4}, w.Tally())
	assert.Equal(t, 2*once, *questions)
}

func TestTheSolverFindsWhatRunsMiss(t *testing.T) {
	config, _ := counting(t)
	keepOperand := func(name string) func(map[string][]*mlir.Op) {
		return func(ops map[string][]*mlir.Op) {
			op := ops[name][0]
			op.Result(0).ReplaceUses(op.Operand(len(op.Operands()) - 1))
			op.Erase()
		}
	}
	_, err := audit(t, config, `func.func @f(%x: i32, %y: i32) -> i32 {
  %odd = arith.constant 77 : i32
  %rare = arith.constant 950565 : i32
  %p = arith.muli %x, %odd : i32
  %c = arith.cmpi eq, %p, %rare : i32
  %r = arith.select %c, %x, %y : i32
  return %r : i32
}`, direct(func(ops map[string][]*mlir.Op) {
		ops["arith.select"][0].SetOperand(1, ops["arith.select"][0].Operand(2))
	}))
	assert.ErrorContains(t, err, "changes what @f does: with %arg0 = 12345")

	const frozen = "{ %r = llvm.freeze %x : i32 llvm.return %r : i32 }"
	_, err = audit(t, config, "llvm.func @f(%x: i32) -> i32 "+frozen, direct(keepOperand("llvm.freeze")))
	assert.ErrorContains(t, err, "with %arg0 = poison")
	w, err := audit(t, config, "llvm.func @f(%x: i32 {llvm.noundef}) -> i32 "+frozen, direct(keepOperand("llvm.freeze")))
	require.NoError(t, err)
	assert.Equal(t, checker.Tally{Proved: 1}, w.Tally())
}

func TestRunsOnAllValuesDoNotCoverUndef(t *testing.T) {
	config, _ := counting(t)
	const body = "{ %zero = llvm.mlir.constant(0 : i8) : i8 %r = llvm.mul %x, %zero : i8 %s = llvm.sub %r, %r : i8 llvm.return %s : i8 }"
	subtractItself := direct(func(ops map[string][]*mlir.Op) {
		x := ops["llvm.mul"][0].Operand(0)
		ops["llvm.sub"][0].SetOperands(x, x)
	})
	_, err := audit(t, config, "llvm.func @f(%x: i8) -> i8 "+body, subtractItself)
	assert.ErrorContains(t, err, "with %arg0 = undef")
	w, err := audit(t, config, "llvm.func @f(%x: i8 {llvm.noundef}) -> i8 "+body, subtractItself)
	require.NoError(t, err)
	assert.Equal(t, checker.Tally{Proved: 1}, w.Tally())
}

func TestTheSolverCallsNoBuiltInEditWrong(t *testing.T) {
	config, _ := counting(t)
	config.Prover.Timeout = prove.DefaultTimeout / 100
	passBuiltInEdits(t, config)
}

func TestTheSolverAllowsWhatMemRefsLeaveOpen(t *testing.T) {
	config, _ := counting(t)
	config.Prover.Timeout = prove.DefaultTimeout / 30
	for name, text := range map[string]string{
		"expand-strided-copy": `func.func @f(%from: memref<2xi8>, %to: memref<2xi8, strided<[2], offset: 1>>) {
			memref.copy %from, %to : memref<2xi8> to memref<2xi8, strided<[2], offset: 1>>
			return
		}`,
		"expand-strided-metadata": `func.func @f(%m: memref<2x1x1xi8, strided<[?, ?, 2]>>) -> memref<2x1xi8, strided<[?, ?]>> {
			%r = memref.collapse_shape %m [[0], [1, 2]] : memref<2x1x1xi8, strided<[?, ?, 2]>> into memref<2x1xi8, strided<[?, ?]>>
			return %r : memref<2x1xi8, strided<[?, ?]>>
		}`,
	} {
		w, err := audit(t, config, text, builtIn.Lookup(name))
		require.NoError(t, err, name)
		if name == "expand-strided-copy" { // No input that is tried reaches the branch for memrefs that overlap.
			assert.Equal(t, checker.Tally{Unchecked: 1}, w.Tally())
		} else {
			assert.Positive(t, w.Tally().Proved+w.Tally().Tested, name)
		}
	}
}
