package loops

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
)

// A generator writes a program whose @main takes two small numbers and returns checksums of all its memory.
type generator struct {
	*rand.Rand
	text  strings.Builder
	names int
	// wild is one over the chance of each thing that defeats a pass.
	wild int
	// usual is the range that most loops have, so that they can be fused.
	usual string
	refs  []string
}

const (
	plain   = "memref<24x24xi64>"
	strided = "memref<24x24xi64, strided<[?, ?], offset: ?>>"
)

// prelude calls @work with arguments that are the same memory, or that overlap.
const prelude = `
memref.global "private" @g : memref<24x24xi64> = dense<3>
func.func @note(%x: i64) {
  %g = memref.get_global @g : memref<24x24xi64>
  %old = affine.load %g[8, 8] : memref<24x24xi64>
  %twice = arith.addi %old, %old : i64
  %new = arith.subi %x, %twice : i64
  affine.store %new, %g[8, 8] : memref<24x24xi64>
  return
}
func.func @fill(%m: memref<24x24xi64>, %seed: index) {
  affine.parallel (%i, %j) = (0, 0) to (24, 24) {
    %k = affine.apply affine_map<(i, j)[s] -> (i * 101 + j * 7 + s)>(%i, %j)[%seed]
    %x = arith.index_cast %k : index to i64
    affine.store %x, %m[%i, %j] : memref<24x24xi64>
  }
  return
}
func.func @sum(%m: memref<24x24xi64>) -> i64 {
  %sum = affine.parallel (%i, %j) = (0, 0) to (24, 24) reduce ("addi") -> i64 {
    %k = affine.apply affine_map<(i, j) -> (i * 20002 + j * 14 + 1)>(%i, %j)
    %weight = arith.index_cast %k : index to i64
    %x = affine.load %m[%i, %j] : memref<24x24xi64>
    %y = arith.muli %x, %weight : i64
    affine.yield %y : i64
  }
  return %sum : i64
}
func.func @main(%n: index, %m: index) -> (i64, i64, i64, i64) {
  %p = memref.alloca() : memref<24x24xi64>
  func.call @fill(%p, %n) : (memref<24x24xi64>, index) -> ()
  %r:2 = func.call @work(%p, %p, %n, %m) : (memref<24x24xi64>, memref<24x24xi64>, index, index) -> (i64, i64)
  %g = memref.get_global @g : memref<24x24xi64>
  %s = func.call @sum(%p) : (memref<24x24xi64>) -> i64
  %t = func.call @sum(%g) : (memref<24x24xi64>) -> i64
  return %r#0, %r#1, %s, %t : i64, i64, i64, i64
}
func.func @work(%p: memref<24x24xi64>, %q: memref<24x24xi64>, %n: index, %m: index) -> (i64, i64) {
  %one = arith.constant 1 : i64
  %five = arith.constant 5 : i64
  %g = memref.get_global @g : memref<24x24xi64>
  %a = memref.alloca() : memref<24x24xi64>
  %b = memref.alloca() : memref<24x24xi64>
  func.call @fill(%a, %m) : (memref<24x24xi64>, index) -> ()
  func.call @fill(%b, %n) : (memref<24x24xi64>, index) -> ()
  %less = arith.cmpi slt, %n, %m : index
  %either = arith.select %less, %a, %b : memref<24x24xi64>
  %turned = memref.transpose %a (i, j) -> (j, i) : memref<24x24xi64> to memref<24x24xi64, strided<[1, 24]>>
  %vturned = memref.cast %turned : memref<24x24xi64, strided<[1, 24]>> to ` + strided + `
  %rows = memref.reinterpret_cast %b to offset: [0], sizes: [24, 24], strides: [0, 1] : memref<24x24xi64> to memref<24x24xi64, strided<[0, 1]>>
  %vrows = memref.cast %rows : memref<24x24xi64, strided<[0, 1]>> to ` + strided + `
`

func program(seed uint64) string {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 1))}
	g.wild, g.refs = []int{3, 8, 40}[seed%3], []string{"%a", "%b"}
	g.usual = g.bounds(nil)
	g.text.WriteString(prelude)
	for range 2 + g.IntN(3) {
		g.loop(nil, []string{"%one", "%five"}, 1+g.IntN(3))
		if g.rarely() {
			g.statement(nil, []string{"%one", "%five"})
		}
	}
	g.line("%%sa = func.call @sum(%%a) : (%s) -> i64\n%%sb = func.call @sum(%%b) : (%[1]s) -> i64\nreturn %%sa, %%sb : i64, i64\n}", plain)
	return g.text.String()
}

func (g *generator) rarely() bool                  { return g.IntN(g.wild) == 0 }
func (g *generator) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

func (g *generator) line(format string, args ...any) { fmt.Fprintf(&g.text, format+"\n", args...) }

func (g *generator) name() string {
	g.names++
	return "%x" + strconv.Itoa(g.names)
}

func (g *generator) define(format string, args ...any) string {
	name := g.name()
	g.line("%s = %s", name, fmt.Sprintf(format, args...))
	return name
}

