package ranges

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/internal/test/property"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apint"
)

func TestMain(m *testing.M) { property.Main(m, 300) }

var ctx = mlir.NewContext()

// A form is an operation with its widths.
type form struct {
	opcode.Operation
	result   int
	operands []int
}

func (f form) evaluator(t require.TestingT) opcode.Function {
	var types []mlir.Type
	for _, width := range f.operands {
		types = append(types, ctx.IntType(width))
	}
	function, ok := f.On(ctx.IntType(f.result), types...)
	require.True(t, ok, "%+v", f)
	return function
}

// flagsOf has the flags that a code may have. The test of wide integers tries all others too.
var flagsOf = map[opcode.Code]opcode.Flags{
	opcode.Add: noWrap, opcode.Sub: noWrap, opcode.Mul: noWrap, opcode.Shl: noWrap, opcode.Trunc: noWrap,
	opcode.SDiv: opcode.Exact, opcode.UDiv: opcode.Exact, opcode.LShr: opcode.Exact, opcode.AShr: opcode.Exact,
	opcode.Or: opcode.Disjoint, opcode.ZExt: opcode.NonNegative,
	opcode.Abs: opcode.NoEdgeCase, opcode.Ctlz: opcode.NoEdgeCase, opcode.Cttz: opcode.NoEdgeCase,
}

const noWrap = opcode.NoSignedWrap | opcode.NoUnsignedWrap

// laneCodes have no evaluator. TestLanes covers them.
var laneCodes = []opcode.Code{opcode.ExtractLane, opcode.InsertLane, opcode.Shuffle}

func scalarCodes() []opcode.Code {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(rules())), func(code opcode.Code) bool { return slices.Contains(laneCodes, code) })
}

// formsOf returns a code with each set of its flags and each predicate. A cast gives each of the other widths.
func formsOf(code opcode.Code, width int, others ...int) (forms []form) {
	for flags := range flagsOf[code] + 1 {
		if flags&^flagsOf[code] != 0 {
			continue
		}
		f := form{opcode.Operation{Code: code, Flags: flags}, width, slices.Repeat([]int{width}, code.Arity())}
		switch code {
		case opcode.ICmp:
			for p := opcode.Equal; p < outcomes; p++ {
				for _, order := range []opcode.Predicate{0, opcode.Unsigned} {
					f.Predicate, f.result = p|order, 1
					forms = append(forms, f)
				}
			}
		case opcode.Trunc, opcode.ZExt, opcode.SExt:
			for _, f.result = range others {
				forms = append(forms, f)
			}
		case opcode.Select:
			f.operands[0] = 1
			fallthrough
		default:
			forms = append(forms, f)
		}
	}
	return forms
}

// A sample is a fact with the numbers that it was made of.
type sample struct {
	fact    Fact
	numbers []uint64
}

func sampleOf(width int, numbers ...uint64) sample {
	s := sample{Empty(width), numbers}
	for _, n := range numbers {
		s.fact = s.fact.Join(Exactly(apint.NewUnsigned(width, n)))
	}
	return s
}

func numbersOf(f Fact) (numbers []uint64) {
	for n := range uint64(1) << f.width {
		if !f.empty && f.has(n) {
			numbers = append(numbers, n)
		}
	}
	return numbers
}

// allSamples returns the fact of each set of numbers of a width up to 4, once, with all numbers that it has.
func allSamples(width int) (samples []sample) {
	seen := map[Fact]bool{Empty(width): true}
	samples = []sample{{fact: Empty(width)}}
	for i := 0; i < len(samples); i++ {
		for n := range uint64(1) << width {
			if f := samples[i].fact.Join(Any(width).only(n)); !seen[f] {
				seen[f] = true
				samples = append(samples, sample{f, numbersOf(f)})
			}
		}
	}
	return samples
}

// checkAll holds a form against the evaluator for each combination of the samples for its operands, on all of their numbers.
func checkAll(t *testing.T, f form, transfer func(opcode.Operation, int, ...Fact) Fact, samples func(width int) []sample) error {
	function := f.evaluator(t)
	lists, widths := [3][]sample{{{numbers: []uint64{0}}}, {{numbers: []uint64{0}}}, {{numbers: []uint64{0}}}}, [3]int{}
	for i, width := range f.operands {
		lists[i], widths[i] = samples(width), width
	}
	const undefined = 1 << 63
	values := make([]uint64, 1<<(widths[0]+widths[1]+widths[2]))
	for i := range uint64(len(values)) {
		x, y, z := i>>(widths[1]+widths[2]), i>>widths[2], i
		n, outcome := function.At(apint.NewUnsigned(widths[0], x), apint.NewUnsigned(widths[1], y), apint.NewUnsigned(widths[2], z))
		values[i] = n.Uint64()
		if outcome != opcode.Defined {
			values[i] = undefined
		}
	}
	for _, x := range lists[0] {
		for _, y := range lists[1] {
			for _, z := range lists[2] {
				operands := []Fact{x.fact, y.fact, z.fact}[:len(f.operands)]
				got, count := transfer(f.Operation, f.result, operands...), len(x.numbers)*len(y.numbers)*len(z.numbers)
				for _, a := range x.numbers {
					for _, b := range y.numbers {
						for _, c := range z.numbers {
							switch want := values[(a<<widths[1]|b)<<widths[2]|c]; {
							case want == undefined:
							case got.empty || !got.has(want), count == 1 && !got.isConstant() && f.Code != opcode.IPow:
								return fmt.Errorf("%+v of %v is %v, but of %d, %d, %d it is %d", f, operands, got, a, b, c, want)
							}
						}
					}
				}
			}
		}
	}
	return nil
}

