package checker

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	aritheval "github.com/gomlir/gomlir/dialects/arith/eval"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite/rules"
)

// The forms of expressions, in which N is a number and C a condition. The first few have no parts.
var forms = map[rune][]string{
	'N': strings.Split("a;b;a;b;3;-2;70;(N + N);(N - N);(N * N);(N / N);(N % N);(N & N);(N | N);(N ^ N);(N << N);(N >> N);"+
		"(-N);(~N);abs(N);min(N, N);max(N, N);unsigned(N);log2(N)", ";"),
	'C': strings.Split("(a < b);(a == b);(a != 0);is_pow2(a);(b >= 0);(a < 2);true;(N < N);(N >= N);(N == N);(N != N);is_pow2(N);"+
		"(C && C);(C || C);(!C);(C == C)", ";"),
}

func expression(random *rand.Rand, kind rune, depth int) string {
	const leaves = 7
	choices := forms[kind]
	if depth == 0 {
		choices = choices[:leaves]
	}
	var text strings.Builder
	for _, letter := range choices[random.IntN(len(choices))] {
		if forms[letter] != nil {
			text.WriteString(expression(random, letter, depth-1))
		} else {
			text.WriteRune(letter)
		}
	}
	return text.String()
}

// outcomeOf returns the result of a trial, or false if the rule does not apply.
func outcomeOf(t *testing.T, trial *ruleTrial, args ...any) (interp.Typed, bool) {
	if trial == nil {
		return interp.Typed{}, false
	}
	m := interp.New(trial.before.Op().Parent())
	if trial.condition != nil {
		applies, err := m.Call("applies", args...)
		require.NoError(t, err)
		require.False(t, applies[0].Value.IsPoison())
		if applies[0].Value.Bits() == 0 {
			return interp.Typed{}, false
		}
	}
	results, err := m.Call("rewritten", args...)
	require.NoError(t, err)
	return results[0], true
}

// Proofs rest on ops that compute, from unknown constants, what a rule does with known ones.
func TestUnknownConstantsStandForKnownOnes(t *testing.T) {
	const width = 3
	ctx, random, applied := mlir.NewContext(aritheval.Plugin, Dialect), rand.New(rand.NewPCG(1, 2)), 0
	for range 120 {
		text := fmt.Sprintf("r: arith.subi(#a, #b) if %s => %s + 0", expression(random, 'C', 3), expression(random, 'N', 3))
		file, err := rules.Parse(ctx, "r.rules", text)
		if err != nil {
			require.ErrorContains(t, err, "has no value")
			continue
		}
		c := &ruleCheck{rule: file.Rules()[0], rewrite: applying(file.Rules()[0])}
		samples, _ := c.rule.Samples([]mlir.Type{ctx.IntType(width)}, 1)
		trialOf := func(general bool, constants ...mlir.Attribute) *ruleTrial {
			trial, err := c.trial(instance{samples[0], constants, general})
			require.False(t, errors.Is(err, errors.ErrUnsupported), "%s: %v", text, err)
			if err != nil {
				return nil
			}
			return trial
		}
		general, narrow := trialOf(true), trialOf(false)
		for n := range int64(1) << (2 * width) {
			a, b := interp.Int(width, n), interp.Int(width, n>>width)
			want, applies := outcomeOf(t, trialOf(false, constantsOf(ctx, samples[0], []interp.Value{a, b})...))
			if got, covered := outcomeOf(t, general, a, b); applies {
				applied++
				require.True(t, covered && want.Refines(got), "%s misses %d, %d", text, a.Int(width), b.Int(width))
			}
			if got, covered := outcomeOf(t, narrow, a, b); covered {
				require.True(t, applies && got.Refines(want), "%s invents %d, %d", text, a.Int(width), b.Int(width))
			}
		}
	}
	assert.Greater(t, applied, 1000)
}
