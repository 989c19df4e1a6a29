package randprog

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// A cScope has the names that a statement in C may use.
type cScope struct {
	// Each array has n doubles, and each index is below n.
	floats, indices, arrays []string
	depth                   int
}

func (s *cScope) inner() *cScope {
	return &cScope{slices.Clone(s.floats), slices.Clone(s.indices), slices.Clone(s.arrays), s.depth + 1}
}

type cWriter struct {
	writer
	prefix string
}

// CPrelude is what the functions of [C] need before them. N is the greatest value of their n.
const CPrelude = `#include <math.h>
#include <stdlib.h>
#include <string.h>
typedef struct { double x, y; } point;
typedef struct { int tag; double value; double *next; } record;
typedef double pair __attribute__((vector_size(16), aligned(8)));
`

// C returns the program of a seed in C, with loops of the kinds that compilers vectorize. Its entry point, which may overwrite x, is
//
//	double name(double *x, int n)
//
// All its other names start with that name, so that many programs fit in one file. It is meant for n above 4.
func C(seed uint64, name string) string {
	w := &cWriter{writer{Rand: rand.New(rand.NewPCG(seed, 2))}, name}
	w.line("static double %s_state[N];\nstatic const double %[1]s_fixed[3] = {0.3, 0.6, -0.9};", name)
	for i := range w.IntN(3) {
		helper := fmt.Sprintf("%s_helper%d", name, i)
		w.line("%s static double %s(double *a, double *b, double u, int n) {", w.pick([]string{"", "__attribute__((noinline))"}), helper)
		w.functionBody(&cScope{floats: []string{"u"}, arrays: []string{"a", "b"}}, 4)
		w.callees = append(w.callees, helper)
	}
	w.line("double %s(double *x, int n) {\ndouble u = x[1], y[N];\nfor (int i = 0; i < n; i++) y[i] = x[i] * x[n - 1 - i];", name)
	s := &cScope{floats: []string{"u"}, arrays: []string{"x", "y"}}
	if w.IntN(4) == 0 {
		w.line("memcpy(%s_state, x, n * sizeof *x);", name)
		s.arrays = append(s.arrays, name+"_state")
	}
	w.functionBody(s, 10)
	return w.text.String()
}

func (w *cWriter) functionBody(s *cScope, budget int) {
	w.budget, s.indices = budget, []string{"0", "2", "(n - 1)", "(n / 2)"}
	for range 2 + w.IntN(budget/2) {
		w.statement(s)
	}
	w.line("double sum = 0;\nfor (int i = 0; i < n; i++) sum += (%s[i] + 0.5 * %s[i]) * (1 + i %% 3);", s.arrays[0], s.arrays[1])
	w.line("return sin(sum / n + %s);\n}", w.expression(s, 1))
}

func (w *cWriter) variable() string { return strings.TrimPrefix(w.name(), "%") }

// declare adds a variable to the scope.
func (w *cWriter) declare(s *cScope, value string) string {
	name := w.variable()
	w.line("double %s = %s;", name, value)
	s.floats = append(s.floats, name)
	return name
}

func (w *cWriter) element(s *cScope) string {
	return fmt.Sprintf("%s[%s]", w.pick(s.arrays), w.pick(s.indices))
}

// formulas keep two floats within [-1, 1].
var formulas = []string{
	"(%s * %s)", "(%s * %s)", "((%s + %s) * 0.5)", "((%s - %s) * 0.5)", "(%s / (2 + %s))", "(-%s * %s)", "sin(%s + %s)",
	"fmax(%s, 0.91 * %s)", "fmin(%s, 0.83 * %s)", "(fabs(%s - 0.0137) * %s * 0.9)", "(sqrt(2 + %s * %s) * 0.5)", "(exp(%s * %s) / 3)",
	"(fma(%s, %s, 0.25) * 0.7)", "copysign(%s, 0.0213 + %s)",
}

func (w *cWriter) expression(s *cScope, depth int) string {
	switch n := w.IntN(12); {
	case depth > 0 && n == 0:
		return fmt.Sprintf("(%s ? %s : %s)", w.test(s), w.expression(s, depth-1), w.expression(s, depth-1))
	case depth > 0:
		return fmt.Sprintf(formulas[w.IntN(len(formulas))], w.expression(s, w.IntN(depth)), w.expression(s, depth-1))
	case n == 0:
		return fmt.Sprintf("%s_fixed[%s %% 3]", w.prefix, w.pick(s.indices))
	case n < 4:
		return w.pick(s.floats)
	}
	return w.element(s)
}

