package rewrite_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/internal/test/irtest"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// rename replaces the unregistered op "d.from" by "d.to".
func rename(from, to string) *rewrite.Pattern {
	return rewrite.On(from+"-to-"+to, func(r *rewrite.Rewriter, op *mlir.Op) {
		r.ReplaceWithOp(op, r.Build(r.Context().OpNamed("d."+to), &mlir.Parts{}))
	}).ForName("d." + from)
}

const lone = `"d.a"() : () -> ()`

func TestCyclesAreNamed(t *testing.T) {
	for want, patterns := range map[string][]*rewrite.Pattern{
		"a-to-b -> b-to-a -> a-to-b":           {rename("a", "b"), rename("b", "a")},
		"b-to-c -> c-to-d -> d-to-b -> b-to-c": {rename("a", "b"), rename("b", "c"), rename("c", "d"), rename("d", "b")},
	} {
		err := rewrite.Apply(irtest.ParseValid(t, lone), patterns...)
		unsettled, ok := errors.AsType[*rewrite.UnsettledError](err)
		require.True(t, ok, err)
		assert.True(t, unsettled.Cycle && unsettled.Endless)
		assert.Regexp(t, `^in.mlir:1:1: error: .*form a cycle: `+want+`$`, err.Error())
	}
}

func TestWritingAnOpOutAsManyIsNoCycle(t *testing.T) {
	expand := func(name string, count int) *rewrite.Pattern {
		return rewrite.On("expand", func(r *rewrite.Rewriter, op *mlir.Op) {
			for range count {
				r.Build(r.Context().OpNamed(name), new(mlir.Parts))
			}
			r.Erase(op)
		}).ForName("d.whole")
	}
	drop := rewrite.On("drop", func(r *rewrite.Rewriter, op *mlir.Op) { r.Erase(op) }).ForName("d.part")
	root := irtest.ParseValid(t, `"d.whole"() : () -> ()`)
	require.NoError(t, rewrite.Apply(root, expand("d.part", 20_000), drop))
	assert.True(t, root.Region(0).Entry().Empty())
	assert.ErrorContains(t, rewrite.Apply(irtest.ParseValid(t, `"d.whole"() : () -> ()`), expand("d.whole", 70)), "form a cycle")
}

func TestBenefitThenOrderDecides(t *testing.T) {
	root := irtest.ParseValid(t, lone)
	require.NoError(t, rewrite.Apply(root, rename("a", "b"), rename("a", "c").WithBenefit(2), rename("a", "d").WithBenefit(2)))
	irtest.Expect(t, root, `"d.c"() : () -> ()`)
}

const sums = `func.func @f(%x: i32) -> i32 {
  %dead = arith.muli %x, %x : i32
  %zero = arith.constant 0 : i32
  %two = arith.constant 2 : i32
  %a = arith.addi %x, %zero : i32
  %b = arith.muli %a, %two : i32
  return %b : i32
}`

func TestDriverCanRunPatternsAlone(t *testing.T) {
	root := irtest.ParseValid(t, sums)
	d := rewrite.Driver{
		Patterns: []*rewrite.Pattern{double}, NoFolding: true, KeepConstants: true, KeepDeadOps: true, Regions: rewrite.NoSimplification,
	}
	changed, err := d.Run(t.Context(), root)
	require.NoError(t, err)
	assert.True(t, changed)
	irtest.Expect(t, root, strings.Replace(sums, "arith.muli %a, %two", "arith.addi %a, %a", 1))
	changed, _ = d.Run(t.Context(), root)
	assert.False(t, changed)
}

func TestListenersHearEachEditWithinItsAttempt(t *testing.T) {
	var heard []string
	listener := rewrite.Listener(func(e rewrite.Event) {
		if e.Rule == "double" {
			heard = append(heard, fmt.Sprint(e.Kind, " ", e.Op.Name()))
		}
	})
	_, err := (&rewrite.Driver{Patterns: []*rewrite.Pattern{double}, Watcher: listener}).Run(t.Context(), irtest.ParseValid(t, sums))
	require.NoError(t, err)
	assert.Equal(t, []string{
		"trying arith.muli", "inserted arith.addi", "replacing arith.muli", "modified func.return", "erasing arith.muli", "applied arith.muli",
	}, heard)
}

