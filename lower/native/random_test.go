package native_test

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/internal/test/tooltest"
	"github.com/gomlir/gomlir/lower/native"
	"github.com/gomlir/gomlir/mlir"
)

var (
	thorough  = flag.Bool("thorough", false, "run the test files of all dialects")
	programs  = flag.Int("programs", 16, "the number of random programs")
	firstSeed = flag.Uint64("seed", 1, "the seed of the first random program")
	keep      = flag.String("keep", "", "a `file` to write the random programs to")
)

func TestRandomPrograms(t *testing.T) {
	var text strings.Builder
	var names []string
	seeds := []uint64{194} // which Go 1.26 compiles wrongly without the helper apart
	for i := range uint64(*programs) {
		seeds = append(seeds, *firstSeed+i)
	}
	for i, seed := range seeds {
		names = append(names, fmt.Sprint("f", i, "_seed", seed))
		text.WriteString(randomProgram(seed, names[i]))
	}
	if *keep != "" {
		require.NoError(t, os.WriteFile(*keep, []byte(text.String()), 0o600))
	}
	module := tooltest.Parse(t, text.String())
	program, err := native.Build(t.Context(), module, names...)
	require.NoError(t, err)
	random, ran := rand.New(rand.NewPCG(*firstSeed, 0)), 0
	for _, name := range names {
		for range 4 {
			if compare(t, program, module, name, edgyInt(random), edgyInt(random), edgyFloat(random), edgyFloat(random)) {
				ran++
			}
		}
	}
	assert.Equal(t, 4*len(names), ran, "no program has undefined behaviour")
	vet(t, module)
}

func pick[T any](random *rand.Rand, list ...T) T { return list[random.IntN(len(list))] }

func edgyInt(random *rand.Rand) int64 {
	return pick(random, int64(random.Uint64()), int64(random.Uint64()), random.Int64N(9)-4, 1<<random.IntN(64)-random.Int64N(2))
}

func edgyFloat(random *rand.Rand) float64 {
	special := pick(random, 0, math.Copysign(0, -1), math.Inf(1), math.Inf(-1), math.NaN(), 0.5, 2.5, 65520, 5e-324)
	return pick(random, special, random.NormFloat64(), 100*random.NormFloat64(), math.Ldexp(random.NormFloat64(), random.IntN(80)-40))
}

// A generator writes a function that has neither undefined behaviour nor results that depend on the bits of a NaN.
type generator struct {
	*rand.Rand
	text         strings.Builder
	ints, floats []string
	// values has those in scope, by type.
	values map[string][]string
	names  int
}

func randomProgram(seed uint64, name string) string {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 1)), values: map[string][]string{"i64": {"%a", "%b"}, "f64": {"%x", "%y"}}}
	g.ints = []string{"i1", "i64", pick(g.Rand, "i8", "i16", "i32"), pick(g.Rand, "i3", "i13", "i24", "i37", "i63", "i65", "i128")}
	g.floats = []string{"f64", "f32", pick(g.Rand, "f16", "bf16", "f16", "bf16", "f8E5M2", "f8E4M3FN", "f8E4M3FNUZ", "tf32")}
	for _, t := range slices.Concat(g.ints, g.floats) {
		for _, source := range [][2]string{{"%a", "%x"}, {"%b", "%y"}} {
			if t[0] == 'i' {
				g.keep(t, g.convert(source[0], "i64", t))
			} else {
				g.keep(t, g.convert(source[1], "f64", t))
			}
		}
	}
	g.statements(40, 2)
	var results, types []string
	for _, t := range slices.Concat(g.ints, g.floats) {
		results, types = append(results, g.values[t]...), append(types, slices.Repeat([]string{t}, len(g.values[t]))...)
	}
	return fmt.Sprintf("func.func @%s(%%a: i64, %%b: i64, %%x: f64, %%y: f64) -> (%s) {\n%sreturn %s : %[2]s\n}\n",
		name, strings.Join(types, ", "), &g.text, strings.Join(results, ", "))
}

func (g *generator) name() string {
	g.names++
	return fmt.Sprint("%", g.names)
}

func (g *generator) line(format string, args ...any) { fmt.Fprintf(&g.text, format+"\n", args...) }

func (g *generator) op(format string, args ...any) string {
	result := g.name()
	g.line("%s = %s", result, fmt.Sprintf(format, args...))
	return result
}

func (g *generator) keep(t, value string) { g.values[t] = append(g.values[t], value) }

func (g *generator) word(words string) string { return pick(g.Rand, strings.Fields(words)...) }

func (g *generator) anyType() string { return pick(g.Rand, slices.Concat(g.ints, g.floats)...) }

