package tape

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

var (
	firstSeed = flag.Uint64("first-seed", 0, "the seed of the first random program")
	seedCount = flag.Uint64("seeds", 4, "the number of random programs, each with ten functions")
)

const prelude = `#include "check.h"
static volatile int five = 5;
static double table[8];
NOINLINE static double pair(const double *p, int i) { return p[i % 5] * p[(i + 2) % 5]; }
NOINLINE static void mix(double *p, double by, int m) {
  for (int j = 1; j < m; j++) p[j] = sin(p[j] + by * p[j - 1]);
}
NOINLINE static double scratch(double by, const double *p, int m) {
  double *t = malloc(m * sizeof *t), product = 1;
  for (int j = 0; j < m; j++) t[j] = cos(by * p[j]);
  for (int j = 0; j < m; j++) product *= t[j];
  free(t);
  return product;
}
`

// A loopWriter writes a smooth function in C whose loops have temporary memory, state, and several ways out.
type loopWriter struct {
	*rand.Rand
	strings.Builder
	// These name what is in scope. Each array has at least five values.
	scalars, integers, readable, writable []string
	names                                 int
}

func (w *loopWriter) oneOf(choices ...string) string { return choices[w.IntN(len(choices))] }

func (w *loopWriter) line(format string, args ...any) { fmt.Fprintf(w, format+"\n", args...) }

func (w *loopWriter) name(prefix string) string {
	w.names++
	return fmt.Sprint(prefix, w.names)
}

func (w *loopWriter) integer() string {
	return fmt.Sprintf("(%s + %d)", w.oneOf(w.integers...), w.IntN(5))
}

func (w *loopWriter) element(arrays []string) string {
	return w.oneOf(arrays...) + "[" + w.integer() + " % m]"
}

func (w *loopWriter) value(depth int) string {
	if depth == 0 {
		return w.oneOf(w.oneOf(w.scalars...), w.element(w.readable), w.element(w.readable[len(w.readable)-1:]))
	}
	switch x, y, array := w.value(depth-1), w.value(w.IntN(depth)), w.oneOf(w.readable...); w.IntN(12) {
	case 0:
		return fmt.Sprintf("pair(%s, %s)", array, w.integer())
	case 1:
		return fmt.Sprintf("scratch(%s, %s, m)", x, array)
	case 2:
		return fmt.Sprintf("(%s %% 3 ? %s : %s)", w.integer(), x, y)
	case 3, 4, 5:
		return fmt.Sprintf("%s(%s + %s)", w.oneOf("sin", "cos", "tanh"), x, y)
	default:
		return fmt.Sprintf("(%s * %s)", x, y)
	}
}

// block writes some statements with their own scope. If it is the body of a loop, it may end by leaving that.
func (w *loopWriter) block(depth int, exits bool) {
	scalars, readable, writable, release := w.scalars, w.readable, w.writable, ""
	if depth > 0 && w.IntN(3) > 0 {
		release = w.temporary()
	}
	for range 1 + w.IntN(3) {
		w.statement(depth)
	}
	w.line("%s", release)
	w.scalars, w.readable, w.writable = scalars, readable, writable
	if exits && w.IntN(4) == 0 {
		w.line("if (%s %% 7 == 6) %s;", w.integer(), w.oneOf("break", "continue", "goto out", "if (n < 0) abort()"))
		w.statement(0)
	}
}

// temporary declares and fills an array, and returns what frees it.
func (w *loopWriter) temporary() (release string) {
	t := w.name("t")
	declaration := w.oneOf("double %s[8];", "double %s[m];", "double *%s = malloc(m * sizeof(double));", "double *%s = calloc(m, 8);")
	w.line(declaration, t)
	w.integers = append(w.integers, "j")
	w.line("for (int j = 0; j < m; j++) %s[j] = %s;", t, w.value(1))
	w.integers = w.integers[:len(w.integers)-1]
	w.readable, w.writable = append(w.readable, t), append(w.writable, t)
	if strings.Contains(declaration, "alloc") {
		return "free(" + t + ");"
	}
	return ""
}

func (w *loopWriter) statement(depth int) {
	switch scalar, choice := w.oneOf(w.scalars...), w.IntN(8+4*min(depth, 1)); choice {
	case 0:
		w.line("%s = sin(%s);", scalar, w.value(2))
	case 1:
		w.line("%s *= 1 - 0.1 * %s;", scalar, w.value(1))
	case 2, 3:
		w.line("sum += %s;", w.value(2))
	case 4:
		w.line("%s = sin(%s);", w.element(w.writable[len(w.writable)-1:]), w.value(1))
	case 5:
		w.line(w.oneOf("%s[1] *= cos(%s);", "mix(%s, 0.5 * %s, m);"), w.oneOf(w.writable...), w.value(0))
	case 6:
		w.line("k = (3 * k + %s) %% 11;", w.integer())
	case 7:
		local := w.name("s")
		w.line("double %s = %s;", local, w.value(1))
		if depth > 0 {
			w.scalars = append(w.scalars, local)
		}
	case 8:
		w.line("if (%s %% 3) {", w.integer())
		w.block(depth-1, false)
		w.line("}")
	default:
		w.loop(depth-1, w.oneOf("m", "m", w.integer()+" % 4"), "")
	}
}

// loop writes a loop whose body starts with some text. Only the outermost may be left early, as that skips no call of free.
func (w *loopWriter) loop(depth int, count, start string) {
	i := w.name("i")
	header := w.oneOf("for (int %[1]s = 0, end = %[2]s; %[1]s < end; %[1]s++) {", "for (long %[1]s = %[2]s; %[1]s > 0; %[1]s -= 2) {")
	w.line(header+start, i, count)
	w.integers = append(w.integers, i)
	w.block(depth, count == "n")
	w.integers = w.integers[:len(w.integers)-1]
	w.line("}")
}

func (w *loopWriter) function(name string) {
	w.scalars, w.integers, w.readable = []string{"a", "b"}, []string{"k"}, []string{"x", "(x + 6)"}
	w.line("FUNCTION(%s) {\nint m = five, k = 0;\ndouble a = x[5], b = x[11], sum = 0, own[8], *heap = malloc(64);", name)
	w.line("memcpy(own, x, 64), memcpy(heap, x + 2, 64), memcpy(table, x + 4, 64);")
	state := w.oneOf("own", "heap", "table", "x")
	w.readable, w.writable = append(w.readable, state), []string{state}
	for range 1 + w.IntN(2) {
		w.loop(1+w.IntN(2), "n", w.oneOf("", "", "", " __enzyme_checkpoint(0);", " __enzyme_checkpoint(2);"))
	}
	w.line("out:;\ndouble result = %s;", w.oneOf("sum + a + b", "sum + a * b", "sin(0.1 * sum) * a", "sum + b + "+state+"[1] * "+state+"[2]"))
	w.line("free(heap);\nreturn result;\n}")
}

func TestRandomLoops(t *testing.T) {
	t.Parallel()
	levels := []string{scalarO2, "-O1", "-O3 -fno-math-errno", "-O0"}
	for seed := *firstSeed; seed < *firstSeed+*seedCount; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			w, checks := &loopWriter{Rand: rand.New(rand.NewPCG(seed, 0))}, ""
			for i := range 10 {
				w.function(fmt.Sprint("f", i))
				checks += fmt.Sprintf("CHECK(f%d, 12, ANY);\n", i)
			}
			source := prelude + w.String() + "int main(void) {\n" + checks + "puts(\"done\");\n}\n"
			findsNothingWrong(t, source, levels[seed%uint64(len(levels))])
			if t.Failed() {
				t.Log(source)
			}
		})
	}
}