type forbid struct {
	rewrite.Listener
	rule string
	with error
}

func (f forbid) Allow(e rewrite.Event) error {
	if e.Rule == f.rule {
		return f.with
	}
	return nil
}

func TestWatchersSkipAndStop(t *testing.T) {
	stop := errors.New("stop")
	for with, want := range map[error]error{rewrite.ErrSkip: nil, stop: stop} {
		root := irtest.ParseValid(t, sums)
		_, err := (&rewrite.Driver{Patterns: []*rewrite.Pattern{double}, Watcher: forbid{func(rewrite.Event) {}, "double", with}}).Run(
			t.Context(), root)
		assert.Equal(t, want, err)
		assert.Contains(t, root.String(), "arith.muli %arg0, %c2_i32")
	}
}

func TestCancellation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := new(rewrite.Driver).Run(ctx, irtest.ParseValid(t, sums))
	assert.ErrorIs(t, err, context.Canceled)
}

func TestParallelRunsGiveTheSameIR(t *testing.T) {
	var text strings.Builder
	for i := range 50 {
		fmt.Fprintf(&text, "%s\n%%c%d = arith.constant %d : i8\n\"d.use\"(%%c%[2]d) : (i8) -> ()\n",
			strings.Replace(sums, "@f", fmt.Sprint("@f", i), 1), i, i%3)
	}
	var results [2]string
	for i := range results {
		root := irtest.ParseValid(t, text.String())
		_, err := (&rewrite.Driver{Canonical: true, Patterns: []*rewrite.Pattern{double}, Parallel: i == 1}).Run(t.Context(), root)
		require.NoError(t, err)
		results[i] = root.String()
	}
	assert.Equal(t, results[0], results[1])
	assert.NotContains(t, results[1], "arith.muli")
}

func TestFoldedBuildsNothingThatFoldsAway(t *testing.T) {
	root := irtest.ParseValid(t, `"d.use"() : () -> ()`)
	r := rewrite.NewRewriter(root.Context())
	r.Point = mlir.AtStart(root.Region(0).Entry())
	three := arith.ConstantInt(r, mlir.I32, 3)
	assert.True(t, mlir.IsInt(r.Folded(arith.MulI(r, three, three)), 9))
	assert.NotContains(t, root.String(), "muli")
}

func BenchmarkFoldChain(b *testing.B) {
	const length = 20_000
	var text strings.Builder
	text.WriteString("func.func @f() -> i32 {\n%v0 = arith.constant 0 : i32\n%one = arith.constant 1 : i32\n")
	for i := range length {
		fmt.Fprintf(&text, "%%v%d = arith.addi %%v%d, %%one : i32\n", i+1, i)
	}
	fmt.Fprintf(&text, "return %%v%d : i32\n}", length)
	root := irtest.ParseValid(b, text.String())
	for b.Loop() {
		require.NoError(b, rewrite.Canonicalize(mlir.NewBuilder(root.Context()).Clone(root, nil)))
	}
}

func BenchmarkFailedMatch(b *testing.B) {
	root := irtest.ParseValid(b, "%x = arith.constant 3 : i32\n%y = arith.muli %x, %x : i32")
	r, op := rewrite.NewRewriter(root.Context()), root.Region(0).Entry().Last()
	b.ReportAllocs()
	for b.Loop() {
		r.Try(double, op)
	}
}

func BenchmarkReplaceOp(b *testing.B) {
	root := irtest.ParseValid(b, "%x = arith.constant 3 : i32\n%y = arith.muli %x, %x : i32\n\"d.use\"(%y) : (i32) -> ()")
	r, use := rewrite.NewRewriter(root.Context()), root.Region(0).Entry().Last()
	x := use.Block().First().Result(0)
	b.ReportAllocs()
	for b.Loop() {
		r.StandAt(use)
		r.Replace(use.Operand(0), arith.AddI(r, x, x))
	}
}