func width(t string) (bits int) {
	if float := mlir.FloatTypeNamed(t); float != nil {
		return float.Width()
	}
	_, _ = fmt.Sscanf(t, "i%d", &bits)
	return bits
}

func (g *generator) integer(t string, n int64) string {
	spare := max(64-width(t), 0)
	return g.op("arith.constant %d : %s", n<<spare>>spare, t)
}

func (g *generator) zero(t string) string {
	if t[0] == 'i' {
		return g.integer(t, 0)
	}
	return g.op("arith.constant 0.0 : %s", t)
}

func (g *generator) index(n int) string { return g.op("arith.constant %d : index", n) }

func (g *generator) value(t string) string {
	switch {
	case g.IntN(6) > 0:
		return pick(g.Rand, g.values[t][max(len(g.values[t])-6, 0):]...)
	case t[0] == 'i':
		return g.integer(t, edgyInt(g.Rand))
	}
	return g.op("arith.constant %s : %s", g.word("0.0 -0.0 1.0 2.0 -1.5 0.1 3.0"), t)
}

// below returns an index that is less than n.
func (g *generator) below(n int) string {
	return g.op("arith.remui %s, %s : index", g.op("arith.index_cast %s : i64 to index", g.value("i64")), g.index(n))
}

func (g *generator) convert(x, from, to string) string {
	var name string
	switch {
	case from == to:
		return x
	case from[0] == 'i' && to[0] == 'i':
		name = g.word("extsi extui")
		if width(from) > width(to) {
			name = "trunci"
		}
	case from[0] == 'i':
		name = g.word("sitofp uitofp")
	case to[0] == 'i':
		// Out of range it would give poison.
		limit := g.op("arith.constant %.1f : f64", math.Ldexp(1, min(width(to), 100)-1)*0.9)
		magnitude := g.op("math.absf %s : f64", g.convert(x, from, "f64"))
		x = g.op("arith.select %s, %s, %s : f64", g.op("arith.cmpf olt, %s, %s : f64", magnitude, limit), magnitude, limit)
		from, name = "f64", g.word("fptosi fptoui")
	case width(from) < width(to):
		name = "extf"
	case width(from) > width(to) && strings.HasSuffix(to, "16"):
		return g.op("arith.truncf %s %s : %s to %s", x, g.word("to_nearest_even downward upward toward_zero to_nearest_away"), from, to)
	default:
		name = "truncf"
	}
	return g.op("arith.%s %s : %s to %s", name, x, from, to)
}

func (g *generator) statements(n, depth int) {
	for range n {
		t := g.anyType()
		switch choice := g.IntN(20); {
		case choice < 2:
			from := g.anyType()
			g.keep(t, g.convert(g.value(from), from, t))
		case choice < 4:
			g.comparison(t)
		case choice < 5:
			g.keep(t, g.op("arith.select %s, %s, %s : %s", g.value("i1"), g.value(t), g.value(t), t))
		case choice < 8 && depth > 0:
			pick(g.Rand, g.forLoop, g.whileLoop, g.choice, g.graph, g.graph, g.buffer)(t, depth-1)
		case choice < 9:
			g.vector(t)
		case t[0] == 'i':
			g.keep(t, g.integerOp(t))
		default:
			g.keep(t, g.floatOp(t))
		}
	}
}

func (g *generator) comparison(t string) {
	if t[0] == 'i' {
		g.keep("i1", g.op("arith.cmpi %s, %s, %s : %s", g.word("eq ne slt sle sgt sge ult ule ugt uge"), g.value(t), g.value(t), t))
	} else if g.IntN(4) == 0 {
		g.keep("i1", g.op("math.%s %s : %s", g.word("isnan isinf isfinite isnormal"), g.value(t), t))
	} else {
		predicate := g.word("false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true")
		g.keep("i1", g.op("arith.cmpf %s, %s, %s : %s", predicate, g.value(t), g.value(t), t))
	}
}

