package irtest

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// StructuredFunctions returns n functions @f of three i32 and an i1, the same in every run, made of nested
// loops and choices. Each ends, has no undefined behaviour, and passes values to a function @note of an i32.
func StructuredFunctions(n int) []string {
	functions := make([]string, n)
	for i := range functions {
		g := &structured{rand: rand.New(rand.NewPCG(uint64(i), 1))}
		g.printf("func.func private @note(i32)\nfunc.func @f(%%a: i32, %%b: i32, %%c: i32, %%p: i1) -> (i32, i32) {")
		g.printf("%%true = arith.constant true\n%%false = arith.constant false")
		for k := range 4 {
			g.printf("%%k%d = arith.constant %[1]d : i32\n%%n%[1]d = arith.constant %[1]d : index", k)
		}
		visible := g.ops(scope{ints: []string{"%k1", "%a", "%b", "%c"}, bools: []string{"%true", "%false", "%p", "%p"}}, 3)
		g.printf("return %s : i32, i32\n}", g.pickInts(visible, 2))
		functions[i] = g.text.String()
	}
	return functions
}

// WithoutSwitches leaves out the functions that have an scf.index_switch, of whose flag MLIR lowers only 32 bits.
func WithoutSwitches(functions []string) []string {
	return slices.DeleteFunc(functions, func(f string) bool { return strings.Contains(f, "scf.index_switch") })
}

type structured struct {
	rand  *rand.Rand
	text  strings.Builder
	names int
}

// A scope lists the values that are visible.
type scope struct{ ints, bools []string }

func (s scope) with(ints ...string) scope {
	return scope{slices.Concat(s.ints, ints), slices.Clip(s.bools)}
}

func (g *structured) printf(format string, args ...any) { fmt.Fprintf(&g.text, format+"\n", args...) }

func (g *structured) fresh(n int) (names []string) {
	for range n {
		g.names++
		names = append(names, fmt.Sprintf("%%v%d", g.names))
	}
	return names
}

// pick prefers the latest values.
func (g *structured) pick(choices ...string) string {
	return choices[max(g.rand.IntN(len(choices)), g.rand.IntN(len(choices)))]
}

func (g *structured) pickInts(s scope, n int) string {
	picked := make([]string, n)
	for i := range picked {
		picked[i] = g.pick(s.ints...)
	}
	return strings.Join(picked, ", ")
}

func i32s(n int) string { return strings.Join(slices.Repeat([]string{"i32"}, n), ", ") }

func (g *structured) ops(s scope, depth int) scope {
	for range g.rand.IntN(2 + depth) {
		s = s.with()
		name := g.fresh(1)[0]
		switch kind := g.rand.IntN(6 + 8*min(depth, 1)); kind {
		case 0, 1:
			g.printf("%s = arith.%s %s : i32", name, g.pick("xori", "muli", "addi"), g.pickInts(s, 2))
			s.ints = append(s.ints, name)
		case 2:
			g.printf("%s = arith.cmpi %s, %s : i32", name, g.pick("ne", "slt"), g.pickInts(s, 2))
			s.bools = append(s.bools, name)
		case 3:
			g.printf("%s = arith.xori %s, %%true : i1", name, g.pick(s.bools...))
			s.bools = append(s.bools, name)
		case 4, 5:
			g.printf("func.call @note(%s) : (i32) -> ()", g.pick(s.ints...))
		default:
			results := g.fresh(g.rand.IntN(3))
			if len(results) > 0 {
				g.text.WriteString(strings.Join(results, ", ") + " = ")
			}
			[]func(scope, int, int){g.choice, g.choice, g.choice, g.forLoop, g.whileLoop, g.indexSwitch, g.parallel, g.execute}[kind-6](s,
				len(results), depth-1)
			s.ints = append(s.ints, results...)
		}
	}
	return s
}

func (g *structured) body(s scope, results, depth int) {
	s = g.ops(s, depth)
	if results > 0 {
		g.printf("scf.yield %s : %s\n}", g.pickInts(s, results), i32s(results))
	} else {
		g.printf("scf.yield\n}")
	}
}

