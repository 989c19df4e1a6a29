package dataflow_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/analysis/dataflow"
	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/cf"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/internal/test/irtest"
	"github.com/gomlir/gomlir/mlir"
)

// This analysis finds the values that depend on a function's first argument.
func ExampleAnalysis() {
	module, _ := asm.Parse(mlir.NewContext(funcs.Dialect, arith.Dialect), "taint.mlir", `
		func.func @f(%secret: i32, %open: i32) {
			%a = arith.addi %open, %open : i32
			%b = arith.muli %a, %secret : i32
			return
		}`)
	tainted := dataflow.Analysis[bool]{
		Unknown:  func(v *mlir.Value) bool { return v.IsArg() && v.Index() == 0 },
		Join:     func(a, b bool) bool { return a || b },
		Transfer: func(s *dataflow.Step[bool]) { s.Set(0, slices.Contains(s.Operands, true)) },
	}.Solve(module)

	for op := range module.Walk() {
		for _, v := range op.Results() {
			fact, _ := tainted.Of(v)
			fmt.Println(op.Name(), fact)
		}
	}
	// Output:
	// arith.addi false
	// arith.muli true
}

func TestConstants(t *testing.T) {
	ir := irtest.Parse(`
		func.func private @twice(%x: i32) -> i32 {
			%r = arith.addi %x, %x : i32
			return %r : i32
		}
		func.func private @escapes(%x: i32) -> i32 { return %x : i32 }
		func.func private @never() { return {t.never} }
		func.func @main(%n: index, %any: i32) -> i32 {
			%one = arith.constant 1 : i32
			%step = arith.constant 1 : index
			%called = call @twice(%one) {t.called} : (i32) -> i32
			%address = constant @escapes : (i32) -> i32
			%escaped = call @escapes(%one) {t.escaped} : (i32) -> i32
			%swapped = arith.addi %one, %any : i32
			%kept, %grown = scf.for %i = %n to %n step %step iter_args(%a = %one, %b = %one) -> (i32, i32) {
				%same = arith.muli %a, %a : i32
				%more = arith.addi %b, %one : i32
				scf.yield %same, %more : i32, i32
			} {t.loop}
			%yes = arith.cmpi eq, %kept, %one : i32
			cf.cond_br %yes, ^end(%one : i32), ^dead
		^dead:
			cf.br ^end(%any : i32) {t.dead}
		^end(%merged: i32):
			return {t.end} %merged : i32
		}`, funcs.Dialect, arith.Dialect, cf.Dialect, scf.Dialect)
	ir.Op("loop").SetOperand(0, ir.Op("loop").Operand(2))
	before := ir.Root.String()
	facts := dataflow.Constants(ir.Root)
	text := func(v *mlir.Value) string {
		fact, _ := facts.Of(v)
		return fmt.Sprint(fact.Value)
	}
	assert.Equal(t, "2 : i32", text(ir.Value("called")))
	assert.Equal(t, "<nil>", text(ir.Value("escaped")))
	assert.Equal(t, "1 : i32", text(ir.Value("loop")))
	assert.Equal(t, "<nil>", text(ir.Op("loop").Result(1)))
	assert.Equal(t, "1 : i32", text(ir.Op("end").Operand(0)))
	assert.False(t, facts.Reachable(ir.Op("dead").Block()))
	assert.False(t, facts.Reachable(ir.Op("never").Block()))
	assert.Equal(t, before, ir.Root.String(), "folds in place are undone")

	sources, ok := dataflow.Sources(ir.Op("loop").Region(0).Args()[2])
	require.True(t, ok)
	require.Len(t, sources, 2)
	assert.Len(t, dataflow.Targets(sources[0]), 2, "a yield passes to the next round and to the result")
}

func TestCycleInAGraphIsUnknown(t *testing.T) {
	ir := irtest.Parse(`
		%a = arith.addi %b, %b {t.a} : i32
		%b = arith.addi %a, %a : i32`, arith.Dialect)
	fact, reached := dataflow.Constants(ir.Root).Of(ir.Value("a"))
	assert.True(t, reached)
	assert.Nil(t, fact.Value)
}