func (g *generator) integerOp(t string) string {
	x, y := g.value(t), g.value(t)
	switch choice := g.IntN(9); {
	case choice == 0 && t != "i1":
		odd := g.op("arith.ori %s, %s : %s", y, g.integer(t, 1), t)
		divisor := g.op("arith.select %s, %s, %s : %s", g.op("arith.cmpi eq, %s, %s : %s", odd, g.integer(t, -1), t), g.integer(t, 3), odd, t)
		return g.op("arith.%s %s, %s : %s", g.word("divsi divui remsi remui ceildivsi ceildivui floordivsi"), x, divisor, t)
	case choice == 1 && t != "i1":
		amount := g.op("arith.remui %s, %s : %s", y, g.integer(t, int64(width(t))), t)
		return g.op("arith.%s %s, %s : %s", g.word("shli shrui shrsi"), x, amount, t)
	case choice == 2:
		return g.op("math.%s %s : %s", g.word("ctpop ctlz cttz absi"), x, t)
	case choice == 3:
		return g.op("llvm.intr.%s(%s, %s) : (%s, %[4]s) -> %[4]s", g.word("sadd.sat uadd.sat ssub.sat usub.sat"), x, y, t)
	case choice == 4:
		reversed := g.op("llvm.intr.bitreverse(%s) : (%s) -> %[2]s", y, t)
		return g.op("llvm.intr.%s(%s, %s, %s) : (%s, %[5]s, %[5]s) -> %[5]s", g.word("fshl fshr"), x, reversed, g.value(t), t)
	case choice == 5:
		high := g.name()
		g.line("%s, %s = arith.%s %s, %s : %s", g.name(), high, g.word("mulsi_extended mului_extended"), x, y, t)
		return high
	}
	return g.op("arith.%s %s, %s : %s", g.word("addi subi muli andi ori xori minsi maxsi minui maxui"), x, y, t)
}

func (g *generator) floatOp(t string) string {
	x, y := g.value(t), g.value(t)
	switch g.IntN(6) {
	case 0:
		return g.op("%s %s : %s", g.word("arith.negf math.absf math.floor math.ceil math.trunc math.round math.roundeven math.sqrt"), x, t)
	case 1:
		return g.op("math.fma %s, %s, %s : %s", x, y, g.value(t), t)
	case 2:
		return g.op("arith.addf %s, %s : %s", g.op("arith.mulf %s, %s : %s", x, y, t), g.value(t), t)
	}
	return g.op("arith.%s %s, %s : %s", g.word("addf subf mulf divf remf minimumf maximumf minnumf maxnumf"), x, y, t)
}

// scope writes statements that may use some more values of type t, and returns two values of that type.
func (g *generator) scope(t string, depth int, more ...string) (first, second string) {
	outer := g.values
	g.values = map[string][]string{}
	for each, values := range outer {
		g.values[each] = slices.Clone(values)
	}
	g.values[t] = append(g.values[t], more...)
	g.statements(g.IntN(6), depth)
	first, second = g.value(t), g.value(t)
	g.values = outer
	return first, second
}

func (g *generator) forLoop(t string, depth int) {
	start, end, step, p, q, result := g.below(3), g.below(7), g.index(1+g.IntN(2)), g.name(), g.name(), g.name()
	g.line("%s:2 = scf.for %s = %s to %s step %s iter_args(%s = %s, %s = %s) -> (%s, %[10]s) {",
		result, g.name(), start, end, step, p, g.value(t), q, g.value(t), t)
	next, _ := g.scope(t, depth, p, q)
	g.line("scf.yield %s, %s : %s, %[3]s\n}", next, p, t)
	g.keep(t, result+"#1")
}

func (g *generator) whileLoop(t string, depth int) {
	rounds, zero, one, p, i, result := g.below(4), g.index(0), g.index(1), g.name(), g.name(), g.name()
	g.line("%s:2 = scf.while (%s = %s, %s = %s) : (%s, index) -> (%[6]s, index) {", result, p, g.value(t), i, zero, t)
	passed, _ := g.scope(t, depth, p)
	g.line("scf.condition(%s) %s, %s : %s, index\n} do {", g.op("arith.cmpi ult, %s, %s : index", i, rounds), passed, i, t)
	p, i = g.name(), g.name()
	g.line("^bb0(%s: %s, %s: index):", p, t, i)
	next, _ := g.scope(t, depth, p)
	g.line("scf.yield %s, %s : %s, index\n}", next, g.op("arith.addi %s, %s : index", i, one), t)
	g.keep(t, result+"#0")
}

func (g *generator) choice(t string, depth int) {
	result := g.op("scf.if %s -> %s {", g.value("i1"), t)
	for _, end := range []string{"} else {", "}"} {
		x, _ := g.scope(t, depth)
		g.line("scf.yield %s : %s\n%s", x, t, end)
	}
	g.keep(t, result)
}

