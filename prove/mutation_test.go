package prove_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/prove"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// randomStatement returns code on the memory at %p, %q and %slot. It may be moved or left out.
// Its local names end in @, and its symbols start with $.
func randomStatement(r *rand.Rand, depth int) string {
	choose := func(list ...string) string { return list[r.IntN(len(list))] }
	pointer := func(name string) string {
		base, index := choose("%p", "%q", "%slot"), choose("0", "1", "%i")
		return fmt.Sprintf("%s@ = getelementptr %s, ptr %s, i8 %s\n", name, choose("i8", "i16"), base, index)
	}
	t := choose("i8", "i16")
	load := fmt.Sprintf("%s%%v@ = load %s, ptr %%a@, align 1\n", pointer("%a"), t)
	nested := func() string { return strings.ReplaceAll(randomStatement(r, depth+1), "@", "@n") }
	switch r.IntN(7 - 2*min(depth, 1)) {
	case 0:
		return fmt.Sprintf("%sstore %s %d, ptr %%a@, align 1\n", pointer("%a"), t, r.IntN(3))
	case 1, 2:
		return fmt.Sprintf("%s%s%%w@ = add %s %%v@, %d\nstore %[3]s %%w@, ptr %%b@, align 1\n", load, pointer("%b"), t, r.IntN(2))
	case 3:
		return pointer("%a") + pointer("%b") + "call void $llvm.memmove.p0.p0.i64(ptr %a@, ptr %b@, i64 2, i1 false)\n"
	case 4:
		return fmt.Sprintf("%scall void $show.%s(%[2]s %%v@)\n", load, t)
	case 5:
		return fmt.Sprintf("%s%%c@ = icmp ult %s %%v@, 2\nbr i1 %%c@, label %%t@, label %%e@\nt@:\n%sbr label %%e@\ne@:\n", load, t, nested())
	}
	return "br label %h@\nh@:\nbr label %l@\nl@:\n%k@ = phi i8 [0, %h@], [%j@, %l@]\n" + nested() +
		"%j@ = add i8 %k@, 1\n%c@ = icmp ult i8 %k@, %i\nbr i1 %c@, label %l@, label %e@\ne@:\n"
}

func functionOf(name string, statements []string) string {
	text := "define i32 @" + name + "(ptr %p, ptr %q, i8 %x) {\n%i = and i8 %x, 1\n%slot = alloca i32\nstore i32 7, ptr %slot\n"
	for i, s := range statements {
		text += strings.NewReplacer("@", fmt.Sprint(i), "$", "@").Replace(s)
	}
	return text + "%r = load i32, ptr %slot\n%low = and i32 %r, 255\nret i32 %low\n}\n"
}

// observe returns all that a run shows, with two pointers into one array.
func observe(t *testing.T, module *mlir.Op, name string, seed uint64) string {
	t.Helper()
	r, m, seen := rand.New(rand.NewPCG(seed, 1)), interp.New(module), ""
	data := make([]int8, 12)
	for i := range data {
		data[i] = int8(r.IntN(3) * r.IntN(2))
	}
	array, err := m.Value(llvm.Ptr(module.Context()), data)
	require.NoError(t, err)
	show := func(x int) { seen += fmt.Sprintf("%d %x\n", x, array.Allocation().Bytes()) }
	m.Register("show.i8", show)
	m.Register("show.i16", show)
	results, err := m.Call(name, array.Offset(4), array.Offset(r.Int64N(9)), r.IntN(2))
	require.NoError(t, err)
	show(int(results[0].Int()))
	return seen
}

func TestWhatIsProvedOfMemoryHoldsWhenItRuns(t *testing.T) {
	p, outcomes := newProver(t), map[prove.Outcome]int{}
	for seed := range uint64(12 * *rounds) {
		r := rand.New(rand.NewPCG(seed, 0))
		var before []string
		for range 4 {
			before = append(before, randomStatement(r, 0))
		}
		after, i := slices.Clone(before), r.IntN(3)
		after[i], after[i+1] = after[i+1], after[i]
		if r.IntN(3) == 0 {
			after = slices.Delete(slices.Clone(before), i, i+1)
		}
		text := "declare void @show.i8(i8)\ndeclare void @show.i16(i16)\n" + functionOf("before", before) + functionOf("after", after)
		module := parse(t, "random.ll", text)
		v := p.Check(t.Context(), queryIn(module))
		outcomes[v.Outcome]++
		for input := uint64(0); v.Outcome == prove.Proved && input < 100; input++ {
			require.Equal(t, observe(t, module, "before", input), observe(t, module, "after", input), "seed %d:\n%s", seed, text)
		}
		if v.Outcome == prove.Unknown {
			t.Logf("seed %d: %s", seed, v.Reason)
		}
	}
	t.Log(outcomes)
	assert.Greater(t, outcomes[prove.Proved], *rounds)
	assert.Greater(t, outcomes[prove.Wrong], outcomes[prove.Unknown])
}
