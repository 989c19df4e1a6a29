package structured

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/gomlir/gomlir/interp"
)

var passes = []string{
	"--canonicalize", "--canonicalize", "--canonicalize=region-simplify=aggressive", "--canonicalize=top-down=false",
	"--loop-invariant-code-motion", "--loop-invariant-code-motion", "--cse", "--sccp", "--mem2reg", "--sroa",
	"--inline", "--inline=default-pipeline=", "--symbol-dce", "--reconcile-unrealized-casts", "--strip-debuginfo",
	"--int-range-optimizations", "--int-range-optimizations", "--arith-unsigned-when-equivalent",
}

const runsOfEach = 6

// refines reports whether o may stand for the original, a run that returned or failed an assertion.
func (o outcome) refines(original outcome) bool {
	if original.stop != nil || o.stop != nil {
		return original.stop != nil && o.stop != nil && o.stop.Fault == original.stop.Fault
	}
	return o.leaks <= original.leaks && slices.EqualFunc(o.results, original.results, interp.Typed.Refines)
}

// drawing returns the function that draws a number below n. Rapid favours small numbers, so it scatters them.
func drawing(t *rapid.T) func(n int) int {
	const scatter = 0x9e3779b97f4a7c15
	numbers := rapid.Uint64Range(0, 1<<24)
	return func(n int) int { return int((numbers.Draw(t, "") * scatter >> 32) % uint64(n)) }
}

// someStatements returns a run of related statements, a few with bodies and a few of any kind. With so few, the
// ops that a pattern looks for often meet.
func someStatements(below func(n int) int) []string {
	const related = 8
	nesting := slices.DeleteFunc(slices.Clone(statements), func(s string) bool { return !strings.Contains(s, "...") })
	chosen := slices.Clone(statements[below(len(statements)-related+1):][:related])
	for range 3 {
		chosen = append(chosen, nesting[below(len(nesting))], statements[below(len(statements))])
	}
	return chosen
}

func TestPassesKeepMeaning(t *testing.T) {
	roomy := interp.Limits{Steps: 100 * limits.Steps, Depth: limits.Depth, Memory: 100 * limits.Memory}
	runs, defined := 0, 0
	rapid.Check(t, func(t *rapid.T) {
		below := drawing(t)
		g := &generator{below: below, templates: someStatements(below), mostStatements: 8, poisonOneIn: 60}
		text := g.module()
		flags := make([]string, 1+g.below(5))
		for i := range flags {
			flags[i] = passes[g.below(len(passes))]
		}
		optimized := optimize(t.Context(), t, text, flags)
		before, after := parse(t, text), parse(t, optimized)
		for range runsOfEach {
			args := g.arguments()
			want := run(before, limits, args)
			runs++
			if want.stop != nil && want.stop.Fault != interp.Aborted {
				require.Contains(t, []interp.Fault{interp.Undefined, interp.OverLimit}, want.stop.Fault, "%s\n%s", want, text)
				continue
			}
			defined++
			if got := run(after, roomy, args); !got.refines(want) {
				t.Fatalf("with %s, main%v gives\n%s\nin place of\n%s\n\nbefore:\n%s\nafter:\n%s", flags, shown(args), got, want, text, optimized)
			}
		}
	})
	t.Logf("%d of %d runs were defined", defined, runs)
	assert.Greater(t, defined, runs/4)
}

func shown(args []any) []any {
	args = slices.Clone(args)
	for i, arg := range args {
		if _, ok := arg.(interp.Value); ok {
			args[i] = "poison"
		}
	}
	return args
}
