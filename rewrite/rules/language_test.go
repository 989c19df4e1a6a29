package rules_test

import (
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/internal/test/irtest"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
	"github.com/gomlir/gomlir/rewrite/rules"
)

func applyAll(t testing.TB, root *mlir.Op, patterns []*rewrite.Pattern) {
	driver := rewrite.Driver{Patterns: patterns, NoFolding: true, KeepConstants: true, KeepDeadOps: true, Regions: rewrite.NoSimplification}
	_, err := driver.Run(t.Context(), root)
	require.NoError(t, err)
}

func TestLanguage(t *testing.T) {
	const two = "%c = arith.constant 2 : i8; "
	isEven := rules.Predicate("is_even", func(args ...rules.Binding) bool { return mlir.IntValue(args[0].Attr)%2 == 0 })
	isArg := rules.Predicate("is_arg", func(args ...rules.Binding) bool { return args[0].Value.IsArg() })
	files := rules.ReadFile(func(name string) ([]byte, error) {
		return []byte(map[string]string{
			"lib/a.rules": `include "b.rules" include "a.rules" a: "d.f"("d.g"(x)) => arith.subi(x, x)`, "lib/b.rules": `pure "d.g"`,
		}[name]), nil
	})
	for _, c := range []struct{ rule, before, after string }{
		{"a: ordered(arith.muli(#c, x)) => arith.muli(x, c)", two + "%r = arith.muli %c, %x : i8", two + "%r = arith.muli %x, %c : i8"},
		{
			"a: arith.muli(x, 4) => arith.addi(d @ arith.addi(x, x), d)", "%c = arith.constant 4 : i8; %r = arith.muli %x, %c : i8",
			"%d = arith.addi %x, %x : i8; %r = arith.addi %d, %d : i8",
		},
		{
			"a: arith.muli(x, #c) => arith.subi(arith.shli(x, k @ (c + 1)), k)", two + "%r = arith.muli %x, %c : i8",
			"%k = arith.constant 3 : i8; %s = arith.shli %x, %k : i8; %r = arith.subi %s, %k : i8",
		},
		{
			"a: (op = arith.addi | arith.muli)(op(x, #a), #b) => arith.subi(op(x, x), a)",
			two + "%t = arith.muli %x, %c : i8; %r = arith.muli %t, %c : i8", two + "%t = arith.muli %x, %x : i8; %r = arith.subi %t, %c : i8",
		},
		{
			"a: arith.muli(x, #c) => popcount(-c) * 16 + ctz(c) * 8 + clz(c)", two + "%r = arith.muli %x, %c : i8", "%r = arith.constant 126 : i8",
		},
		{
			"a: arith.addi{overflowFlags = #f}(arith.muli{overflowFlags = #g}(x, y), y) if f & nuw != none " +
				"=> arith.subi{overflowFlags = f & g | nsw}(x, y)",
			"%t = arith.muli %x, %y : i8; %r = arith.addi %t, %y overflow<nuw> : i8", "%r = arith.subi %x, %y overflow<nsw> : i8",
		},
		{
			"a: arith.muli(x, #c) if is_even(c + 2) && is_arg(x) => arith.subi(x, c)",
			two + "%t = arith.muli %x, %c : i8; %r = arith.muli %t, %c : i8", two + "%t = arith.subi %x, %c : i8; %r = arith.muli %t, %c : i8",
		},
		{"a: arith.muli(x: i8, 2) <=> arith.addi(x, x)", two + "%r = arith.muli %x, %c : i8", "%r = arith.addi %x, %x : i8"},
		{`include "lib/a.rules"`, `%g = "d.g"(%x) : (i8) -> i8; %r = "d.f"(%g) : (i8) -> i8`, "%r = arith.subi %x, %x : i8"},
		{"include: arith.muli(ordered, _) => arith.subi(ordered, ordered)", "%r = arith.muli %x, %y : i8", "%r = arith.subi %x, %x : i8"},
	} {
		t.Run(c.rule, func(t *testing.T) {
			root := irtest.ParseValid(t, function(c.before, "%r : i8"))
			file, err := rules.Parse(root.Context(), "r.rules", c.rule, isEven, isArg, files)
			require.NoError(t, err)
			applyAll(t, root, file.Patterns(nil))
			irtest.Expect(t, root, function(c.after, "%r : i8"))
		})
	}
}

func TestVariantsAreRulesOfTheirOwn(t *testing.T) {
	file, err := rules.Parse(irtest.Context(), "r.rules", "swap: (op = arith.addi | arith.ori)(op(x, #c), y) <=> op(op(x, y), c)")
	require.NoError(t, err)
	assert.Equal(t, "[swap (arith.addi) swap (arith.addi, reversed) swap (arith.ori) swap (arith.ori, reversed)]", fmt.Sprint(file.Rules()))
	assert.Equal(t, rules.Constant, file.Rules()[1].Match().Args[1].Form)
}