// Each rule must hold for every fact on up to 3 bits, and be exact for constants. A rule of one operand must on 4 bits too.
func TestTransferHoldsForAllNarrowFacts(t *testing.T) {
	samples := map[int][]sample{1: allSamples(1), 2: allSamples(2), 3: allSamples(3), 4: allSamples(4)}
	for _, code := range scalarCodes() {
		widest := [...]int{1: 4, 2: 3, 3: 2}[code.Arity()]
		for width := 1; width <= widest; width++ {
			for _, f := range formsOf(code, width, 1, 2, 3, 4, 6) {
				require.NoError(t, checkAll(t, f, Transfer, func(width int) []sample { return samples[width] }))
			}
		}
	}
}

func TestTransferHoldsForSomeFactsOnFiveBits(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	some := func(width int) (samples []sample) {
		for range 24 {
			f := sampleOf(width, random.Uint64(), random.Uint64(), random.Uint64()).fact
			f = f.withBits(random.Uint64()&random.Uint64()&random.Uint64(), 0)
			samples = append(samples, sample{f, numbersOf(f)})
		}
		return samples
	}
	for _, code := range scalarCodes() {
		for _, f := range formsOf(code, 5, 3, 7) {
			require.NoError(t, checkAll(t, f, Transfer, some))
		}
	}
}

func TestAWrongRuleIsFound(t *testing.T) {
	assumeNoWrap := func(o opcode.Operation, width int, operands ...Fact) Fact {
		o.Flags |= opcode.NoSignedWrap
		return Transfer(o, width, operands...)
	}
	assert.ErrorContains(t, checkAll(t, formsOf(opcode.Add, 2)[0], assumeNoWrap, allSamples), "but of")
}

// drawSample favours numbers near each other, near zero and near powers of two.
func drawSample(random *rand.Rand, width int) sample {
	base := []uint64{0, 1 << random.IntN(width), -(1 << random.IntN(width)), 1 << (width - 1), random.Uint64()}[random.IntN(5)]
	numbers, spread, stride := make([]uint64, 1+random.IntN(3)), random.IntN(1+random.IntN(width)), random.IntN(1+random.IntN(8))
	for i := range numbers {
		up, down := random.Uint64()&lowBits(spread), random.Uint64()&lowBits(spread)
		numbers[i] = (base + (up-down)<<stride) & lowBits(width)
	}
	return sampleOf(width, numbers...)
}

func TestTransferHoldsForWideIntegers(t *testing.T) {
	widths := []int{8, 16, 32, 63, 64}
	rapid.Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		for _, code := range scalarCodes() {
			for _, width := range widths {
				forms := formsOf(code, width, widths...)
				f := forms[random.IntN(len(forms))]
				if random.IntN(8) == 0 {
					f.Flags = opcode.Flags(random.Uint32()) &^ opcode.Fast
				}
				checkSome(t, f, random)
			}
		}
	})
}

func checkSome(t *rapid.T, f form, random *rand.Rand) {
	function := f.evaluator(t)
	samples, facts := make([]sample, len(f.operands)), make([]Fact, len(f.operands))
	for i, width := range f.operands {
		samples[i] = drawSample(random, width)
		facts[i] = samples[i].fact
	}
	got := Transfer(f.Operation, f.result, facts...)
	for range 8 {
		var x [3]apint.Int
		for i, s := range samples {
			x[i] = s.fact.number(s.numbers[random.IntN(len(s.numbers))])
		}
		if want, outcome := function.At(x[0], x[1], x[2]); outcome == opcode.Defined && !got.Contains(want) {
			t.Fatalf("%+v of %v is %v, but of %v it is %v", f, facts, got, x, want)
		}
	}
}

