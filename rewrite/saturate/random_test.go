package saturate_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	aritheval "github.com/gomlir/gomlir/dialects/arith/eval"
	cfeval "github.com/gomlir/gomlir/dialects/cf/eval"
	scfeval "github.com/gomlir/gomlir/dialects/scf/eval"
	"github.com/gomlir/gomlir/internal/test/irtest"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/interp/checker"
	"github.com/gomlir/gomlir/lower/scftocf"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/rewrite"
	"github.com/gomlir/gomlir/rewrite/rules"
	"github.com/gomlir/gomlir/rewrite/saturate"
	"github.com/gomlir/gomlir/verify"
)

var programs = flag.Int("programs", 150, "the number of random programs to saturate")

// rightRules has equalities, and rules that are right in one direction only.
const rightRules = `
associate: (op = arith.addi | arith.muli | arith.xori)(op(x, y), z) <=> op(x, op(y, z))
distribute: arith.muli(x, arith.addi(y, z)) <=> arith.addi(arith.muli(x, y), arith.muli(x, z))
cancel: arith.subi(arith.addi(x, y), y) => x
restore: arith.addi(arith.subi(x, y), y) => x
double: arith.muli{overflowFlags = nuw}(x, 2) <=> arith.shli{overflowFlags = nuw}(x, 1)
twice: arith.addi(x, x) => arith.muli(x, 2)
shift: arith.shli(x, #c) if unsigned(c) < width(x) => arith.muli(x, 1 << c)
halve: arith.shrui(x, 1) <=> arith.divui(x, 2)
undo: arith.divui(arith.muli{overflowFlags = nuw}(x, y), y) => x
one: arith.divui(x, x) => 1
whole: arith.muli(arith.divui(x, y), y) => arith.subi(x, arith.remui(x, y))
grows: arith.cmpi{predicate = slt}(x, arith.addi{overflowFlags = nsw}(x, 1)) => true
unsigned: arith.divsi(x, y) if is_nonneg(x) && is_nonneg(y) => arith.divui(x, y)
mask: arith.andi(x, #m) if known_zero(x, ~m) => x
same: arith.select(c, x, x) => x
again: arith.subi(t @ arith.addi{overflowFlags = none}(x, y), z) => arith.addi(t, arith.muli(z, -1))
`

// A writer makes a function of i8 whose ops often repeat each other but for flags, and may be poison or undefined.
type writer struct {
	*rand.Rand
	strings.Builder
	count int
	// earlier has the ops so far, also those that cannot be used any more.
	earlier [][3]string
}

func (w *writer) emit(format string, args ...any) string {
	w.count++
	fmt.Fprintf(w, "%%v%d = %s\n", w.count, fmt.Sprintf(format, args...))
	return fmt.Sprintf("%%v%d", w.count)
}

func (w *writer) pick(list ...string) string { return list[w.IntN(len(list))] }

func (w *writer) binary(op, x, y string) string {
	flags := ""
	if strings.Contains("addi subi muli shli", op) {
		flags = w.pick("", "", "overflow<nsw>", "overflow<nuw>")
	}
	w.earlier = append(w.earlier, [3]string{op, x, y})
	return w.emit("arith.%s %s, %s %s : i8", op, x, y, flags)
}

func (w *writer) block(values []string, depth int) string {
	values = slices.Clone(values)
	for range 2 + w.IntN(4) {
		x, y, z := w.pick(values[max(len(values)-3, 0):]...), w.pick(values...), w.pick(values...)
		var v string
		switch kind := w.IntN(8 + 2*depth); kind {
		case 0:
			v = w.binary("subi", w.binary("addi", x, y), y)
		case 1:
			v = w.binary("addi", w.binary("muli", x, y), w.binary("muli", x, z))
		case 2:
			v = w.binary("divui", w.binary("muli", x, y), y)
		case 3:
			v = w.emit("arith.select %s, %s, %s : i8", w.emit("arith.cmpi slt, %s, %s : i8", x, w.binary("addi", x, "%c1")), y, z)
		case 4, 5:
			v = w.binary(w.pick("addi", "addi", "muli", "subi", "xori", "andi", "shli", "shrui", "divui", "divsi", "remui"), x, y)
		case 6, 7:
			v = x
			for _, e := range w.earlier[w.IntN(len(w.earlier)+1):] {
				if v == x && slices.Contains(values, e[1]) && slices.Contains(values, e[2]) {
					v = w.binary(e[0], e[1], e[2])
				}
			}
		case 8:
			counter := fmt.Sprintf("%%i%d", w.count)
			v = w.emit("scf.for %s = %%c0 to %s step %%c1 iter_args(%[1]sx = %[3]s) -> i8 : i8 {", counter, w.pick("%c0", "%c2"), x)
			fmt.Fprintf(w, "scf.yield %s : i8\n}\n", w.block(append(values, counter, counter+"x"), depth-1))
		default:
			v = w.emit("scf.if %s -> i8 {", w.emit("arith.cmpi ne, %s, %%c0 : i8", y))
			fmt.Fprintf(w, "scf.yield %s : i8\n} else {\n", w.block(values, depth-1))
			fmt.Fprintf(w, "scf.yield %s : i8\n}\n", w.block(values, depth-1))
		}
		values = append(values, v)
	}
	return values[len(values)-1]
}