func (w *cWriter) test(s *cScope) string {
	if w.IntN(3) == 0 {
		return fmt.Sprintf("%s %% %d", w.pick(s.indices), 2+w.IntN(2))
	}
	return fmt.Sprintf("%s < %.3f17", w.expression(s, 0), w.Float64()-0.4)
}

func (w *cWriter) statement(s *cScope) {
	choices := []func(*cScope){w.assign, w.assign, w.records, w.vectors, w.move}
	w.budget--
	if w.budget > 0 && s.depth < 2 {
		choices = append(choices, w.mapLoop, w.mapLoop, w.reduceLoop, w.reduceLoop, w.pairLoop, w.pointerLoop,
			w.anyLoop, w.branch, w.invoke, w.scratch)
	}
	choices[w.IntN(len(choices))](s)
}

func (w *cWriter) statements(s *cScope) {
	for range 1 + w.IntN(3) {
		w.statement(s)
	}
}

func (w *cWriter) assign(s *cScope) {
	value := w.expression(s, 2)
	switch w.IntN(3) {
	case 0:
		w.declare(s, value)
	case 1:
		w.line("%s = %s;", w.pick(s.floats), value)
	default:
		w.line("%s = %s;", w.element(s), value)
	}
}

// records takes floats through structs, which are copied whole.
func (w *cWriter) records(s *cScope) {
	name := w.variable()
	if w.IntN(2) == 0 {
		w.line("point %s[2] = {{%s, %s}, {%s, 0.5}};\n%[1]s[%[5]s %% 2] = %[1]s[%[6]s %% 2];",
			name, w.expression(s, 1), w.expression(s, 1), w.expression(s, 0), w.pick(s.indices), w.pick(s.indices))
		w.declare(s, fmt.Sprintf("%s[0].x * %[1]s[1].y", name))
		return
	}
	w.line("record %s[2] = {{1, %s, %s}};\n%[1]s[1] = %[1]s[0];\n%[1]s[%[4]s %% 2].value = %[5]s;",
		name, w.expression(s, 1), w.pick(s.arrays), w.pick(s.indices), w.expression(s, 1))
	w.declare(s, fmt.Sprintf("%s[1].value * %[1]s[%s %% 2].next[%[1]s[1].tag]", name, w.pick(s.indices)))
}

func (w *cWriter) vectors(s *cScope) {
	name := w.variable()
	w.line("pair %s = (pair){%s, %s} * (pair){%s, %s};", name, w.element(s), w.element(s), w.expression(s, 1), w.pick(s.floats))
	w.line("%s = __builtin_shufflevector(%[1]s, -%[1]s, %d, %d);", name, w.IntN(4), w.IntN(4))
	w.line("memcpy(%s + %d, &%s, sizeof %[3]s);", w.pick(s.arrays), w.IntN(3), name)
}

func (w *cWriter) move(s *cScope) {
	if w.IntN(4) == 0 {
		w.line("memset(%s + 1, 0, (n / 4) * sizeof(double));", w.pick(s.arrays))
	} else {
		w.line("memmove(%s + %d, %s + %d, (n - 2) * sizeof(double));", w.pick(s.arrays), w.IntN(3), w.pick(s.arrays), w.IntN(3))
	}
}

// counted opens a loop over most of an array, and returns a scope whose indices suit a vectorizer.
func (w *cWriter) counted(s *cScope) (inner *cScope, i string) {
	inner, i = s.inner(), w.variable()
	if w.IntN(4) == 0 {
		w.line("#pragma clang loop vectorize(enable) vectorize_width(%d) interleave_count(1)", 2<<w.IntN(2))
	}
	counter := w.pick([]string{"int", "long", "unsigned"})
	if w.IntN(5) == 0 {
		w.line("for (%s %s = n - 2; %[2]s >= 1; %[2]s--) {", counter, i)
	} else {
		w.line("for (%s %s = 1; %[2]s < n - 1; %[2]s++) {", counter, i)
	}
	inner.indices = []string{"0", i, i, i, i, "(" + i + w.pick([]string{" + 1", " - 1", " * 5 % n", " / 2"}) + ")", "(n - 1 - " + i + ")"}
	return inner, i
}

func (w *cWriter) mapLoop(s *cScope) {
	inner, i := w.counted(s)
	if w.IntN(3) == 0 {
		w.line("if (%s)", w.test(inner))
	}
	w.line("%s[%s] = %s;\n}", w.pick(s.arrays), i, w.expression(inner, 2))
}