func (g *structured) choice(s scope, results, depth int) {
	g.printf("scf.if %s -> (%s) {", g.pick(s.bools...), i32s(results))
	g.body(s, results, depth)
	if results > 0 || g.rand.IntN(2) == 0 {
		g.printf("else {")
		g.body(s, results, depth*g.rand.IntN(2))
	}
}

func (g *structured) assign(s scope, args []string) string {
	pairs := make([]string, len(args))
	for i, arg := range args {
		pairs[i] = arg + " = " + g.pick(s.ints...)
	}
	return strings.Join(pairs, ", ")
}

func (g *structured) forLoop(s scope, results, depth int) {
	args := g.fresh(1 + results)
	g.printf("scf.for %s = %s to %%k%d step %s", args[0], g.pick("%k1", "%k0"), g.rand.IntN(4), g.pick("%k2", "%k1"))
	if results > 0 {
		g.printf("iter_args(%s) -> (%s)", g.assign(s, args[1:]), i32s(results))
	}
	g.printf(": i32 {")
	g.body(s.with(args...), results, depth)
}

// whileLoop counts in the first value that it carries, and passes that on first if it has results.
func (g *structured) whileLoop(s scope, results, depth int) {
	before, after, own := g.fresh(2), g.fresh(results), g.fresh(3)
	g.printf("scf.while (%s = %%k0, %s) : (i32, i32) -> (%s) {", before[0], g.assign(s, before[1:]), i32s(results))
	if results == 0 {
		g.ops(s.with(before...), depth)
		g.printf("scf.condition(%%false)\n} do {\nscf.yield %s : i32, i32\n}", g.pickInts(s, 2))
		return
	}
	g.printf("%s = arith.cmpi slt, %s, %%k3 : i32", own[0], before[0])
	inside := g.ops(s.with(before...), depth)
	if g.rand.IntN(2) == 0 {
		g.printf("%s = scf.if %s -> i32 {", own[2], own[0])
		g.body(inside, 1, depth)
		g.printf("else {\nscf.yield %s : i32\n}", g.pick(inside.ints...))
		inside = inside.with(own[2], own[2])
	}
	passed := strings.TrimSuffix(before[0]+", "+g.pickInts(inside, results-1), ", ")
	g.printf("scf.condition(%s) %s : %s\n} do {\n^bb0(%s: i32):", own[0], passed, i32s(results), strings.Join(after, ": i32, "))
	g.printf("%s = arith.addi %s, %%k1 : i32", own[1], after[0])
	g.printf("scf.yield %s, %s : i32, i32\n}", own[1], g.pick(g.ops(s.with(after...), depth).ints...))
}

func (g *structured) indexSwitch(s scope, results, depth int) {
	g.printf("scf.index_switch %%n%d", g.rand.IntN(3))
	if results > 0 {
		g.printf("-> %s", i32s(results))
	}
	for _, label := range []string{"case 0", "case 2", "default"} {
		g.printf("%s {", label)
		g.body(s, results, depth)
	}
}

func (g *structured) parallel(s scope, results, depth int) {
	own := g.fresh(3)
	g.printf("scf.parallel (%s, %s) = (%%n0, %%n0) to (%%n%d, %%n%d) step (%%n1, %%n2)", own[0], own[1], 1+g.rand.IntN(2), g.rand.IntN(4))
	if results > 0 {
		g.printf("init (%s) -> (%s)", g.pickInts(s, results), i32s(results))
	}
	g.printf("{\n%s = arith.index_cast %s : index to i32", own[2], g.pick(own[:2]...))
	s = g.ops(s.with(own[2]), depth)
	if results > 0 {
		x := g.fresh(3)
		sum := fmt.Sprintf("{\n^bb0(%s: i32, %s: i32):\n%s = arith.addi %[1]s, %[2]s : i32\nscf.reduce.return %[3]s : i32\n}", x[0], x[1], x[2])
		g.printf("scf.reduce(%s : %s) %s", g.pickInts(s, results), i32s(results), strings.Join(slices.Repeat([]string{sum}, results), ", "))
	}
	g.printf("}")
}

func (g *structured) execute(s scope, results, depth int) {
	g.printf("scf.execute_region -> (%s) {", i32s(results))
	g.body(s, results, depth)
}
