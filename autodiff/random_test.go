package autodiff_test

import (
	"errors"
	"flag"
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/autodiff/gradcheck"
	"github.com/gomlir/gomlir/autodiff/internal/randprog"
	"github.com/gomlir/gomlir/lower"
	"github.com/gomlir/gomlir/lower/scftocf"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/rewrite"
	"github.com/gomlir/gomlir/tool/standard"
)

const defaultSeeds = 54

var (
	firstSeed = flag.Uint64("first-seed", 0, "the seed of the first random program")
	seedCount = flag.Uint64("seeds", defaultSeeds, "the number of random programs")
)

var randomArgs = []any{0.7, -0.45, []float64{0.2, 0.9, -0.6}, []float64{-0.8, 0.35, 0.55}, 2}

var everyMode = []autodiff.Mode{autodiff.Forward, autodiff.Reverse, autodiff.Split}

// forms are the ways in which one program reaches the engine.
var forms = []struct {
	name   string
	passes pass.Pipeline
}{
	{"scf", nil},
	{"cf", pass.Pipeline{scftocf.Pass.With(scftocf.WideSwitch.Is(true))}},
	{"llvm", pass.Pipeline{lower.ToLLVM}},
}

// A variant is a way to differentiate. With inner, the function that is checked is itself a derivative.
type variant struct {
	name   string
	config gradcheck.Config
	inner  *autodiff.Request
}

func reverseWith(options autodiff.Options) gradcheck.Config {
	return gradcheck.Config{Modes: everyMode[1:2], Options: options}
}

var variants = []variant{
	{name: "plain", config: gradcheck.Config{Modes: everyMode}},
	{name: "wide", config: gradcheck.Config{Modes: everyMode, Width: 2}},
	{name: "by-one", config: gradcheck.Config{Modes: everyMode, Wrt: []int{1}}},
	{name: "no-mincut", config: reverseWith(autodiff.Options{NoMinCut: true})},
	{name: "no-rematerialize", config: reverseWith(autodiff.Options{NoRematerialize: true})},
	{name: "count-inactive", config: reverseWith(autodiff.Options{CountInactive: true})},
	{name: "keep-allocations", config: reverseWith(autodiff.Options{KeepAllocations: true})},
	{name: "over-forward", config: gradcheck.Config{Wrt: []int{0, 1}}, inner: &autodiff.Request{Mode: autodiff.Forward}},
	{name: "over-reverse", config: gradcheck.Config{Wrt: []int{0, 1}}, inner: &autodiff.Request{Mode: autodiff.Reverse}},
}

func variantsNamed(names ...string) []variant {
	return slices.DeleteFunc(slices.Clone(variants), func(v variant) bool { return !slices.Contains(names, v.name) })
}

// functionIn parses a module, transforms it and returns one of its functions.
func functionIn(t *testing.T, ctx *mlir.Context, text, name string, passes pass.Pipeline) *mlir.Op {
	t.Helper()
	module, err := asm.Parse(ctx, "test.mlir", text)
	require.NoError(t, err)
	require.NoError(t, pass.Apply(module, passes...))
	return mlir.NewSymbolTable(module).Lookup(name)
}

// described spreads each slice into the fields of a memref's descriptor, as an LLVM function takes them.
func described(args []any) (fields []any) {
	for _, arg := range args {
		if floats, ok := arg.([]float64); ok {
			fields = append(fields, []float64{}, floats, 0, len(floats), 1)
		} else {
			fields = append(fields, arg)
		}
	}
	return fields
}

// withShadows returns arguments for the usual derivative of a function with one result.
func withShadows(args []any, mode autodiff.Mode) (all []any) {
	for _, arg := range args {
		all = append(all, arg)
		if floats, ok := arg.([]float64); ok {
			all = append(all, slices.Repeat([]float64{0.4}, len(floats)))
		} else if _, ok := arg.(float64); ok && mode == autodiff.Forward {
			all = append(all, 0.8)
		}
	}
	if mode == autodiff.Reverse {
		all = append(all, 0.9)
	}
	return all
}

func (v variant) check(fn *mlir.Op, args []any) error {
	if v.inner != nil {
		d, err := autodiff.Differentiate(fn, *v.inner)
		if err != nil {
			return err
		}
		fn, args = d.Func, withShadows(args, v.inner.Mode)
	}
	return v.config.Check(fn, args...)
}

// checkSeed checks a program in the form and the variant that its seed chooses.
func checkSeed(t *testing.T, ctx *mlir.Context, seed uint64) (skipped bool) {
	t.Helper()
	form, variant := forms[seed%3], variants[seed/3%uint64(len(variants))]
	t.Run(fmt.Sprintf("%d-%s-%s", seed, form.name, variant.name), func(t *testing.T) {
		fn := functionIn(t, ctx, randprog.Program(seed), "f", form.passes)
		if seed%2 == 1 {
			require.NoError(t, rewrite.Canonicalize(fn.Parent()))
		}
		args := randomArgs
		if form.name == "llvm" {
			args = described(args)
		}
		err := variant.check(fn, args)
		if skipped = errors.Is(err, gradcheck.ErrNotSmooth); skipped {
			t.Skip(err)
		}
		require.NoError(t, err)
	})
	return skipped
}

func TestRandomPrograms(t *testing.T) {
	ctx, skipped := mlir.NewContext(standard.Plugins()), uint64(0)
	for seed := range *seedCount {
		if checkSeed(t, ctx, *firstSeed+seed) {
			skipped++
		}
	}
	assert.LessOrEqual(t, skipped, *seedCount/20, "too many programs are not smooth")
}

// The tape of this program's derivative has both numbers and what may be addresses on one stack of i64.
func TestWordsOnATapeKeepTheirShadowsInStep(t *testing.T) {
	assert.False(t, checkSeed(t, mlir.NewContext(standard.Plugins()), 458))
}
