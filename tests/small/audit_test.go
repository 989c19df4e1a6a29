package small

import (
	"flag"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/interp"
	check "github.com/gomlir/gomlir/interp/checker"
	"github.com/gomlir/gomlir/interp/libc"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/prove"
	"github.com/gomlir/gomlir/prove/smt"
	"github.com/gomlir/gomlir/rewrite"
	"github.com/gomlir/gomlir/tool/standard"
)

var patience = flag.Duration("patience", 300*time.Millisecond, "how long the solver may take on one rewrite")

// An audit runs passes as --check-rewrites does, and keeps a tally for each rule.
type audit struct {
	t       *testing.T
	ctx     *mlir.Context
	passes  pass.Set
	watcher *check.Watcher
	tallies map[string]check.Tally
	tried   map[string]bool
	solver  *smt.Solver
	// asked counts the questions for the solver about each rule, and rule is the one that is being tried.
	asked map[string]int
	rule  string

	// last is the watcher's tally after the last rewrite, and open has the rules of this run that it left unchecked.
	last check.Tally
	open []string
}

func newAudit(t *testing.T) *audit {
	ctx := mlir.NewContext(standard.Plugins(), check.Dialect, mlir.AllowUnregistered)
	a := &audit{t: t, ctx: ctx, passes: standard.New("test").Passes, tallies: map[string]check.Tally{}, tried: map[string]bool{}}
	// Without a solver, which CI has, fewer rewrites are proved and more are tested.
	solver, err := smt.Find("")
	require.False(t, err != nil && os.Getenv("CI") != "", err)
	t.Cleanup(solver.Close)
	a.solver, a.asked = solver, map[string]int{}
	prover := &prove.Prover{Timeout: *patience, Emit: func(string, []byte) { a.asked[a.rule]++ }}
	a.watcher = &check.Watcher{Config: check.Config{Seed: *seed, Libraries: []interp.Library{libc.Library()}, Prover: prover}}
	return a
}

func ruleOf(e rewrite.Event) string {
	if e.Rule == rewrite.FoldRule {
		name, _ := foldOf(e.Op.Info())
		return name
	}
	return e.Rule
}

func (a *audit) parse(text string) pass.Step {
	pipeline, err := a.passes.Parse(text)
	require.NoError(a.t, err)
	return pipeline
}

func (a *audit) run(text string, p pass.Step) {
	module, err := asm.Parse(a.ctx, "small.mlir", text)
	require.NoError(a.t, err, text)
	a.last, a.open = a.watcher.Tally(), nil
	unchecked := a.last.Unchecked
	manager := pass.Manager{Watcher: rewrite.Watchers(a.watcher, rewrite.Listener(a.hear))}
	if !assert.NoError(a.t, manager.Run(a.t.Context(), module, p), "%v of\n%s", p, text) {
		return
	}
	// The watcher checks what it can of the open rewrites when the pass ends.
	for _, rule := range a.open {
		tally := a.tallies[rule]
		if a.watcher.Tally().Unchecked == unchecked {
			tally.Tested++
		} else {
			tally.Unchecked++
		}
		a.tallies[rule] = tally
	}
}

func (a *audit) hear(e rewrite.Event) {
	switch now := a.watcher.Tally(); {
	case e.Kind == rewrite.Trying:
		a.last = now
		a.tried[e.Rule] = true
		a.chooseSolver(ruleOf(e))
	case e.Kind == rewrite.Applied && now.Unchecked > a.last.Unchecked:
		a.open = append(a.open, ruleOf(e))
	case e.Kind == rewrite.Applied:
		tally := a.tallies[ruleOf(e)]
		tally.Proved += min(now.Proved-a.last.Proved, 1)
		tally.Tested += min(now.Tested-a.last.Tested, 1)
		a.tallies[ruleOf(e)] = tally
	}
}

// chooseSolver keeps the solver for the first uses of a rule that no other means proves. Narrow types need none.
func (a *audit) chooseSolver(rule string) {
	const mostMisses, mostQuestions = 2, 4
	a.rule, a.watcher.Prover.Solver = rule, nil
	if tally := a.tallies[rule]; *every || tally.Tested+tally.Unchecked < mostMisses && a.asked[rule] < mostQuestions {
		a.watcher.Prover.Solver = a.solver
	}
}

// require fails for each of the rules that has neither a proof nor a test, and if the manual claims too much.
func (a *audit) require(kind string, rules []string) {
	passed, proved := 0, 0
	for _, rule := range rules {
		tally := a.tallies[rule]
		passed, proved = passed+min(tally.Proved+tally.Tested, 1), proved+min(tally.Proved, 1)
		if slices.Contains(cannotRun, rule) {
			assert.Zero(a.t, tally.Proved+tally.Tested, "%s can be checked: take it out of cannotRun", rule)
		} else if tally.Proved+tally.Tested == 0 {
			a.t.Errorf("%s is neither proved nor tested (%d uses were unchecked): add code that it applies to in testdata", rule, tally.Unchecked)
		}
	}
	a.t.Logf("of %d %s, %d passed and %d have a proof; in all, %v", len(rules), kind, passed, proved, a.watcher.Tally())
	figures := claimed(a.t, kind)
	assert.GreaterOrEqual(a.t, passed, figures[0], "the manual counts too many %s", kind)
	if a.solver != nil {
		assert.GreaterOrEqual(a.t, proved, figures[1], "the manual counts too many proofs of %s", kind)
	}
}
