package follows

import (
	"fmt"
	"strings"
	"testing"
)

func panicOf(call func()) (reason string) {
	defer func() { reason = fmt.Sprint(recover()) }()
	call()
	return ""
}

func zeros() []float64 { return make([]float64, 2) }

func TestOverlapsWithinParameters(t *testing.T) {
	const unlike, changed = "also reached in another way", "must not change a named parameter"
	x, y, shadow := []float64{2, 3}, []float64{5, 7}, zeros()
	loop, m := &pair{a: x, b: y}, map[int]float64{0: 2}
	loop.inner, elsewhere = loop, x
	for i, c := range []struct {
		want string
		call func()
	}{
		{"aliases.go:8: error in a derivative: what is written here is " + unlike, func() {
			RowsGrad([][]float64{x, x, y}, [][]float64{zeros(), zeros(), zeros()})
		}},
		{unlike, func() { RowsTangent([][]float64{x, y, x}, [][]float64{zeros(), zeros(), zeros()}) }},
		{"must not overlap that of other", func() { RowsGrad([][]float64{x, y, y}, [][]float64{shadow, shadow, zeros()}) }},
		{"must not overlap the memory", func() { RowsGrad([][]float64{x, y, y}, [][]float64{zeros(), zeros(), x}) }},
		{unlike, func() {
			RowsHVP([][]float64{x, y, x}, [][]float64{shadow, zeros(), shadow}, [][]float64{zeros(), zeros(), zeros()})
		}},
		{unlike, func() { FieldsGrad(&pair{a: x[1:], b: x}, &pair{a: zeros()[1:], b: zeros()}) }},
		{unlike, func() { SwappedGrad(loop, &pair{a: zeros(), b: zeros(), inner: &pair{a: zeros()}}) }},
		{unlike, func() {
			EntriesGrad(&pair{tables: [2]map[int]float64{m, m}}, &pair{tables: [2]map[int]float64{{}, {}}})
		}},
		{unlike, func() { EmbeddedGrad(loop, new(pair), loop.fixed[1:]) }},
		{unlike, func() { ReadsVariableGrad(x, zeros()) }},
		{unlike, func() { WritesVariableGrad(x, zeros()) }},
		{"must not overlap that of other", func() { GrowsGrad([][]float64{x[:1], y[:1]}, [][]float64{shadow[:1], shadow[1:]}) }},
		{unlike, func() { RelaysGrad(x, zeros(), &pair{a: x}) }},
		{changed, func() { ReportsGrad(&pair{a: x}, &pair{a: zeros()}, func() { x[0]++ }) }},
		{changed, func() { StepsGrad(x, zeros(), func() { x[1]++ }) }},
		{"may read what has been written", func() { AsksGrad(x, zeros(), func() float64 { return x[0] }) }},
	} {
		if reason := panicOf(c.call); !strings.Contains(reason, c.want) {
			t.Errorf("call %d ends with %s", i, reason)
		}
	}
}

func TestHarmlessOverlapsWithinParameters(t *testing.T) {
	x, y, dx, dy, dz := []float64{2, 3}, []float64{5, 7}, zeros(), zeros(), zeros()
	equal(t, []any{RowsGrad([][]float64{x, x, y}, [][]float64{dx, dx, dy}), dx, dy}, []any{180.0, []float64{180, 120}, []float64{36, 0}})
	x, dx, dy = []float64{2, 3}, zeros(), zeros()
	equal(t, []any{RowsGrad([][]float64{x, y, y}, [][]float64{dx, dy, dz}), dy, dz}, []any{350.0, []float64{70, 50}, []float64{70, 0}})
	x, dx, elsewhere = []float64{2, 3}, zeros(), y
	equal(t, []any{ReadsVariableGrad(x, dx), dx}, []any{15.0, []float64{0, 5}})

	x, dx = []float64{2, 3}, zeros()
	calls, loop, dloop := 0, &pair{a: x, tables: [2]map[int]float64{{1: 2}}}, &pair{a: dx, tables: [2]map[int]float64{{}}}
	loop.inner, dloop.inner, dloop.log = loop, dloop, []int{0}
	equal(t, []any{ReportsGrad(loop, dloop, func() { loop.log = append(loop.log, 1) }), dx}, []any{6.0, []float64{3, 2}})
	dx = zeros()
	equal(t, []any{StepsGrad(x, dx, func() { calls++ }), dx, calls}, []any{18.0, []float64{9, 12}, 2})
	value, along := StepsTangent([]float64{2, 3}, []float64{0, 1}, func() { calls++ })
	equal(t, []any{value, along}, []any{18.0, 12.0})
}

func TestDeferredCallsRunOnceAlsoInAPanic(t *testing.T) {
	x := []float64{2, 3}
	for n, want := range map[int][]int{2: {0, 1, 13}, 3: {0, 1, 2, 13}} {
		for _, call := range []func(j *journal){
			func(j *journal) { Unwinds(x, j, n) },
			func(j *journal) { UnwindsGrad(x, zeros(), j, n) },
			func(j *journal) { UnwindsTangent(x, zeros(), j, n) },
			func(j *journal) { UnwindsHVP(x, zeros(), zeros(), j, n) },
		} {
			j := new(journal)
			reason := panicOf(func() { call(j) })
			equal(t, []any{strings.Contains(reason, "out of range"), j.left, j.TryLock()}, []any{n == 3, want, true})
		}
	}
}