// The tests above take their codes from the table of rules, and this holds that table against the source of package opcode.
func TestEachCodeOnIntegersHasARule(t *testing.T) {
	file, err := parser.ParseFile(token.NewFileSet(), "../opcode/opcode.go", nil, 0)
	require.NoError(t, err)
	var onIntegers []opcode.Code
	for node := range ast.Preorder(file) {
		spec, ok := node.(*ast.ValueSpec)
		if !ok || fmt.Sprint(spec.Type) != "Code" {
			continue
		}
		name, _ := strconv.Unquote(spec.Values[0].(*ast.BasicLit).Value)
		code := opcode.Code(name)
		if _, ok := (opcode.Operation{Code: code}).On(mlir.I1, slices.Repeat([]mlir.Type{mlir.I1}, code.Arity())...); ok {
			onIntegers = append(onIntegers, code)
		}
	}
	assert.ElementsMatch(t, onIntegers, scalarCodes())
}

func TestLanes(t *testing.T) {
	low, high, poison, position := Signed(8, 0, 3), Signed(8, 4, 7), Empty(8), Any(128)
	of := func(code opcode.Code, operands ...Fact) Fact {
		return Transfer(opcode.Operation{Code: code}, 8, operands...)
	}
	assert.Equal(t, low, of(opcode.ExtractLane, low, position))
	assert.Equal(t, Signed(8, 0, 7), of(opcode.InsertLane, low, high, position))
	assert.Equal(t, Signed(8, 0, 7), of(opcode.Shuffle, low, high))
	assert.Equal(t, high, of(opcode.InsertLane, poison, high, position))
	assert.Equal(t, low, of(opcode.Shuffle, low, poison))
	assert.Equal(t, low, of(opcode.Select, Any(1), poison, low))
}

func TestNothingIsKnownOfOtherTypes(t *testing.T) {
	wide, small := Exactly(apint.New(128, 5)), Signed(8, 0, 3)
	assert.Equal(t, Any(128), wide)
	assert.False(t, wide.NonNegative())
	assert.Equal(t, Any(128), Transfer(opcode.Operation{Code: opcode.ZExt}, 128, small))
	assert.Equal(t, Any(8), Transfer(opcode.Operation{Code: opcode.Trunc}, 8, wide))
	assert.Equal(t, Any(8), Transfer(opcode.Operation{Code: opcode.Bitcast}, 8, Fact{}))
	assert.Equal(t, Any(16), Transfer(opcode.Operation{Code: opcode.Bitcast}, 16, small))
	assert.Equal(t, Any(8), Transfer(opcode.Operation{Code: opcode.Add}, 8, small))
}

func TestMeetJoinWidenAndWhere(t *testing.T) {
	samples := allSamples(3)
	for _, x := range samples {
		require.Equal(t, x.fact, x.fact.tight())
		for _, y := range samples {
			both := slices.DeleteFunc(slices.Clone(x.numbers), func(n uint64) bool { return !slices.Contains(y.numbers, n) })
			joined, widened := x.fact.Join(y.fact), x.fact.Widen(y.fact)
			if !slices.Equal(both, numbersOf(x.fact.Meet(y.fact))) || widened.Join(joined) != widened {
				t.Fatalf("%v and %v meet in %v, and widen to %v", x.fact, y.fact, x.fact.Meet(y.fact), widened)
			}
			for _, f := range formsOf(opcode.ICmp, 3) {
				where := x.fact.Where(f.Predicate, y.fact)
				for _, a := range x.numbers {
					holds := func(b uint64) bool { return f.Predicate.Holds(x.fact.number(a), x.fact.number(b)) }
					if !where.Contains(x.fact.number(a)) && slices.ContainsFunc(y.numbers, holds) {
						t.Fatalf("%v where %d of %v lacks %d", x.fact, f.Predicate, y.fact, a)
					}
				}
			}
		}
	}
}

func TestCounterHasEachValueOfALoop(t *testing.T) {
	const width = 4
	for _, order := range []opcode.Predicate{0, opcode.Unsigned} {
		for n := range uint64(1) << (3 * width) {
			start, end, step := apint.NewUnsigned(width, n), apint.NewUnsigned(width, n>>width), apint.NewUnsigned(width, n>>(2*width))
			if step.IsZero() || order == 0 && step.IsNegative() {
				continue
			}
			vague := func(n apint.Int) Fact { return Exactly(n).Join(Exactly(n.Add(apint.New(width, 2)))) }
			exact := Counter(Exactly(start), Exactly(end), Exactly(step), order != 0)
			loose := Counter(vague(start), vague(end), vague(step), order != 0)
			for i := start; (order | opcode.Less).Holds(i, end); i = i.Add(step) {
				if !exact.Contains(i) || !loose.Contains(i) {
					t.Fatalf("%v or %v lacks %v, from %v to %v by %v", exact, loose, i, start, end, step)
				}
				if (order | opcode.Less).Holds(i.Add(step), i) {
					break
				}
			}
		}
	}
	assert.Equal(t, "[1, 9] bits 0000??01", Counter(Signed(8, 1, 1), Signed(8, 12, 12), Signed(8, 4, 4), false).String())
}