// bounds keeps a counter from -2 to 6.
func (g *generator) bounds(counters []string) string {
	lower := []string{"0", "0", "0", "1", "-2", "%m", "max affine_map<()[s] -> (s, 1)>()[%m]"}
	upper := []string{"4", "5", "6", "2", "1", "%n", "%n", "min affine_map<()[s] -> (s + 1, 5)>()[%n]"}
	if len(counters) > 0 {
		outer := g.pick(counters...)
		lower = append(lower, "affine_map<(i) -> (i)>("+outer+")")
		upper = append(upper, "affine_map<(i) -> (i)>("+outer+")", "min affine_map<(i) -> (i + 3, 6)>("+outer+")")
	}
	return g.pick(lower...) + " to " + g.pick(upper...) + g.pick("", "", "", " step 2", " step 3")
}

func (g *generator) loop(counters, values []string, depth int) {
	counter, bounds := g.name(), g.usual
	if g.IntN(4) == 0 {
		bounds = g.bounds(counters)
	}
	inner := append(counters[:len(counters):len(counters)], counter)
	if g.IntN(7) > 0 {
		g.line("affine.for %s = %s {", counter, bounds)
		g.body(inner, values, depth)
		g.line("}")
		return
	}
	carried := g.name()
	result := g.define("affine.for %s = %s iter_args(%s = %s) -> i64 {", counter, bounds, carried, g.pick(values...))
	if g.rarely() {
		g.body(inner, []string{carried}, depth)
	}
	term := g.define("affine.load %s", g.place(inner))
	g.line("affine.yield %s : i64\n}", g.define("arith.%s %s, %s : i64", g.pick("addi", "muli", "ori", "subi"), term, carried))
	g.line("affine.store %s, %s", result, g.place(counters))
}

func (g *generator) body(counters, values []string, depth int) {
	if depth > 1 && g.IntN(4) > 0 {
		g.loop(counters, values, depth-1)
		return
	}
	for range 1 + g.IntN(2) {
		g.statement(counters, values)
		if depth > 1 {
			g.loop(counters, values, depth-1)
		}
	}
}

func (g *generator) statement(counters, values []string) {
	target := g.place(counters)
	x := g.define("affine.load %s", g.pick(target, g.place(counters)))
	y := g.define("arith.muli %s, %s : i64", x, g.pick(values...))
	if g.IntN(2) == 0 {
		y = g.define("arith.subi %s, %s : i64", y, g.define("affine.load %s", g.place(counters)))
	}
	if !g.rarely() {
		g.line("affine.store %s, %s", g.define("arith.addi %s, %s : i64", y, g.pick(values...)), target)
		if g.IntN(4) == 0 {
			g.line("affine.store %s, %s", g.pick("%five", g.define("affine.load %s", target)), g.pick(target, g.place(counters)))
		}
		return
	}
	switch g.IntN(6) {
	case 0:
		g.line("func.call @note(%s) : (i64) -> ()", y)
	case 1:
		index := g.define("arith.index_cast %s : i64 to index", g.define("arith.andi %s, %%five : i64", y))
		index = g.define("affine.apply affine_map<()[s] -> (s + 8)>()[%s]", index)
		g.line("memref.store %s, %s[%s, %[3]s] : %s", y, g.pick(g.refs...), index, plain)
	case 2:
		g.line("affine.if affine_set<(i) : (i - 2 >= 0)>(%s) {\naffine.store %s, %s\n}", g.pick(append(counters, "%n")...), y, target)
	case 3:
		local := g.define("memref.%s() : memref<i64>", g.pick("alloc", "alloca"))
		g.line("affine.store %s, %s[] : memref<i64>", y, local)
		g.line("affine.store %s, %s", g.define("affine.load %s[] : memref<i64>", local), target)
	case 4:
		g.line("memref.copy %%a, %%b : %s to %[1]s", plain)
	default:
		// This is undefined just where the loops up to %n do not run.
		quotient := g.define("arith.divsi %%five, %s : i64", g.define("arith.index_cast %%n : index to i64"))
		g.line("affine.store %s, %s", quotient, target)
	}
}

func (g *generator) place(counters []string) string {
	ref, typ := g.pick(g.refs...), plain
	if g.rarely() {
		ref = g.pick("%p", "%q", "%g", "%either", "%vturned", "%vrows")
	}
	if strings.HasPrefix(ref, "%v") {
		typ = strided
	}
	return fmt.Sprintf("%s[%s, %s] : %s", ref, g.subscript(counters, 0), g.subscript(counters, 1), typ)
}

// subscript stays from 0 to 23.
func (g *generator) subscript(counters []string, axis int) string {
	if len(counters) == 0 || g.IntN(8) == 0 {
		return g.pick("8", "9", "symbol(%n) + 8")
	}
	if g.IntN(4) > 0 {
		return counters[min(axis, len(counters)-1)] + " + 8"
	}
	form := g.pick("I + 8", "I + 8", "I + 7", "I + 9", "12 - I", "I * 2 + 8", "I * 2 + 7", "I floordiv 2 + 8",
		"I ceildiv 3 + 8", "I mod 3 + 8", "I + J + 8", "I - J + 8", "I + symbol(%m) + 8")
	return strings.NewReplacer("I", g.pick(counters...), "J", g.pick(counters...)).Replace(form)
}