// graph writes blocks with any branches between them. Each takes fuel, and without any it goes to the next.
// A block may use the values of those that dominate it.
func (g *generator) graph(t string, depth int) {
	n := 2 + g.IntN(5)
	successors := make([][]int, n)
	for i := range n {
		for range pick(g.Rand, 1, 1, 2) {
			successors[i] = append(successors[i], pick(g.Rand, i+1, 1+g.IntN(n), min(i+1+g.IntN(2), n)))
		}
		successors[i] = append(successors[i], i+1)
	}
	one, x, fuel := g.index(1), g.value(t), g.index(12)
	result := g.op("scf.execute_region -> %s {", t)
	made := make([]string, n+1)
	for i := range n + 1 {
		if i > 0 {
			x, fuel = g.name(), g.name()
			g.line("^bb%d(%s: %s, %s: index):", i, x, t, fuel)
		}
		visible := []string{x}
		for k := range i {
			if !reaches(successors, i, k) {
				visible = append(visible, made[k])
			}
		}
		first, second := g.scope(t, depth, visible...)
		made[i] = first
		if i == n {
			g.line("scf.yield %s : %s\n}", g.op("arith.select %s, %s, %s : %s", g.value("i1"), first, pick(g.Rand, visible...), t), t)
			break
		}
		left := g.op("arith.subi %s, %s : index", fuel, one)
		hasFuel := g.op("arith.cmpi sgt, %s, %s : index", left, one)
		to := func(k int) string {
			return fmt.Sprintf("^bb%d(%s, %s : %s, index)", successors[i][k], pick(g.Rand, first, second), left, t)
		}
		if len(successors[i]) == 2 {
			g.line("cf.cond_br %s, %s, %s", g.op("arith.andi %s, %s : i1", hasFuel, g.value("i1")), to(0), to(1))
			continue
		}
		flag := g.op("arith.index_cast %s : index to i32", g.op("arith.select %s, %s, %s : index", hasFuel, g.below(4), g.index(9)))
		g.line("cf.switch %s : i32, [default: %s, 0: %s, 1: %s]", flag, to(2), to(0), to(1))
	}
	g.keep(t, result)
}

// reaches reports whether a path from the entry leads to a block without passing another.
func reaches(successors [][]int, to, without int) bool {
	seen := []int{0}
	for i := 0; i < len(seen); i++ {
		if from := seen[i]; from != without && from < len(successors) {
			for _, next := range successors[from] {
				if !slices.Contains(seen, next) {
					seen = append(seen, next)
				}
			}
		}
	}
	return slices.Contains(seen, to)
}

func (g *generator) buffer(t string, depth int) {
	plain, view := "memref<?x4x"+t+">", "memref<2x2x"+t+", strided<[4, 2], offset: ?>>"
	zero, one, rows, columns, i, j := g.index(0), g.index(1), g.index(3), g.index(4), g.name(), g.name()
	m := g.op("memref.alloc(%s) : %s", rows, plain)
	g.line("scf.for %s = %s to %s step %s {\nscf.for %s = %[2]s to %[6]s step %[4]s {", i, zero, rows, one, j, columns)
	position := g.op("arith.index_cast %s : index to i64", g.op("arith.subi %s, %s : index", j, g.op("arith.muli %s, %[1]s : index", i)))
	x, _ := g.scope(t, depth, g.convert(position, "i64", t))
	g.line("memref.store %s, %s[%s, %s] : %s\n}\n}", x, m, i, j, plain)
	row, from, to, blank, k := g.below(3), g.below(4), g.below(5), g.zero(t), g.name()
	g.line("scf.for %s = %s to %s step %s {\nmemref.store %s, %s[%s, %[1]s] : %[8]s\n}", k, from, to, pick(g.Rand, one, one, rows),
		blank, m, row, plain)
	part := g.op("memref.subview %s[%s, %s] [2, 2] [1, 2] : %s to %s", m, g.below(2), g.below(2), plain, view)
	g.line("memref.store %s, %s[%s, %s] : %s", g.value(t), part, g.below(2), g.below(2), view)
	g.keep(t, g.op("memref.load %s[%s, %s] : %s", m, g.below(3), g.below(4), plain))
}

func (g *generator) vector(t string) {
	vector, combine, kind := "vector<3x"+t+">", "arith.muli", g.word("add xor maxsi minui")
	if t[0] != 'i' {
		combine, kind = "arith.mulf", g.word("add mul minimumf")
	}
	v := g.op("vector.from_elements %s, %s, %s : %s", g.value(t), g.value(t), g.value(t), vector)
	w := g.op("vector.insert %s, %s[%s] : %s into %s", g.value(t), v, g.below(3), t, vector)
	w = g.op("%s %s, %s : %s", combine, w, g.op("vector.shuffle %s, %s [5, 0, 4] : %s, %[3]s", v, w, vector), vector)
	g.keep(t, g.op("vector.extract %s[%s] : %s from %s", w, g.below(3), t, vector))
	g.keep(t, g.op("vector.reduction <%s>, %s : %s into %s", kind, w, vector, t))
}
