package loops_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/analysis/loops"
	"github.com/gomlir/gomlir/asm"
	arithfacts "github.com/gomlir/gomlir/dialects/arith/facts"
	"github.com/gomlir/gomlir/dialects/cf"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/internal/test/irtest"
	"github.com/gomlir/gomlir/mlir"
)

var plugins = mlir.Plugins{funcs.Dialect, cf.Dialect, scf.Dialect, arithfacts.Plugin}

func Example() {
	module, _ := asm.Parse(mlir.NewContext(funcs.Dialect, cf.Dialect, scf.Dialect, arithfacts.Plugin), "nest.mlir", `
		func.func @f() {
			%0 = arith.constant 0 : i32
			%3 = arith.constant 3 : i32
			%30 = arith.constant 30 : i32
			cf.br ^loop(%0 : i32)
		^loop(%i: i32):
			scf.for %j = %3 to %30 step %3 : i32 {}
			%next = arith.addi %i, %3 : i32
			%more = arith.cmpi slt, %next, %30 : i32
			cf.cond_br %more, ^loop(%next : i32), ^end
		^end:
			return
		}`)
	for _, l := range loops.Find(module).All() {
		trips, _ := l.TripCount()
		fmt.Println("depth", l.Depth(), "runs", trips, "times, in steps of", mlir.ConstantOf(l.Inductions()[0].Step.(*mlir.Value)))
	}
	// Output:
	// depth 1 runs 10 times, in steps of 3 : i32
	// depth 2 runs 9 times, in steps of 3 : i32
}

func TestNesting(t *testing.T) {
	ir := irtest.Parse(`
		func.func @nest(%c: i1) {
			cf.br ^outer {t.entry}
		^outer:
			cf.br ^inner {t.outer}
		^inner:
			cf.cond_br %c, ^inner, ^latch {t.inner}
		^latch:
			cf.cond_br %c, ^outer, ^end {t.latch}
		^end:
			return
		}
		func.func @tangle(%c: i1) {
			cf.cond_br %c, ^a, ^b {t.tangle}
		^a:
			cf.br ^b
		^b:
			cf.br ^a
		}`, plugins)
	forest := loops.Find(ir.Root)
	require.Len(t, forest.All(), 2)
	outer, inner := forest.All()[0], forest.All()[1]
	assert.True(t, inner.Parent == outer && outer.Parent == nil && forest.Of(ir.Op("inner").Block()) == inner)
	assert.Len(t, slices.Collect(outer.Blocks()), 3)
	assert.False(t, inner.Contains(ir.Op("latch").Block()))
	assert.Same(t, ir.Op("entry").Block(), outer.Preheader())
	assert.True(t, slices.Equal([]loops.Exit{{Branch: ir.Op("latch"), Successor: 1}}, outer.Exits()))
	assert.False(t, forest.Irreducible(outer.Header.Region()))
	assert.True(t, forest.Irreducible(ir.Op("tangle").ParentRegion()))
	_, known := outer.TripCount()
	assert.False(t, known)
}

var predicates = map[string]func(a, b int8) bool{
	"eq": func(a, b int8) bool { return a == b }, "ne": func(a, b int8) bool { return a != b },
	"slt": func(a, b int8) bool { return a < b }, "sle": func(a, b int8) bool { return a <= b },
	"ugt": func(a, b int8) bool { return uint8(a) > uint8(b) }, "uge": func(a, b int8) bool { return uint8(a) >= uint8(b) },
}

func TestTripCountsAgreeWithRunningTheLoop(t *testing.T) {
	rng, names, known := rand.New(rand.NewPCG(5, 6)), []string{"eq", "ne", "slt", "sle", "ugt", "uge"}, 0
	const rounds = 500
	for range rounds {
		start, step, limit := int8(rng.Int()), int8(rng.IntN(9)-4), int8(rng.Int())
		name, ofNext, swapped, staysIf := names[rng.IntN(len(names))], rng.IntN(2) == 0, rng.IntN(2) == 0, rng.IntN(2) == 0
		operands, targets := []string{map[bool]string{true: "%next", false: "%i"}[ofNext], "%limit"}, []string{"^loop(%next : i8)", "^end"}
		if swapped {
			slices.Reverse(operands)
		}
		if !staysIf {
			slices.Reverse(targets)
		}
		text := fmt.Sprintf(`func.func @f() {
			%%start = arith.constant %d : i8
			%%step = arith.constant %d : i8
			%%limit = arith.constant %d : i8
			cf.br ^loop(%%start : i8)
		^loop(%%i: i8):
			%%next = arith.subi %%i, %%step : i8
			%%c = arith.cmpi %s, %s : i8
			cf.cond_br %%c, %s
		^end:
			return
		}`, start, -step, limit, name, strings.Join(operands, ", "), strings.Join(targets, ", "))
		trips, ok := loops.Find(irtest.Parse(text, plugins).Root).All()[0].TripCount()
		if !ok {
			continue
		}
		known++
		ran := uint64(1)
		for i := start; ran < 1000; i, ran = i+step, ran+1 {
			a, b := map[bool]int8{true: i + step, false: i}[ofNext], limit
			if swapped {
				a, b = b, a
			}
			if predicates[name](a, b) != staysIf {
				break
			}
		}
		require.Equal(t, ran, trips, text)
	}
	assert.Greater(t, known, rounds*2/3)
}

func TestWhileCountsItsTests(t *testing.T) {
	ir := irtest.Parse(`
		%0 = arith.constant 0 : i32
		%1 = arith.constant 1 : i32
		%5 = arith.constant 5 : i32
		scf.while (%i = %0) : (i32) -> i32 {
			%more = arith.cmpi slt, %i, %5 : i32
			scf.condition(%more) %i : i32
		} do {
		^body(%j: i32):
			%next = arith.addi %1, %j : i32
			scf.yield %next : i32
		}`, plugins)
	trips, ok := loops.Find(ir.Root).All()[0].TripCount()
	assert.True(t, ok)
	assert.EqualValues(t, 6, trips)
}
