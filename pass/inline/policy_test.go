package inline_test

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/internal/test/irtest"
	"github.com/gomlir/gomlir/internal/test/tooltest"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/pass/inline"
)

// chain returns functions @f0 to @fN of an i32. In the body, NEXT stands for a call of the following one, and it computes %y.
func chain(length int, visibility, body string) string {
	var text strings.Builder
	for i := range length {
		ops := strings.ReplaceAll(body, "NEXT", fmt.Sprintf("func.call @f%d", i+1))
		fmt.Fprintf(&text, "func.func %s @f%d(%%x: i32) -> i32 {\n%s\nreturn %%y : i32\n}\n", visibility, i, ops)
	}
	fmt.Fprintf(&text, "func.func %s @f%d(%%x: i32) -> i32 { return %%x : i32 }\n", visibility, length)
	return text.String() + "func.func @main(%x: i32) -> i32 { %y = call @f0(%x) : (i32) -> i32 return %y : i32 }"
}

const (
	once   = "%a = arith.muli %x, %x : i32\n%b = arith.addi %a, %x : i32\n%c = NEXT(%b) : (i32) -> i32\n%y = arith.xori %c, %a : i32"
	twice  = "%a = arith.muli %x, %x : i32\n%b = NEXT(%a) : (i32) -> i32\n%c = NEXT(%x) : (i32) -> i32\n%y = arith.addi %b, %c : i32"
	nested = `%a = arith.addi %x, %x : i32
		%c = arith.cmpi sgt, %a, %x : i32
		%y = scf.if %c -> i32 { %b = NEXT(%a) : (i32) -> i32 scf.yield %b : i32 } else { scf.yield %x : i32 }`
)

// inlined runs the inliner, and checks that @main computes what it did.
func inlined(t *testing.T, text string, inliner *pass.Pass) (root *mlir.Op, ops int) {
	t.Helper()
	root = tooltest.Parse(t, text)
	want, err := interp.New(root).Call("main", 3)
	require.NoError(t, err)
	require.NoError(t, pass.Apply(root, inliner))
	got, err := interp.New(root).Call("main", 3)
	require.NoError(t, err)
	assert.Equal(t, want[0].Int(), got[0].Int())
	for range root.Walk() {
		ops++
	}
	return root, ops
}

func TestGrowthIsBounded(t *testing.T) {
	text := chain(13, "private", twice)
	root, ops := inlined(t, text, inline.Pass)
	assert.Contains(t, root.String(), "call @")
	assert.Greater(t, ops, 1000)
	assert.Less(t, ops, 10_100)

	_, ops = inlined(t, text, inline.Pass.With(inline.MaxGrowth.Is(0)))
	assert.Less(t, ops, 100)

	root, _ = inlined(t, text, inline.Pass.With(inline.MaxGrowth.Is(-1)))
	assert.NotContains(t, root.String(), "call @")
}

func TestTheSmallestCalleesGoFirst(t *testing.T) {
	text := chain(13, "private", twice) + `
		func.func @late(%x: i32) -> i32 { %y = arith.muli %x, %x : i32 return %y : i32 }
		func.func @last(%x: i32) -> i32 { %y = call @late(%x) : (i32) -> i32 return %y : i32 }`
	root, _ := inlined(t, text, inline.Pass)
	assert.NotContains(t, root.String(), "call @late")
}

func TestAChainIsSimplifiedInLinearWork(t *testing.T) {
	const length = 1000
	seen := 0
	counter := &pass.Pass{Name: "count", Run: func(r *pass.Run) error {
		for range r.Op.Walk() {
			seen++
		}
		return nil
	}}
	root, _ := inlined(t, chain(length, "private", once), inline.Pass.With(inline.DefaultPipeline.Is(pass.Pipeline{counter})))
	assert.NotContains(t, root.String(), "call @")
	assert.Less(t, seen, 50*length)
}

func TestPostponedCallsAreInlinedIfTheirCallerStays(t *testing.T) {
	text := strings.Replace(chain(100, "private", once), "@f0(%x: i32) -> i32", "@f0(%x: i32) -> i32 attributes {no_inline}", 1)
	root, _ := inlined(t, text, inline.Pass)
	assert.Equal(t, 1, strings.Count(root.String(), "call @"))
}

func TestNestingIsBounded(t *testing.T) {
	root, _ := inlined(t, chain(250, "private", nested), inline.Pass)
	assert.Equal(t, 2, strings.Count(root.String(), "call @"))
}

func TestCancellingStopsAtTheNextCall(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	asked := 0
	root := irtest.ParseValid(t, chain(10, "private", twice), plugins)
	err := new(pass.Manager).Run(ctx, root, &pass.Pass{Name: "cancelled", Run: func(r *pass.Run) error {
		return inline.Run(r, func(mlir.Call, mlir.Function) bool {
			asked++
			cancel()
			return true
		})
	}})
	require.ErrorIs(t, err, context.Canceled)
	assert.Equal(t, 1, asked)
}

func TestWatchersSeeEachCall(t *testing.T) {
	const text = `func.func private @square(%x: i32) -> i32 { %y = arith.muli %x, %x : i32 return %y : i32 }
func.func private @kept(%x: i32) -> i32 attributes {no_inline} { return %x : i32 }
func.func @f(%x: i32) -> i32 {
  %a = call @square(%x) : (i32) -> i32
  %b = call @kept(%a) : (i32) -> i32
  return %b : i32
}`
	plain, _ := tooltest.Opt(t, text, "--inline")
	watched, log := tooltest.Opt(t, text, "--inline", "--why-not=inline", "--trace-rewrites", "--check-rewrites")
	assert.Equal(t, plain, watched)
	assert.Contains(t, log, "#1 inline on func.call at <stdin>:4:8\n  - %0 = func.call @square(%arg0)")
	assert.Contains(t, log, "<stdin>:5:8: remark: 'inline' did not apply to 'func.call': the callee is marked no_inline\n")
	assert.Contains(t, log, "'inline': candidates: 2, rewrites: 1\n2 of 2 rewrites passed the check")
}

func BenchmarkChain(b *testing.B) {
	for _, visibility := range []string{"private", "public"} {
		for _, length := range []int{1000, 10_000} {
			b.Run(visibility+"/"+strconv.Itoa(length), func(b *testing.B) {
				for b.Loop() {
					b.StopTimer()
					root := irtest.ParseValid(b, chain(length, visibility, once), plugins)
					b.StartTimer()
					require.NoError(b, pass.Apply(root, inline.Pass))
				}
			})
		}
	}
}
