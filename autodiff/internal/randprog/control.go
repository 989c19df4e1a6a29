package randprog

import (
	"fmt"
	"slices"
	"strings"
)

// What control flow carries: two floats, an index and two buffers.
const carriedTypes = "f64, f64, index, " + buffer + ", " + buffer

// carry picks values to pass on. The buffers are those of outer, which outlive the passing.
func (w *writer) carry(s *scope, outer []string) []string {
	return []string{s.floats[len(s.floats)-1], w.pick(s.floats), w.pick(s.indices), w.pick(outer), w.pick(outer)}
}

// receive names carried values, and adds them to a scope.
func (w *writer) receive(s *scope) []string {
	names := []string{w.name(), w.name(), w.name(), w.name(), w.name()}
	s.floats, s.indices, s.buffers = append(s.floats, names[1], names[0]), append(s.indices, names[2]), append(s.buffers, names[3:]...)
	return names
}

func list(names []string) string { return strings.Join(names, ", ") }

func pairs(left []string, between string, right []string) string {
	both := slices.Clone(left)
	for i := range both {
		both[i] += between + right[i]
	}
	return list(both)
}

func typed(names []string) string { return pairs(names, ": ", strings.Split(carriedTypes, ", ")) }

// body writes statements, and returns what they carry on.
func (w *writer) body(s *scope) (carried string) {
	outer := slices.Clone(s.buffers)
	w.block(s, func() { carried = list(w.carry(s, outer)) })
	return carried
}

func (w *writer) forLoop(s *scope) {
	inner, counter, inits := s.inner(), w.name(), w.carry(s, s.buffers)
	end := w.define("arith.addi %s, %%c%d : index", w.position(s), w.IntN(3))
	inner.indices = append(inner.indices, counter)
	w.line("%s = scf.for %s = %%c%d to %s step %%c%d iter_args(%s) -> (%s) {",
		list(w.receive(s)), counter, w.IntN(3)/2, end, 1+w.IntN(3)/2, pairs(w.receive(inner), " = ", inits), carriedTypes)
	w.line("scf.yield %s : %s\n}", w.body(inner), carriedTypes)
}

// whileLoop may run out of fuel, or end on the data.
func (w *writer) whileLoop(s *scope) {
	before, after, fuel, inits := s.inner(), s.inner(), w.name(), w.carry(s, s.buffers)
	w.line("%s, %s = scf.while (%s = %%c3, %s) : (index, %s) -> (index, %[5]s) {",
		w.name(), list(w.receive(s)), fuel, pairs(w.receive(before), " = ", inits), carriedTypes)
	carried := w.body(before)
	more := w.define("arith.cmpi ne, %s, %%c0 : index", fuel)
	if w.IntN(2) == 0 {
		more = w.define("arith.andi %s, %s : i1", more, w.condition(before))
	}
	left := w.name()
	after.indices = append(after.indices, left)
	w.line("scf.condition(%s) %s, %s : index, %s\n} do {\n^bb0(%s: index, %s):", more, fuel, carried,
		carriedTypes, left, typed(w.receive(after)))
	w.line("scf.yield %s, %s : index, %s\n}", w.define("arith.subi %s, %%c1 : index", left), w.body(after), carriedTypes)
}

func (w *writer) choice(s *scope) {
	outer, heads := s.inner(), []string{"{", "else {"}
	if w.IntN(3) == 0 {
		heads = []string{"case 0 {", "case 2 {", "default {"}
		w.line("%[2]s = scf.index_switch %[1]s -> %[3]s", w.position(s), list(w.receive(s)), carriedTypes)
	} else {
		w.line("%[2]s = scf.if %[1]s -> (%[3]s)", w.condition(s), list(w.receive(s)), carriedTypes)
	}
	for _, head := range heads {
		w.line("%s", head)
		arm := outer.inner()
		arm.depth = outer.depth
		w.line("scf.yield %s : %s\n}", w.body(arm), carriedTypes)
	}
}

func (w *writer) callWith(s *scope, callee, depth string) {
	s.floats = append(s.floats, w.define("func.call @%s(%s, %s, %s, %s, %s) : (f64, f64, %s, %[7]s, index) -> f64",
		callee, w.pick(s.floats), w.pick(s.floats), w.pick(s.buffers), w.pick(s.buffers), depth, buffer))
}

func (w *writer) call(s *scope) {
	if len(w.callees) > 0 {
		w.callWith(s, w.pick(w.callees), w.position(s))
	}
}

func (w *writer) recurse(s *scope, self string) {
	inner, result := s.inner(), w.name()
	w.line("%s = scf.if %s -> f64 {", result, w.define("arith.cmpi ne, %%n, %%c0 : index"))
	w.callWith(inner, self, w.define("arith.subi %%n, %%c1 : index"))
	w.blend(inner)
	w.line("scf.yield %s : f64\n} else {\nscf.yield %s : f64\n}", inner.floats[len(inner.floats)-1], w.pick(s.floats))
	s.floats = append(s.floats, result)
}

// tangle writes blocks that branch to each other at random until their fuel runs out. Their loops are often irreducible.
func (w *writer) tangle(s *scope) {
	blocks, outer := 2+w.IntN(3), slices.Clone(s.buffers)
	branch := func(s *scope, fuel string) {
		edge := func() string {
			return fmt.Sprintf("^b%d(%s, %s : index, %s)", w.IntN(blocks), fuel, list(w.carry(s, outer)), carriedTypes)
		}
		if w.IntN(4) == 0 {
			flag := w.define("arith.index_cast %s : index to i32", w.position(s))
			w.line("cf.switch %s : i32, [default: %s, 0: %s, 1: %s]", flag, edge(), edge(), edge())
		} else {
			w.line("cf.cond_br %s, %s, %s", w.condition(s), edge(), edge())
		}
	}
	branch(s, w.define("arith.constant 5 : index"))
	for i := range blocks {
		inner, fuel := s.inner(), w.name()
		inner.indices = append(inner.indices, fuel)
		w.line("^b%d(%s: index, %s):", i, fuel, typed(w.receive(inner)))
		carried := w.body(inner)
		w.line("cf.cond_br %s, ^exit(%s : %s), ^more%d\n^more%[4]d:", w.define("arith.cmpi eq, %s, %%c0 : index", fuel), carried, carriedTypes, i)
		branch(inner, w.define("arith.subi %s, %%c1 : index", fuel))
	}
	w.line("^exit(%s):", typed(w.receive(s)))
}
