package small

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	check "github.com/gomlir/gomlir/interp/checker"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass/canonicalize"
	"github.com/gomlir/gomlir/rewrite"
)

// exampleFiles hold the code for the folds and patterns that no family has.
var exampleFiles = []string{
	"testdata/*.mlir", "../../dialects/*/testdata/canonicalize*.mlir", "../../dialects/scf/testdata/tensors.mlir",
	"../../dialects/vector/testdata/fold.mlir", "../../dialects/llvm/testdata/ops/fold.mlir",
}

// cannotRun has the folds and patterns of ops that have no meaning for the prover or the interpreter.
var cannotRun = []string{
	"gather-through-casts", "pack-scales",
	"the fold of *amdgpu.MakeDMADescriptorOp", "the fold of *amdgpu.MakeGatherDMADescriptorOp",
}

func TestEachFoldAndPatternIsProvedOrTested(t *testing.T) {
	t.Parallel()
	a := newAudit(t)
	for _, f := range slices.Concat([]*family{wideIntegers(), mathFunctions()}, families()) {
		// A family's first functions for each rule stand for the others, which TestCanonicalizeRefines runs.
		counts, random := map[string]int{}, rand.New(rand.NewPCG(*seed, 2))
		f.enumerate(random, 2, func(fn function) bool {
			text := f.module(fn)
			rules := a.rulesFor(text)
			if slices.ContainsFunc(rules, func(rule string) bool { counts[rule]++; return isSampled(counts[rule]) }) {
				a.run(text, canonicalize.Pass)
			}
			return len(rules) == 0
		})
	}
	for _, text := range examples(t, exampleFiles...) {
		a.run(text, canonicalize.Pass)
	}
	var patterns []string
	for _, p := range rewrite.AllCanonical(a.ctx) {
		patterns = append(patterns, p.Name())
		if a.tallies[p.Name()] == (check.Tally{}) { // Another may always come first.
			for _, text := range examples(t, "testdata/control.mlir") {
				a.run(text, a.parse("canonicalize{enable-patterns="+p.Name()+"}"))
			}
		}
	}
	a.require("canonical patterns", patterns)
	a.require("folds", folds(a.ctx))
}

// examples returns the parts of the files that match some patterns.
func examples(t *testing.T, patterns ...string) (parts []string) {
	for _, pattern := range patterns {
		paths, err := filepath.Glob(pattern)
		require.NoError(t, err)
		require.NotEmpty(t, paths, pattern)
		for _, path := range paths {
			text, err := os.ReadFile(path)
			require.NoError(t, err)
			parts = append(parts, strings.Split(string(text), "// -----")...)
		}
	}
	return parts
}

// isSampled picks ever fewer of a rule's uses, so that they are spread over the family.
func isSampled(count int) bool { return *every || count&(count-1) == 0 }

// folds names those that ops have of their own, but for constants. Ops that share a method share its fold.
func folds(ctx *mlir.Context) (names []string) {
	for _, dialect := range ctx.DialectNames() {
		for info := range ctx.Dialect(dialect).Ops() {
			if name, own := foldOf(info); own && !info.Has(mlir.ConstantLike) && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names
}

func foldOf(info *mlir.OpInfo) (name string, own bool) {
	if folder, ok := info.Prototype().(mlir.Folder); ok {
		return fmt.Sprintf("the fold of %T", folder), true
	}
	if view, ok := mlir.Attached[func(*mlir.Op) mlir.Folder](info); ok {
		return fmt.Sprintf("the fold of %T", view(nil)), true
	}
	_, own = mlir.Attached[mlir.FoldFunc](info)
	return "the fold of " + info.Name(), own
}

func TestEachArithmeticLoweringIsProvedOrTested(t *testing.T) {
	t.Parallel()
	a := newAudit(t)
	passes := map[string][]string{
		"arith":   {"arith-expand{include-bf16 include-f4e2m1 include-f8e8m0}", "convert-arith-to-llvm"},
		"index":   {"convert-index-to-llvm"},
		"math":    {"convert-math-to-llvm"},
		"complex": {"convert-complex-to-standard"},
	}
	seen := map[string]bool{}
	for _, f := range []*family{wideIntegers(), integers(3), indices(64), indices(32), wideFloats(), mathFunctions(), complexNumbers()} {
		for i := range f.forms {
			name, _, _ := strings.Cut(f.forms[i].text, " ")
			dialect, _, _ := strings.Cut(name, ".")
			seen[name] = true
			for _, p := range passes[dialect] {
				a.run(f.module(onArguments(&f.forms[i])), a.parse(p))
			}
		}
	}
	for dialect := range passes {
		for info := range a.ctx.Dialect(dialect).Ops() {
			assert.True(t, seen[info.Name()] || info.Has(mlir.ConstantLike), "no family has %s", info.Name())
		}
	}
	for _, step := range []string{rewrite.FoldRule, rewrite.DeadOpRule, rewrite.ConstantsRule, rewrite.RegionsRule} {
		delete(a.tried, step)
	}
	a.require("lowerings", slices.Sorted(maps.Keys(a.tried)))
}

// onArguments returns the function that gives each operand of an op an argument of its own.
func onArguments(f *form) function {
	s := step{form: f}
	for i, t := range f.operands {
		s.operands = append(s.operands, operand{typ: t, index: i})
	}
	return function{s}
}

// module returns the text of a function with all its results.
func (f *family) module(fn function) string {
	text, _ := fn.text([]int{0, 1}[:len(fn[len(fn)-1].form.results)])
	return "module " + f.layout + " {\n" + text + "\n}"
}

// rulesFor returns the folds and patterns that canonicalizing applies to a module.
func (a *audit) rulesFor(text string) (rules []string) {
	module, err := asm.Parse(a.ctx, "small.mlir", text)
	require.NoError(a.t, err, text)
	listen := rewrite.Listener(func(e rewrite.Event) {
		if e.Kind == rewrite.Applied && e.Rule != rewrite.DeadOpRule && e.Rule != rewrite.ConstantsRule {
			rules = append(rules, ruleOf(e))
		}
	})
	_, err = (&rewrite.Driver{Canonical: true, Watcher: listen}).Run(a.t.Context(), module)
	require.NoError(a.t, err, text)
	return rules
}

// claimed returns the figures in a row of the manual's table.
func claimed(t *testing.T, kind string) (figures []int) {
	manual, err := os.ReadFile("../../docs/arithmetic.md")
	require.NoError(t, err)
	row := regexp.MustCompile(`(?m)^\| ` + kind + ` \| (\d+) \| (\d+) \|`).FindSubmatch(manual)
	require.NotNil(t, row, "the manual does not count the %s", kind)
	for _, text := range row[1:] {
		n, err := strconv.Atoi(string(text))
		require.NoError(t, err)
		figures = append(figures, n)
	}
	return figures
}
