// Package randprog writes random programs to differentiate, in MLIR and in C.
//
// Every float stays within [-1, 1], every index is in bounds, all memory is written before it is read, and every run ends.
package randprog

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// bufferSize is the number of elements in each buffer.
const bufferSize = 3

const (
	buffer = "memref<3xf64>"
	table  = "memref<3xindex>"
)

// A scope has the values that a statement may use.
type scope struct {
	floats, indices, buffers []string
	depth                    int
}

func (s *scope) inner() *scope {
	return &scope{slices.Clone(s.floats), slices.Clone(s.indices), slices.Clone(s.buffers), s.depth + 1}
}

type writer struct {
	*rand.Rand
	text   strings.Builder
	names  int
	budget int
	// callees are the functions that the current one may call.
	callees []string
	// structured adds the statements of [Structured].
	structured bool
}

// Program returns the program of a seed, with the commonest ops of func, arith, math, scf, cf and memref. Its entry point is
//
//	func.func @f(%x: f64, %y: f64, %a: memref<3xf64>, %b: memref<3xf64>, %n: index) -> f64
func Program(seed uint64) string { return (&writer{Rand: rand.New(rand.NewPCG(seed, 0))}).module() }

// Structured is [Program] with every op of scf, cf, affine, memref and tensor that has a derivative.
func Structured(seed uint64) string {
	return (&writer{Rand: rand.New(rand.NewPCG(seed, 1)), structured: true}).module()
}

func (w *writer) module() string {
	w.line(`memref.global "private" @state : %s = dense<[0.5, -0.25, 0.75]>`, buffer)
	w.line(`memref.global "private" constant @fixed : %s = dense<[0.3, 0.6, -0.9]>`, buffer)
	w.line(`memref.global "private" @order : %s = dense<[2, 0, 1]>`, table)
	for i := range w.IntN(3) {
		w.function(fmt.Sprint("g", i), 6)
	}
	w.function("f", 16)
	return w.text.String()
}

func (w *writer) line(format string, args ...any) { fmt.Fprintf(&w.text, format+"\n", args...) }

func (w *writer) name() string {
	w.names++
	return fmt.Sprintf("%%v%d", w.names)
}

func (w *writer) define(format string, args ...any) string {
	name := w.name()
	w.line("%s = %s", name, fmt.Sprintf(format, args...))
	return name
}

// pick favours the latest values, so that chains grow long.
func (w *writer) pick(values []string) string {
	if w.IntN(2) == 0 {
		values = values[max(len(values)-3, 0):]
	}
	return values[w.IntN(len(values))]
}

func (w *writer) function(name string, budget int) {
	w.budget = budget
	w.line("func.func @%s(%%x: f64, %%y: f64, %%a: %s, %%b: %[2]s, %%n: index) -> f64 {", name, buffer)
	for i := range bufferSize + 1 {
		w.line("%%c%d = arith.constant %[1]d : index", i)
	}
	w.line("%%k = arith.constant 0.625 : f64\n%%two = arith.constant 2.0 : f64")
	s := &scope{floats: []string{"%k", "%x", "%y"}, indices: []string{"%c0", "%c1", "%c2", "%n"}, buffers: []string{"%a", "%b"}}
	if w.IntN(4) == 0 {
		s.buffers = append(s.buffers, w.define("memref.get_global @state : %s", buffer))
	}
	w.block(s, func() {
		if w.IntN(4) == 0 {
			w.recurse(s, name)
		}
		if w.IntN(3) == 0 {
			w.tangle(s)
		}
		w.block(s, func() { w.blend(s) })
	})
	w.line("return %s : f64\n}", s.floats[len(s.floats)-1])
	w.callees = append(w.callees, name)
}

// block writes some statements and then the rest, perhaps within the life of a temporary buffer.
func (w *writer) block(s *scope, rest func()) {
	outer, owned := slices.Clone(s.buffers), ""
	if w.IntN(4) == 0 {
		owned = w.temporary(s)
	}
	for range 1 + w.IntN(4) {
		w.statement(s)
	}
	rest()
	if owned != "" {
		w.line("memref.dealloc %s : %s", owned, buffer)
	}
	s.buffers = outer
}

