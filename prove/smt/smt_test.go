package smt

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// z3 does what package oracle would, which imports this one.
func z3(t *testing.T) *Solver {
	t.Helper()
	s, err := Find("z3")
	if err != nil && os.Getenv("CI") != "true" {
		t.Skip("z3 is not installed")
	}
	require.NoError(t, err)
	t.Cleanup(s.Close)
	return s
}

// A twin is a term as the builder simplifies it, and the same as it was written.
type twin struct{ simple, raw *Term }

func TestSimplifyingKeepsTheValue(t *testing.T) {
	s := z3(t)
	for seed := range uint64(40) {
		var b Builder
		random := rand.New(rand.NewPCG(seed, 0))
		var numbers, truths []twin
		x, y := b.Var(Sort{Width: 4}, ""), b.Var(Sort{Width: 4}, "")
		for _, x := range []*Term{x, y, x.Int(0), x.Int(1), x.Int(-1), x.Int(4), x.Int(11)} {
			numbers = append(numbers, twin{x, x})
		}
		for _, x := range []*Term{b.Var(Sort{}, ""), b.Var(Sort{}, ""), b.Bool(true), b.Bool(false)} {
			truths = append(truths, twin{x, x})
		}
		pick := func(list []twin) twin { return list[random.IntN(len(list))] }
		differs := b.Bool(false)
		add := func(list *[]twin, op Op, sort Sort, index int, args ...twin) {
			raw, simple := node{op: op, sort: sort, index: index}, map[*Term]*Term{}
			for i, arg := range args {
				// A new variable for each argument makes Map build the term anew.
				raw.args[i] = b.Var(arg.raw.sort, "")
				simple[raw.args[i]] = arg.simple
			}
			result := twin{simple: b.make(raw).Map(func(v *Term) *Term { return simple[v] })}
			for i, arg := range args {
				raw.args[i] = arg.simple
			}
			result.raw = b.make(raw)
			*list, differs = append(*list, result), b.apply(Or, Sort{}, differs, b.apply("distinct", Sort{}, result.simple, result.raw))
			if zeros := result.simple.TrailingZeros(); zeros > 0 {
				differs = differs.Or(result.raw.Extract(0, zeros).IsZero().Not())
			}
		}
		binary := []Op{Add, Add, Sub, Sub, Mul, BitAnd, BitOr, Xor, udiv, sdiv, urem, srem, shl, lshr, ashr}
		for range 60 {
			add(&numbers, binary[random.IntN(len(binary))], Sort{Width: 4}, 0, pick(numbers), pick(numbers))
			add(&numbers, Ite, Sort{Width: 4}, 0, pick(truths), pick(numbers), pick(numbers))
			add(&truths, []Op{Eq, ult, slt}[random.IntN(3)], Sort{}, 0, pick(numbers), pick(numbers))
			add(&truths, []Op{And, Or, Eq}[random.IntN(3)], Sort{}, 0, pick(truths), pick(truths))
			add(&truths, Not, Sort{}, 0, pick(truths))
			add(&truths, Ite, Sort{}, 0, pick(truths), pick(truths), pick(truths))
			var wide, halves []twin
			add(&wide, Concat, Sort{Width: 8}, 0, pick(numbers), pick(numbers))
			add(&wide, SExt, Sort{Width: 8}, 0, pick(numbers))
			add(&truths, Eq, Sort{}, 0, pick(wide), twin{b.Int(8, 1), b.Int(8, 1)})
			add(&numbers, Extract, Sort{Width: 4}, random.IntN(5), pick(wide))
			whole := pick(numbers)
			add(&halves, Extract, Sort{Width: 2}, 2, whole)
			add(&halves, Extract, Sort{Width: 2}, 0, whole)
			add(&numbers, Concat, Sort{Width: 4}, 0, pick(halves), pick(halves))
		}
		model, err := s.Solve(t.Context(), Question{Formula: differs})
		require.NoError(t, err)
		assert.Nil(t, model, "seed %d", seed)
	}
}

func TestNamesStayText(t *testing.T) {
	const name = "x|\n(assert false) ; \"\r\x00é"
	var b Builder
	x := b.Var(Sort{Width: 8}, name)
	q := Question{Formula: b.Apply(name, x.Sort(), x).Eq(x).And(x.Eq(x.Int(7))), Wanted: []*Term{x}}
	assert.NotContains(t, string(q.Script()), "\n(assert false)")
	model, err := z3(t).Solve(t.Context(), q)
	require.NoError(t, err)
	assert.Equal(t, x.Int(7), model[x])
}

func TestForAll(t *testing.T) {
	var b Builder
	x, y := b.Var(Sort{Width: 8}, ""), b.Var(Sort{Width: 8}, "")
	model, err := z3(t).Solve(t.Context(), Question{Formula: y.AtMost(x, true), ForAll: []*Term{y}, Wanted: []*Term{x}})
	require.NoError(t, err)
	assert.Equal(t, x.Int(127), model[x])
}

func TestOneProcessServesManyQuestions(t *testing.T) {
	s, first := z3(t), (*process)(nil)
	for n := range int64(4) {
		var b Builder
		x := b.Var(Sort{Width: 8}, "")
		model, err := s.Solve(t.Context(), Question{Formula: x.Add(x).Eq(x.Int(n))})
		require.NoError(t, err)
		assert.Equal(t, n%2 == 0, model != nil)
		require.Len(t, s.idle, 1)
		first = cmp.Or(first, s.idle[0])
		assert.Same(t, first, s.idle[0])
	}
}

func TestABrokenSolverProvesNothing(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the solvers here are shell scripts")
	}
	late := errors.New("too late")
	for script, want := range map[string]string{
		"exit 0":                            "ended without an answer",
		"echo unknown":                      "gave up",
		"echo '(error \"oh\")'; echo unsat": "error",
		"echo sat; echo '(())'":             "the solver says",
		"echo sat; echo '(error \"true\")'": "the solver says",
		"echo sat; echo '((v0 #b1))'":       "the solver says",
		"echo sat; echo '((v9 true))'":      "the solver says",
		"exec yes '('":                      "goes on for more than 1 MiB",
		"exec yes ''":                       "goes on for more than 1 MiB",
		"exec cat /dev/zero":                "goes on for more than 1 MiB",
		"exec sleep 60":                     late.Error(),
	} {
		path := filepath.Join(t.TempDir(), "z3")
		require.NoError(t, os.WriteFile(path, []byte("#!/bin/sh\n"+script+"\n"), 0o700))
		s, err := Find(path)
		require.NoError(t, err)
		limit := time.Minute
		if strings.Contains(script, "sleep") {
			limit = time.Millisecond
		}
		ctx, cancel := context.WithTimeoutCause(t.Context(), limit, late)
		x := new(Builder).Var(Sort{}, "")
		_, err = s.Solve(ctx, Question{Formula: x, Wanted: []*Term{x}})
		cancel()
		require.ErrorContains(t, err, want, script)
		assert.Empty(t, s.idle)
	}
}

func TestFind(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	_, err := Find("")
	require.ErrorIs(t, err, ErrNoSolver)
	_, err = Find("cvc5")
	require.ErrorContains(t, err, "cannot run the solver")
	_, err = Find("yices")
	require.ErrorContains(t, err, "none of z3")
}
