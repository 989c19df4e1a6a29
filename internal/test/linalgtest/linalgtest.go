// Package linalgtest writes random programs of structured ops, for the tests of what transforms them.
package linalgtest

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// A Program has a function @main, which returns the results of one op that has the attribute root.
// Other ops give its operands.
type Program struct {
	Text string
	// Loops is the number of the root's loops.
	Loops int
}

// New returns a program on elements of type i32 or f32, whose loops each have one of the given sizes. Some of those are dynamic.
// Integers wrap, so only the order of a reduction that is no plain sum or the like changes them. Any new order changes floats.
func New(random *rand.Rand, elem string, sizes []int) Program {
	w := &writer{Rand: random, elem: elem, dynamic: random.IntN(3)}
	kind := []func() (string, []operand){w.generic, w.generic, w.generic, w.named}[w.IntN(4)]
	w.sizes = sizes
	op, inits := kind()
	var results, types []string
	for i, init := range inits {
		results, types = append(results, fmt.Sprintf("%%r%d", i)), append(types, init.typ)
	}
	values, list := strings.Join(results, ", "), strings.Join(types, ", ")
	return Program{Loops: len(w.loops), Text: fmt.Sprintf(`func.func @hide(%%n: index) -> index {
  return %%n : index
}
func.func @main() -> (%s) {
%s  %s = %s
  return %s : %s
}
`, list, &w.text, values, op, values, list)}
}

type writer struct {
	*rand.Rand
	elem string
	// dynamic is how many of two sizes are dynamic.
	dynamic      int
	sizes, loops []int
	text         strings.Builder
	names        int
}

// A subscript has the factor of each loop, and then a constant.
type subscript []int

type operand struct {
	name, typ  string
	subscripts []subscript
}

func pick[T any](w *writer, choices ...T) T { return choices[w.IntN(len(choices))] }

func (w *writer) op(format string, args ...any) string {
	w.names++
	fmt.Fprintf(&w.text, "  %%v%d = %s\n", w.names, fmt.Sprintf(format, args...))
	return fmt.Sprintf("%%v%d", w.names)
}

func (w *writer) newLoops(n int) {
	for range n {
		w.loops = append(w.loops, pick(w, w.sizes...))
	}
}

func (w *writer) bare(loops ...int) (subscripts []subscript) {
	for _, loop := range loops {
		s := make(subscript, len(w.loops)+1)
		s[loop] = 1
		subscripts = append(subscripts, s)
	}
	return subscripts
}

func (s subscript) String() string {
	var terms []string
	for loop, factor := range s[:len(s)-1] {
		if factor > 0 {
			terms = append(terms, fmt.Sprintf("d%d * %d", loop, factor))
		}
	}
	return strings.Join(append(terms, fmt.Sprint(s[len(s)-1])), " + ")
}

// size returns the least size of a dimension with a subscript.
func (w *writer) size(s subscript) int {
	size := 1 + s[len(s)-1]
	for loop, n := range w.loops {
		size += s[loop] * (n - 1)
	}
	return max(size, 0)
}

func names(prefix string, n int) (all []string) {
	for i := range n {
		all = append(all, fmt.Sprint(prefix, i))
	}
	return all
}

// tensor writes an operand whose elements differ, or for an init perhaps a fill.
func (w *writer) tensor(subscripts []subscript, isInit bool) operand {
	var shape string
	var sizes []string
	for _, s := range subscripts {
		if n := w.size(s); w.IntN(2) >= w.dynamic && !slices.Contains(w.loops, 0) {
			shape += fmt.Sprint(n, "x")
		} else {
			shape, sizes = shape+"?x", append(sizes, w.op("func.call @hide(%s) : (index) -> index", w.op("arith.constant %d : index", n)))
		}
	}
	typ := "tensor<" + shape + w.elem + ">"
	empty := w.op("tensor.empty(%s) : %s", strings.Join(sizes, ", "), typ)
	if isInit && w.IntN(2) == 0 {
		value := w.op("arith.constant %s : %s", map[string]string{"i32": "3", "f32": "0.3"}[w.elem], w.elem)
		return operand{w.op("linalg.fill ins(%s : %s) outs(%s : %s) -> %[4]s", value, w.elem, empty, typ), typ, subscripts}
	}
	body := fmt.Sprintf("    %%h0 = arith.constant %d : index\n    %%odd = arith.constant 37 : index\n", w.IntN(99))
	for dim := range subscripts {
		body += fmt.Sprintf("    %%i%d = linalg.index %[1]d : index\n    %%s%[1]d = arith.addi %%h%[1]d, %%i%[1]d : index\n", dim)
		body += fmt.Sprintf("    %%h%d = arith.muli %%s%d, %%odd : index\n", dim+1, dim)
	}
	body += fmt.Sprintf("    %%range = arith.constant 101 : index\n    %%small = arith.remui %%h%d, %%range : index\n", len(subscripts))
	body += "    %positive = arith.addi %small, %odd : index\n" + w.fromIndex("%x", "%positive")
	text := "linalg.map outs(%s : %s) (%%old: %s) {\n%s    linalg.yield %%x : %[3]s\n  }"
	return operand{w.op(text, empty, typ, w.elem, body), typ, subscripts}
}

