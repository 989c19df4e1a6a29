package small

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// An operand is an argument, a constant, or a result of an earlier step.
type operand struct {
	typ      string
	constant string // the op that gives it
	step     int    // counted from 1; 0 for an argument or constant
	index    int    // of the result, or among the two arguments of its type
}

// A step is one op of a function.
type step struct {
	form     *form
	operands []operand
}

// A function returns a result of its last step.
type function []step

// unused returns the steps whose results no later one takes.
func (fn function) unused() (steps []int) {
	for n := 1; n <= len(fn); n++ {
		if !slices.ContainsFunc(fn[n:], func(s step) bool { return s.uses(n) }) {
			steps = append(steps, n)
		}
	}
	return steps
}

func (s step) uses(n int) bool {
	return slices.ContainsFunc(s.operands, func(o operand) bool { return o.step == n })
}

// text returns the function, with the given results of its last step, and the types of its arguments.
func (fn function) text(results []int) (text string, args []string) {
	var body strings.Builder
	var params []string
	names := map[operand]string{}
	name := func(o operand) string {
		if o.step > 0 {
			return fmt.Sprintf("%%s%d#%d", o.step, o.index)
		}
		if names[o] == "" {
			names[o] = fmt.Sprintf("%%v%d", len(names))
			if o.constant != "" {
				fmt.Fprintf(&body, "  %s = %s\n", names[o], o.constant)
			} else {
				params, args = append(params, names[o]+": "+o.typ), append(args, o.typ)
			}
		}
		return names[o]
	}
	for i, s := range fn {
		line := s.form.text
		for k, o := range s.operands {
			line = strings.Replace(line, fmt.Sprint("$", k), name(o), 1)
		}
		fmt.Fprintf(&body, "  %%s%d:%d = %s\n", i+1, len(s.form.results), line)
	}
	var values, types []string
	for _, i := range results {
		values, types = append(values, name(operand{step: len(fn), index: i})), append(types, fn[len(fn)-1].form.results[i])
	}
	return fmt.Sprintf("func.func @f(%s) -> (%s) {\n%s  return %s : %[2]s\n}",
		strings.Join(params, ", "), strings.Join(types, ", "), &body, strings.Join(values, ", ")), args
}

// choices returns what an operand of a type may be, in a step that follows fn.
func (f *family) choices(fn function, t string) []operand {
	all := []operand{{typ: t}, {typ: t, index: 1}}
	for _, constant := range f.constants[t] {
		all = append(all, operand{typ: t, constant: constant})
	}
	for n, s := range fn {
		for i, result := range s.form.results {
			if result == t {
				all = append(all, operand{typ: t, step: n + 1, index: i})
			}
		}
	}
	return all
}

// steps returns every step that can follow fn and uses the required ones.
func (f *family) steps(fn function, required []int) (all []step) {
	choices := map[string][]operand{}
	for t := range f.inputs {
		choices[t] = f.choices(fn, t)
	}
	var fill func(s step)
	fill = func(s step) {
		left := len(s.form.operands) - len(s.operands)
		missing := 0
		for _, n := range required {
			if !s.uses(n) {
				missing++
			}
		}
		switch {
		case missing > left:
		case left == 0:
			all = append(all, step{s.form, slices.Clone(s.operands)})
		default:
			for _, o := range choices[s.form.operands[len(s.operands)]] {
				if !isRenaming(fn, s, o) {
					fill(step{s.form, append(s.operands, o)})
				}
			}
		}
	}
	for i := range f.forms {
		fill(step{&f.forms[i], make([]operand, 0, 3)})
	}
	return all
}

// isRenaming reports whether o is the second argument of a type whose first is still unused.
func isRenaming(fn function, s step, o operand) bool {
	first := operand{typ: o.typ}
	takesFirst := func(s step) bool { return slices.Contains(s.operands, first) }
	return o.step == 0 && o.index == 1 && !takesFirst(s) && !slices.ContainsFunc(fn, takesFirst)
}

// some returns n of the steps, or all if random is nil.
func some(random *rand.Rand, steps []step, n int) []step {
	if random == nil || len(steps) <= n {
		return steps
	}
	for i := range n {
		k := i + random.IntN(len(steps)-i)
		steps[i], steps[k] = steps[k], steps[i]
	}
	return steps[:n]
}

// enumerate visits the functions of up to size ops. It extends only those that visit finds canonical, because
// the others turn into such ones before an op that uses them is looked at.
func (f *family) enumerate(random *rand.Rand, size int, visit func(function) (canonical bool)) {
	var singles []step
	for _, s := range f.steps(nil, nil) {
		if visit(function{s}) {
			singles = append(singles, s)
		}
	}
	if size == 1 {
		return
	}
	for _, first := range singles {
		var pairs []function
		for _, second := range some(random, f.steps(function{first}, []int{1}), f.second) {
			if pair := (function{first, second}); visit(pair) {
				pairs = append(pairs, pair)
			}
		}
		if size == 2 {
			continue
		}
		for _, second := range some(random, slices.Clone(singles), 1) {
			pairs = append(pairs, function{first, second}, function{first, withOtherArguments(second)})
		}
		for _, pair := range pairs[max(0, len(pairs)-pairLimit(random)):] {
			for _, third := range some(random, f.steps(pair, pair.unused()), f.third) {
				visit(function{pair[0], pair[1], third})
			}
		}
	}
}

// pairLimit is how many pairs with the same first op are extended. Listing their extensions takes most of the time.
func pairLimit(random *rand.Rand) int {
	if random == nil {
		return 1 << 30
	}
	return 3
}

func withOtherArguments(s step) step {
	s.operands = slices.Clone(s.operands)
	for i, o := range s.operands {
		if o.constant == "" {
			s.operands[i].index = 1 - o.index
		}
	}
	return s
}
