package buffers_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/internal/test/tooltest"
)

var programs = flag.Int("programs", 15, "how many random programs to run")

// A writer makes a random function that passes buffers around, writes through their aliases, and frees none.
type writer struct {
	strings.Builder
	random *rand.Rand
	count  int
	// callees take and give two buffers.
	callees []string
}

const prelude = `
!m = memref<2xi32, strided<[1], offset: ?>>
memref.global "private" @sum : memref<i32> = dense<0>
memref.global "private" @shared : memref<2xi32> = dense<5>
func.func private @note(%m: !m) -> i1 {
  %c0 = arith.constant 0 : index
  %k = arith.constant 31 : i32
  %sum = memref.get_global @sum : memref<i32>
  %old = memref.load %sum[] : memref<i32>
  %x = memref.load %m[%c0] : !m
  %scaled = arith.muli %old, %k : i32
  %even = arith.addi %x, %x : i32
  %mixed = arith.addi %scaled, %even : i32
  %new = arith.addi %mixed, %k : i32
  memref.store %new, %sum[] : memref<i32>
  memref.store %new, %m[%c0] : !m
  %bits = math.ctpop %new : i32
  %odd = arith.trunci %bits : i32 to i1
  return %odd : i1
}
`

func (w *writer) line(format string, args ...any) { fmt.Fprintf(w, format+"\n", args...) }

func (w *writer) name() string {
	w.count++
	return "%v" + strconv.Itoa(w.count)
}

func (w *writer) pick(live []string) string {
	return live[max(w.random.IntN(len(live)), w.random.IntN(len(live)))]
}

func (w *writer) pair(live []string) string { return w.pick(live) + ", " + w.pick(live) }

func (w *writer) condition(live []string) string {
	name := w.name()
	w.line("%s = func.call @note(%s) : (!m) -> i1", name, w.pick(live))
	return name
}

// block writes some ops, and the terminator that passes on two buffers.
func (w *writer) block(live []string, depth int, terminator string) {
	live = slices.Clone(live)
	for range 1 + w.random.IntN(4) {
		live = append(live, w.op(live, depth)...)
	}
	w.condition(live)
	w.line("%s %s : !m, !m", terminator, w.pair(live))
}

func (w *writer) op(live []string, depth int) []string {
	r, a, b := w.name(), w.name(), w.name()
	switch kind := w.random.IntN(6 + 3*min(depth, 1)); {
	case kind == 0:
		w.line("%s = arith.select %s, %s : !m", r, w.condition(live), w.pair(live))
		return []string{r}
	case kind == 1 && len(w.callees) > 0:
		w.line("%s:2 = func.call %s(%s) : (!m, !m) -> (!m, !m)", r, w.pick(w.callees), w.pair(live))
	case kind < 6:
		w.line("%s = memref.alloc() : memref<3xi32>", a)
		w.line("linalg.fill ins(%%k : i32) outs(%s : memref<3xi32>)", a)
		w.line("%s = memref.subview %s[%%c%d] [2] [1] : memref<3xi32> to !m", r, a, kind%2)
		return []string{r}
	case kind == 6:
		w.line("%s:2 = scf.if %s -> (!m, !m) {", r, w.condition(live))
		w.block(live, depth-1, "scf.yield")
		w.line("} else {")
		w.block(live, depth-1, "scf.yield")
		w.line("}")
	case kind == 7:
		w.line("%s:2 = scf.for %s = %%c0 to %%c%d step %%c1 iter_args(%s = %s, %s = %s) -> (!m, !m) {",
			r, w.name(), w.random.IntN(4), a, w.pick(live), b, w.pick(live))
		w.block(append(live, a, b), depth-1, "scf.yield")
		w.line("}")
	default:
		w.line("%s:2 = scf.while (%s = %s, %s = %s) : (!m, !m) -> (!m, !m) {", r, a, w.pick(live), b, w.pick(live))
		w.block(append(live, a, b), depth-1, "scf.condition("+w.condition(live)+")")
		w.line("} do {\n^bb0(%s: !m, %s: !m):", a, b)
		w.block(append(live, a, b), 0, "scf.yield")
		w.line("}")
	}
	return []string{r + "#0", r + "#1"}
}

func randomProgram(seed uint64) string {
	w := &writer{random: rand.New(rand.NewPCG(seed, 0))}
	w.WriteString(prelude)
	for i, visibility := range []string{"private", "", "private"} {
		w.line("func.func %s @f%d(%%a: !m, %%b: !m) -> (!m, !m) {\n%%k = arith.constant %[2]d : i32", visibility, i)
		for n := range 4 {
			w.line("%%c%d = arith.constant %[1]d : index", n)
		}
		w.block([]string{"%a", "%b"}, 2, "return")
		w.line("}")
		w.callees = append(w.callees, fmt.Sprint("@f", i))
	}
	w.WriteString(`
		func.func @main() -> i32 {
		  %global = memref.get_global @shared : memref<2xi32>
		  %m = memref.cast %global : memref<2xi32> to !m
		  %r:2 = call @f2(%m, %m) : (!m, !m) -> (!m, !m)
		  %s:2 = call @f1(%r#1, %m) : (!m, !m) -> (!m, !m)
		  %0 = call @note(%s#0) : (!m) -> i1
		  %1 = call @note(%s#1) : (!m) -> i1
		  %2 = call @note(%r#0) : (!m) -> i1
		  %sum = memref.get_global @sum : memref<i32>
		  %x = memref.load %sum[] : memref<i32>
		  return %x : i32
		}`)
	return w.String()
}

func TestRandomProgramsKeepTheirResultsAndLeakNothing(t *testing.T) {
	pipelines := []string{
		"ownership-based-buffer-deallocation", "buffer-deallocation-pipeline", "convert-scf-to-cf,buffer-deallocation-pipeline",
		"buffer-hoisting,buffer-loop-hoisting,promote-buffers-to-stack,drop-equivalent-buffer-results,buffer-results-to-out-params," +
			"buffer-deallocation-pipeline,optimize-allocation-liveness",
		"ownership-based-buffer-deallocation,buffer-deallocation-simplification,lower-to-llvm",
	}
	for seed := range uint64(*programs) {
		text := randomProgram(seed)
		want, _ := run(t, tooltest.Parse(t, text), "main")
		for _, pipeline := range pipelines {
			got, leaks := run(t, after(t, text, pipeline), "main")
			require.Equal(t, want, got, "seed %d, %s", seed, pipeline)
			require.Zero(t, leaks, "seed %d, %s", seed, pipeline)
		}
	}
}
