package checker_test

import (
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	llvmproof "github.com/gomlir/gomlir/dialects/llvm/proof"
	matheval "github.com/gomlir/gomlir/dialects/math/eval"
	"github.com/gomlir/gomlir/internal/test/irtest"
	"github.com/gomlir/gomlir/internal/test/oracle"
	"github.com/gomlir/gomlir/interp/checker"
	"github.com/gomlir/gomlir/lower/coretosmt"
	"github.com/gomlir/gomlir/prove"
	"github.com/gomlir/gomlir/prove/smt"
)

func proving(t *testing.T) checker.Config {
	solver, err := smt.Find(oracle.Path(t, "z3"))
	require.NoError(t, err)
	t.Cleanup(solver.Close)
	return checker.Config{Prover: &prove.Prover{Solver: solver, Timeout: 5 * time.Minute}}
}

// verdictsOn checks the rules of a text, by name.
func verdictsOn(t *testing.T, options checker.Config, text string) map[string]checker.Verdict {
	verdicts := map[string]checker.Verdict{}
	for _, rule := range parseRules(t, irtest.Context(semantics, matheval.Plugin, llvmproof.Plugin, coretosmt.MemRef), text) {
		verdict, err := options.Rule(t.Context(), rule)
		require.NoError(t, err)
		verdicts[rule.Name()] = verdict
	}
	require.NotEmpty(t, verdicts)
	return verdicts
}

func textOf(t *testing.T, name string) string {
	text, err := os.ReadFile(name)
	require.NoError(t, err)
	return string(text)
}

func TestRareFaultsAreFoundWithoutASolver(t *testing.T) {
	for name, verdict := range verdictsOn(t, checker.Config{}, textOf(t, "testdata/rare.rules")) {
		assert.NotNil(t, verdict.Wrong, name)
	}
}

func TestRulesAreProved(t *testing.T) {
	verdicts := verdictsOn(t, proving(t), textOf(t, "testdata/proved.rules"))
	for name, verdict := range verdicts {
		assert.Nil(t, verdict.Wrong, name)
		assert.NoError(t, verdict.Skipped, name)
		assert.NoError(t, verdict.Unproved, name)
	}
	assert.Subset(t, verdicts["any-type"].Proved, []string{"i1", "i16", "i64", "index", "vector<2xi4>", "tensor<2xi4>"})
}

func TestRulesAreRefuted(t *testing.T) {
	verdicts := verdictsOn(t, proving(t), textOf(t, "testdata/refuted.rules"))
	for name, verdict := range verdicts {
		assert.NotNil(t, verdict.Wrong, "%s: %+v", name, verdict)
	}
	assert.ErrorContains(t, verdicts["one-constant"].Wrong, "c = 123456789")
}

func TestProvingFirstSavesRunsButMissesNoFault(t *testing.T) {
	const text = `right: arith.subi(x: i32, x) => 0
		rare: arith.select(arith.cmpi{predicate = eq}(x: i32, 123456789), 0, x) => x`
	options := proving(t)
	usual := verdictsOn(t, options, text)
	options.ProveFirst = true
	quick := verdictsOn(t, options, text)
	assert.Equal(t, []string{"i32"}, quick["right"].Proved)
	assert.Less(t, quick["right"].Runs, usual["right"].Runs)
	assert.ErrorContains(t, quick["rare"].Wrong, "x = 123456789")
}

func TestWhatAProofDoesNotCoverIsOnlyTested(t *testing.T) {
	options := proving(t)
	for rule, want := range map[string]string{
		"llvm.store(llvm.load(p) : i8, p) => ()":                                      "other ops may change memory after its 'llvm.load'",
		"llvm.add(llvm.freeze(x: i8), 0) => llvm.freeze(x)":                           "other users",
		"memref.load(m: `memref<2xi8>`, at...) => memref.load(m, at...)":              "'at...' was tried with one operand only",
		"llvm.load(p: `!llvm.ptr`) : i8 => llvm.load(p) : i8":                         "only some values of",
		"arith.negf{fastmath = #f}(x: f16) => arith.negf(x)":                          "only some values of 'fastmath'",
		"arith.addi(x: i8, #c) if (1 << (c * 9)) % 3 == 0 || c == 0 => x":             "may never meet",
		"arith.addi(x: i8, #c) => arith.addi(x, c + uses(x) - uses(x))":               "",
		"arith.addi(x: i8, #c) if c * c < 0 => x":                                     "",
		"arith.divui(x: i8, y) if is_nonneg(x) && range(y, 0, 0) => arith.addi(x, y)": "",
	} {
		verdict := verdictsOn(t, options, "a: "+rule)["a"]
		assert.Nil(t, verdict.Wrong, rule)
		if want == "" {
			assert.Error(t, verdict.Skipped, rule)
		} else {
			assert.NoError(t, verdict.Skipped, rule)
			assert.ErrorContains(t, verdict.Unproved, want, rule)
		}
	}
}

func TestARuleIsTestedWhenTimeRunsOut(t *testing.T) {
	options := proving(t)
	options.Prover.Timeout = time.Nanosecond
	verdict := verdictsOn(t, options, "a: arith.muli(x: i32, #c) if is_pow2(c) => arith.shli(x, log2(c))")["a"]
	assert.ErrorContains(t, verdict.Unproved, "timed out on i32")
	assert.Equal(t, []string{"i32"}, verdict.Sampled)
}