func (w *writer) fromIndex(name, index string) string {
	if w.elem == "i32" {
		return fmt.Sprintf("    %s = arith.index_cast %s : index to i32\n", name, index)
	}
	return fmt.Sprintf("    %s_i = arith.index_cast %s : index to i32\n    %[1]s_f = arith.sitofp %[1]s_i : i32 to f32\n"+
		"    %[1]s = math.sqrt %[1]s_f : f32\n", name, index)
}

func listed(operands []operand) string {
	var values, types []string
	for _, o := range operands {
		values, types = append(values, o.name), append(types, o.typ)
	}
	return strings.Join(values, ", ") + " : " + strings.Join(types, ", ")
}

func (w *writer) named() (string, []operand) {
	var name string
	var maps [][]subscript
	switch w.IntN(3) {
	case 0:
		w.newLoops(3)
		name, maps = "matmul {root}", [][]subscript{w.bare(0, 2), w.bare(2, 1), w.bare(0, 1)}
	case 1:
		w.newLoops(2)
		name, maps = "matvec {root}", [][]subscript{w.bare(0, 1), w.bare(1), w.bare(0)}
	default:
		w.newLoops(5)
		w.loops[0], w.loops[3], w.loops[4] = 1+w.IntN(2), min(w.loops[3], 3), min(w.loops[4], 3)
		name = "conv_1d_nwc_wcf {root, strides = dense<2> : tensor<1xi64>, dilations = dense<3> : tensor<1xi64>}"
		maps = [][]subscript{{w.bare(0)[0], {0, 2, 0, 3, 0, 0}, w.bare(4)[0]}, w.bare(3, 4, 2), w.bare(0, 1, 2)}
	}
	inputs, init := []operand{w.tensor(maps[0], false), w.tensor(maps[1], false)}, []operand{w.tensor(maps[2], true)}
	return fmt.Sprintf("linalg.%s ins(%s) outs(%s) -> %s", name, listed(inputs), listed(init), init[0].typ), init
}

// some returns a part of the loops, in any order.
func (w *writer) some() []int { return w.Perm(len(w.loops))[:w.IntN(len(w.loops)+1)] }

func (w *writer) generic() (string, []operand) {
	w.newLoops(1 + w.IntN(3))
	n, kept := len(w.loops), w.some()
	other := w.bare(w.some()...)
	if w.IntN(3) == 0 {
		window := make(subscript, n+1)
		window[w.IntN(n)], window[w.IntN(n)], window[n] = 1, 1+w.IntN(2), 1
		other = append(other[:min(len(other), 1)], window)
	}
	operands := []operand{w.tensor(w.bare(w.Perm(n)...), false), w.tensor(other, false)}
	for range pick(w, 1, 1, 2) {
		w.Shuffle(len(kept), func(i, j int) { kept[i], kept[j] = kept[j], kept[i] })
		operands = append(operands, w.tensor(w.bare(kept...), true))
	}
	var maps, kinds, types []string
	for _, o := range operands {
		subscripts := make([]string, len(o.subscripts))
		for i, s := range o.subscripts {
			subscripts[i] = s.String()
		}
		maps = append(maps, fmt.Sprintf("affine_map<(%s) -> (%s)>", strings.Join(names("d", n), ", "), strings.Join(subscripts, ", ")))
		types = append(types, o.typ)
	}
	for loop := range n {
		kinds = append(kinds, map[bool]string{true: `"parallel"`, false: `"reduction"`}[slices.Contains(kept, loop)])
	}
	return fmt.Sprintf("linalg.generic {indexing_maps = [%s], iterator_types = [%s]} ins(%s) outs(%s) attrs = {root} {\n%s  } -> (%s)",
		strings.Join(maps, ", "), strings.Join(kinds, ", "), listed(operands[:2]), listed(operands[2:]), w.body(len(operands)-2),
		strings.Join(types[2:], ", ")), operands[2:]
}

func (w *writer) body(inits int) string {
	ops := map[string][]string{
		"i32": {"muli", "subi", "divsi", "addi", "addi", "maxsi", "minui", "xori", "muli"},
		"f32": {"mulf", "subf", "divf", "addf", "addf", "maximumf", "minnumf"},
	}[w.elem]
	terms, combiners := ops[:3], ops[3:]
	body := "  ^bb0(" + strings.Join(names("%a", 2+inits), ": "+w.elem+", ") + ": " + w.elem + "):\n"
	binary := func(name, op, x, y string) {
		body += fmt.Sprintf("    %s = arith.%s %s, %s : %s\n", name, op, x, y, w.elem)
	}
	term := "%term"
	binary(term, pick(w, terms...), "%a0", "%a1")
	if w.IntN(3) == 0 {
		body += fmt.Sprintf("    %%i = linalg.index %d : index\n", w.IntN(len(w.loops))) + w.fromIndex("%place", "%i")
		term = "%placed"
		binary(term, terms[1], "%term", "%place")
	}
	for i := range inits {
		// The order matters to a subtraction from the new element.
		binary(fmt.Sprint("%next", i), pick(w, append([]string{terms[1]}, combiners...)...), term, fmt.Sprint("%a", 2+i))
	}
	return body + fmt.Sprintf("    linalg.yield %s : %s\n", strings.Join(names("%next", inits), ", "),
		strings.Join(slices.Repeat([]string{w.elem}, inits), ", "))
}