func TestFaultsOfTheLanguage(t *testing.T) {
	missing := rules.ReadFile(func(string) ([]byte, error) { return nil, fs.ErrNotExist })
	for text, want := range map[string]string{
		"a: arith.subi(x, x) <=> 0":                                  "1:25: error: from right to left, a rule must start with an op",
		"a: arith.subi(x, y) <=> arith.addi(x, x)":                   "1:18: error: from right to left, 'y' is not bound",
		"a: arith.subi(x, y) => (arith.addi | arith.ori)(x, y)":      "1:24: error: only what a rule matches can be a choice",
		"a: (addi | arith.ori)(x, y) => x":                           "'addi' is no op",
		"a: (abs = arith.addi | arith.ori)(x, y) => x":               "'abs' has a meaning already",
		"a: arith.subi(x, y) => arith.addi(x @ arith.ori(x, y), y)":  "'x' cannot name this",
		"a: arith.subi(x, y) => arith.addi(t @ arith.ori(x, y), -t)": "'t' is a new value",
		"\ninclude \"none.rules\"":                                   "r.rules:2:1: error: cannot include 'none.rules': file does not exist",
		"module { func.func private @f() }":                          "expected a pattern such as pdl.pattern, not 'func.func'",
	} {
		_, err := rules.Parse(irtest.Context(), "r.rules", text, missing)
		assert.ErrorContains(t, err, want, text)
	}
}

func TestAFileIsReadOnceUnderAllItsNames(t *testing.T) {
	folder := t.TempDir()
	t.Chdir(folder)
	text := fmt.Sprintf(`include "../%s/a.rules" include "%s/a.rules" a: arith.addi(x, 0) => x`, filepath.Base(folder), folder)
	require.NoError(t, os.WriteFile("a.rules", []byte(text), 0o666))
	file, err := rules.Parse(irtest.Context(), "a.rules", text)
	require.NoError(t, err)
	assert.Len(t, file.Rules(), 1)
}

var binaryOps = []string{"arith.addi", "arith.subi", "arith.muli", "arith.andi", "arith.xori", "arith.shli"}

// randomRules returns rules whose replacements tell them apart, and that no rule matches again.
func randomRules(rng *rand.Rand, n, numbers int) string {
	var text strings.Builder
	var operand func(depth int) string
	op := func(depth int) string {
		return fmt.Sprintf("%s(%s, %s)", binaryOps[rng.IntN(len(binaryOps))], operand(depth), operand(depth))
	}
	operand = func(depth int) string {
		switch choice := rng.IntN(6); {
		case choice < 3 && depth > 0:
			return op(depth - 1)
		case choice == 3:
			return "#_"
		case choice == 4:
			return fmt.Sprint(rng.IntN(numbers) - 2)
		}
		return "_"
	}
	for i := range n {
		root := binaryOps[rng.IntN(len(binaryOps))]
		fmt.Fprintf(&text, "r%d: %s(%s, %s(x, %d)) => \"d.hit\"{rule = %[1]d}(x)\n",
			i, root, operand(1), binaryOps[rng.IntN(len(binaryOps))], rng.IntN(numbers)-2)
	}
	return text.String()
}

func randomOps(rng *rand.Rand, n int) string {
	values := []string{"%x", "%y"}
	var text strings.Builder
	for i := range n {
		pick := func() string { return values[max(len(values)-1-rng.IntN(6), 0)] }
		if i%3 == 0 {
			fmt.Fprintf(&text, "%%v%d = arith.constant %d : i8\n", i, rng.IntN(6)-2)
		} else {
			fmt.Fprintf(&text, "%%v%d = %s %s, %s : i8\n", i, binaryOps[rng.IntN(len(binaryOps))], pick(), pick())
		}
		values = append(values, fmt.Sprintf("%%v%d", i))
	}
	return function(text.String(), "%x : i8")
}

func TestTheTreeChoosesAsTryingEachRuleDoes(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	text := "ones: arith.andi(x, 255) => \"d.ones\"(x)\n" + randomRules(rng, 150, 6)
	ops := randomOps(rng, 1500)
	var results []string
	for _, indexed := range []bool{true, false} {
		root := irtest.ParseValid(t, ops)
		file, err := rules.Parse(root.Context(), "r.rules", text)
		require.NoError(t, err)
		patterns := file.Patterns(nil)
		for i, rule := range file.Rules() {
			if !indexed {
				patterns[i] = rule.Pattern(nil)
			}
		}
		applyAll(t, root, patterns)
		results = append(results, root.String())
	}
	assert.Greater(t, strings.Count(results[0], "d.hit"), 50)
	assert.Contains(t, results[0], "d.ones")
	assert.Equal(t, results[1], results[0])
}

// BenchmarkManyRules times a visit of 10,000 ops to which no rule applies any more, with the tree and by trying each rule.
func BenchmarkManyRules(b *testing.B) {
	for _, way := range []string{"tree", "each"} {
		for _, n := range []int{10, 100, 1000} {
			b.Run(fmt.Sprintf("%s/%d", way, n), func(b *testing.B) {
				root := irtest.ParseValid(b, randomOps(rand.New(rand.NewPCG(1, 2)), 10_000))
				file, err := rules.Parse(root.Context(), "r.rules", randomRules(rand.New(rand.NewPCG(3, 4)), n, 200))
				require.NoError(b, err)
				patterns := file.Patterns(nil)
				for i, rule := range file.Rules() {
					if way == "each" {
						patterns[i] = rule.Pattern(nil)
					}
				}
				applyAll(b, root, patterns)
				for b.Loop() {
					applyAll(b, root, patterns)
				}
			})
		}
	}
}