func randomProgram(seed int) string {
	w := &writer{Rand: rand.New(rand.NewPCG(uint64(seed), 7))}
	values := []string{"%c1", "%c2", "%a", "%b", "%c"}
	first, second := w.block(values, 2), w.block(values, 1)
	return fmt.Sprintf("func.func @f(%%a: i8, %%b: i8, %%c: i8) -> (i8, i8) {\n%%c0 = arith.constant 0 : i8\n%%c1 = arith.constant 1 : i8\n"+
		"%%c2 = arith.constant 2 : i8\n%sreturn %s, %s : i8, i8\n}", w.String(), first, second)
}

func TestRandomProgramsComputeTheSame(t *testing.T) {
	ctx := irtest.Context(aritheval.Plugin, cfeval.Plugin, scfeval.Plugin)
	file, err := rules.Parse(ctx, "right.rules", rightRules)
	require.NoError(t, err)
	numbers := []int{0, 0, 1, 1, 2, 3, 5, 7, 64, 127, -128, -1}
	improved, compared := 0, 0
	for seed := range *programs {
		before, err := asm.Parse(ctx, "in.mlir", randomProgram(seed))
		require.NoError(t, err)
		if seed%2 == 1 {
			require.NoError(t, pass.Apply(before, scftocf.Pass))
		}
		after := mlir.NewBuilder(ctx).Clone(before, nil)
		reports, err := saturate.New(saturate.Config{Rules: file, MaxNodes: 400, MaxRounds: 8}).Run(t.Context(), after)
		require.NoError(t, err, "seed %d", seed)
		require.NoError(t, verify.Op(after), "seed %d", seed)
		if reports[0].After < reports[0].Before {
			improved++
		}
		old, changed, rng := interp.New(before), interp.New(after), rand.New(rand.NewPCG(uint64(seed), 9))
		for range 60 {
			a, b, c := numbers[rng.IntN(len(numbers))], numbers[rng.IntN(len(numbers))], numbers[rng.IntN(len(numbers))]
			want, err := old.Call("f", a, b, c)
			if err != nil {
				continue
			}
			got, err := changed.Call("f", a, b, c)
			if err != nil {
				t.Fatalf("seed %d with %d, %d, %d: %v\n%s\n%s", seed, a, b, c, err, before, after)
			}
			for i := range want {
				if want[i].String() == "poison" {
					continue
				}
				compared++
				if want[i].String() != got[i].String() {
					t.Fatalf("seed %d with %d, %d, %d: %v, not %v\n%s\n%s", seed, a, b, c, got, want, before, after)
				}
			}
		}
	}
	assert.Greater(t, improved, *programs/2)
	assert.Greater(t, compared, 20**programs)
}

func TestRandomStepsPassTheCheck(t *testing.T) {
	ctx := irtest.Context(aritheval.Plugin, cfeval.Plugin, scfeval.Plugin, checker.Dialect)
	file, err := rules.Parse(ctx, "right.rules", rightRules)
	require.NoError(t, err)
	saturator, watcher := saturate.New(saturate.Config{Rules: file, MaxNodes: 400, MaxRounds: 8}), new(checker.Watcher)
	for seed := range *programs / 15 {
		module, err := asm.Parse(ctx, "in.mlir", randomProgram(seed))
		require.NoError(t, err)
		r := rewrite.NewRewriter(ctx)
		r.Watch(watcher)
		_, _, err = saturator.Scope(t.Context(), r, module.Op().Region(0).Entry().First())
		require.NoError(t, err, "seed %d", seed)
	}
	t.Log(watcher.Tally())
	assert.Greater(t, watcher.Tally().Proved+watcher.Tally().Tested, *programs/15)
}
