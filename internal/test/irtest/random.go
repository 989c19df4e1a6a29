package irtest

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A Grammar says what random functions are made of. Each line is an op, after the type
// of its results and "=":
//
//	i1 = arith.cmpi «eq|slt», $i8, $i8 : i8
//
// One of the choices in «» is taken, and $T stands for a value of type T. An op with
// several results lists their types with " & " between them.
type Grammar string

// For returns the lines once for each of the types, with that in place of "@".
func (g Grammar) For(types ...string) (all Grammar) {
	for _, t := range types {
		all += Grammar(strings.ReplaceAll(string(g), "@", t)) + "\n"
	}
	return all
}

var (
	choice  = regexp.MustCompile(`«[^«»]*»`)
	operand = regexp.MustCompile(`\$\w+(<[^ ]*>)?`)
)

type rule struct {
	results []string
	text    string
}

// Functions returns n functions, the same in every run, whose ops nest at most so deep.
func (g Grammar) Functions(n, depth int) []string {
	var rules []rule
	for line := range strings.Lines(string(g)) {
		if results, text, ok := strings.Cut(strings.TrimSpace(line), " = "); ok {
			rules = append(rules, rule{strings.Split(results, " & "), text})
		}
	}
	functions := make([]string, n)
	for i := range functions {
		f := &function{rules: rules, random: rand.New(rand.NewPCG(uint64(i), 1)), values: map[string][]string{}}
		root := rules[i%len(rules)]
		results := f.emit(root, depth)
		kept := 1 + f.random.IntN(len(results))
		types := strings.Join(root.results[:kept], ", ")
		functions[i] = fmt.Sprintf("func.func @f(%s) -> (%s) {\n%s  return %s : %s\n}",
			strings.Join(f.args, ", "), types, &f.body, strings.Join(results[:kept], ", "), types)
	}
	return functions
}

type function struct {
	rules  []rule
	random *rand.Rand
	values map[string][]string
	args   []string
	body   strings.Builder
	count  int
}

func (f *function) newValue(t string) string {
	f.count++
	name := "%v" + strconv.Itoa(f.count)
	f.values[t] = append(f.values[t], name)
	return name
}

func (f *function) emit(r rule, depth int) (results []string) {
	text := choice.ReplaceAllStringFunc(r.text, func(list string) string {
		return pick(f.random, strings.Split(strings.Trim(list, "«»"), "|"))
	})
	text = operand.ReplaceAllStringFunc(text, func(name string) string { return f.value(name[1:], depth-1) })
	for _, t := range r.results {
		results = append(results, f.newValue(t))
	}
	fmt.Fprintf(&f.body, "  %s = %s\n", strings.Join(results, ", "), text)
	return results
}

// value reuses values and picks constants often, since those are what folds look for.
func (f *function) value(t string, depth int) string {
	roll := f.random.IntN(10)
	if known := f.values[t]; roll < 2 && len(known) > 0 {
		return pick(f.random, known)
	}
	leaf := roll < 6 || depth <= 0
	suited := slices.DeleteFunc(slices.Clone(f.rules), func(r rule) bool {
		return r.results[0] != t || strings.Contains(r.text, "$") == leaf
	})
	if len(suited) > 0 && (!leaf || roll >= 2 && roll < 6) {
		return f.emit(pick(f.random, suited), depth)[0]
	}
	name := f.newValue(t)
	f.args = append(f.args, name+": "+t)
	return name
}

func pick[T any](random *rand.Rand, list []T) T { return list[random.IntN(len(list))] }