// temporary adds a buffer to the scope, and returns it if it must be freed.
func (w *writer) temporary(s *scope) (owned string) {
	kind := w.pick([]string{"alloc", "alloca"})
	m := w.define("memref.%s() : %s", kind, buffer)
	if w.IntN(2) == 0 {
		w.line("memref.copy %s, %s : %s to %[3]s", w.pick(s.buffers), m, buffer)
	} else {
		for i := range bufferSize {
			w.line("memref.store %s, %s[%%c%d] : %s", w.pick(s.floats), m, i, buffer)
		}
	}
	s.buffers = append(s.buffers, m)
	if kind == "alloc" {
		return m
	}
	return ""
}

func (w *writer) statement(s *scope) {
	choices := []func(*scope){w.scalar, w.blend, w.load, w.load, w.store, w.store, w.update, w.counter, w.alias, w.lookup}
	w.budget--
	if w.budget > 0 && s.depth < 3 {
		choices = append(choices, w.forLoop, w.forLoop, w.whileLoop, w.choice, w.choice, w.call, w.call)
	}
	if w.structured && w.IntN(2) == 0 {
		choices = []func(*scope){w.view, w.atomic, w.resize, w.tensors, w.tensors, w.affineAccess}
		if w.budget > 0 && s.depth < 3 {
			choices = append(choices, w.parallel, w.forall, w.region, w.manyCases, w.stackScope, w.affineFor, w.affineIf, w.affineParallel)
		}
	}
	choices[w.IntN(len(choices))](s)
}

func (w *writer) blend(s *scope) {
	sum := w.define("arith.%s %s, %s : f64", w.pick([]string{"addf", "subf"}), s.floats[len(s.floats)-1], w.pick(s.floats))
	s.floats = append(s.floats, w.define("math.%s %s : f64", w.pick([]string{"sin", "cos", "tanh"}), sum))
}

func (w *writer) scalar(s *scope) {
	x, y := w.pick(s.floats), w.pick(s.floats)
	switch w.IntN(4) {
	case 0:
		x = w.define("arith.divf %s, %s : f64", x, w.define("arith.addf %s, %%two : f64", y))
	case 1:
		x = w.define("arith.select %s, %s, %s : f64", w.condition(s), x, y)
	default:
		x = w.define("arith.mulf %s, %s : f64", x, y)
	}
	s.floats = append(s.floats, x)
}

func (w *writer) condition(s *scope) string {
	if w.IntN(2) == 0 {
		return w.define("arith.cmpi ult, %s, %s : index", w.pick(s.indices), w.pick(s.indices))
	}
	// The threshold is odd enough not to be met exactly.
	return w.define("arith.cmpf olt, %s, %s : f64", w.pick(s.floats), w.define("arith.constant %.3f17 : f64", w.Float64()-0.3))
}

func (w *writer) position(s *scope) string {
	return w.define("arith.remui %s, %%c3 : index", w.pick(s.indices))
}

func (w *writer) counter(s *scope) {
	s.indices = append(s.indices, w.define("arith.addi %s, %s : index", w.pick(s.indices), w.pick(s.indices)))
}

func (w *writer) load(s *scope) {
	m := w.pick(s.buffers)
	if w.IntN(8) == 0 {
		m = w.define("memref.get_global @fixed : %s", buffer)
	}
	s.floats = append(s.floats, w.define("memref.load %s[%s] : %s", m, w.position(s), buffer))
}

func (w *writer) store(s *scope) {
	w.line("memref.store %s, %s[%s] : %s", w.pick(s.floats), w.pick(s.buffers), w.position(s), buffer)
}

// update overwrites an element with something that depends on it.
func (w *writer) update(s *scope) {
	m, i := w.pick(s.buffers), w.position(s)
	s.floats = append(s.floats, w.define("memref.load %s[%s] : %s", m, i, buffer))
	w.blend(s)
	w.line("memref.store %s, %s[%s] : %s", s.floats[len(s.floats)-1], m, i, buffer)
}

func (w *writer) alias(s *scope) {
	s.buffers = append(s.buffers, w.define("arith.select %s, %s, %s : %s", w.condition(s), w.pick(s.buffers), w.pick(s.buffers), buffer))
}

// lookup takes an index from memory, and overwrites it there.
func (w *writer) lookup(s *scope) {
	m, i := w.define("memref.get_global @order : %s", table), w.position(s)
	old := w.define("memref.load %s[%s] : %s", m, i, table)
	w.line("memref.store %s, %s[%s] : %s", w.pick(s.indices), m, i, table)
	s.indices = append(s.indices, old)
	w.load(s)
}