func (w *cWriter) reduceLoop(s *cScope) {
	total := w.variable()
	w.line("double %s = %s;", total, w.expression(s, 0))
	inner, _ := w.counted(s)
	step := w.pick([]string{
		"%s += %s;", "%s += %s;", "%s *= 1 + %s / 4;", "%s = fmax(%[1]s, %s);", "%s = %[1]s / 2 + %s;",
		"{ double t = %[2]s; if (t < %[1]s) %[1]s = t; }",
	})
	w.line(step+"\n}", total, w.expression(inner, 2))
	w.declare(s, "sin("+total+" / 4)")
}

// pairLoop works on an array as on complex numbers.
func (w *cWriter) pairLoop(s *cScope) {
	i, from, to := w.variable(), w.pick(s.arrays), w.pick(s.arrays)
	w.line("for (int %s = 0; %[1]s < n / 2; %[1]s++) {\ndouble re = %s[2 * %[1]s], im = %[2]s[2 * %[1]s + 1];", i, from)
	w.line("%s[2 * %s] = (re * re - im * %s) / 2;\n%[1]s[2 * %[2]s + 1] = re * im;\n}", to, i, w.pick(s.floats))
}

func (w *cWriter) pointerLoop(s *cScope) {
	p, array := w.variable(), w.pick(s.arrays)
	w.line("for (double *%s = %s + 1; %[1]s != %[2]s + n; %[1]s++) *%[1]s = (%[1]s[-%[3]d] * %[4]s + *%[1]s) / 2;",
		p, array, w.IntN(2), w.pick(s.floats))
}

// anyLoop may end early, and holds any statements.
func (w *cWriter) anyLoop(s *cScope) {
	inner, i := s.inner(), w.variable()
	inner.indices = append(inner.indices, i, i)
	w.line("for (int %s = 0; %[1]s < %s; %[1]s += %[3]d) {", i, w.pick([]string{"3", "n / 3"}), 1+w.IntN(2))
	w.statements(inner)
	if w.IntN(2) == 0 {
		w.line("if (%s) %s;", w.test(inner), w.pick([]string{"break", "continue"}))
		w.assign(inner)
	}
	w.line("}")
}

func (w *cWriter) branch(s *cScope) {
	if w.IntN(2) == 0 {
		w.line("if (%s) {", w.test(s))
		w.statements(s.inner())
		w.line("} else {")
		w.statements(s.inner())
		w.line("}")
		return
	}
	w.line("switch ((%s + n) %% 4) {", w.pick(s.indices))
	for _, label := range []string{"case 0", "case 1", "case 3", "default"} {
		w.line("%s: {", label)
		w.statement(s.inner())
		w.line("} %s", w.pick([]string{"", "break;", "break;"}))
	}
	w.line("}")
}

func (w *cWriter) invoke(s *cScope) {
	if len(w.callees) == 0 {
		w.assign(s)
		return
	}
	callee := w.pick(w.callees)
	if w.IntN(4) == 0 {
		callee = fmt.Sprintf("(%s ? %s : %s)", w.test(s), callee, w.pick(w.callees))
	}
	w.declare(s, fmt.Sprintf("%s(%s, %s, %s, n)", callee, w.pick(s.arrays), w.pick(s.arrays), w.expression(s, 1)))
}

// scratch holds some statements within the life of another array, or of another name for one.
func (w *cWriter) scratch(s *cScope) {
	inner, name, end := s.inner(), w.variable(), "}"
	inner.depth--
	switch w.IntN(4) {
	case 0:
		w.line("{\ndouble *%s = %s ? %s : %s;", name, w.test(s), w.pick(s.arrays), w.pick(s.arrays))
	case 1:
		w.line("{\ndouble %s[%s];\nmemcpy(%[1]s, %[3]s, n * sizeof(double));", name, w.pick([]string{"n", "N"}), w.pick(s.arrays))
	default:
		w.line("{\ndouble *%s = calloc(n, sizeof(double));\nfor (int i = 1; i < n; i++) %[1]s[i] = %s[i - 1] * %s;",
			name, w.pick(s.arrays), w.pick(s.floats))
		end = "free(" + name + ");\n}"
	}
	inner.arrays = append(inner.arrays, name, name)
	w.statements(inner)
	w.line("%s = %s;\n%s", w.element(s), w.expression(inner, 1), end)
}
