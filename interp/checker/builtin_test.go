package checker_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/internal/test/irtest"
	"github.com/gomlir/gomlir/interp/checker"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

var (
	integerOps = strings.Fields("addi subi muli divsi divui ceildivsi ceildivui floordivsi remsi remui andi " +
		"ori xori shli shrsi shrui maxsi maxui minsi minui")
	floatOps   = strings.Fields("addf subf mulf divf remf maximumf minimumf maxnumf minnumf")
	predicates = strings.Fields("eq ne slt sle sgt sge ult ule ugt uge")
)

// TestBuiltInFoldsOnNarrowTypes tries each binary op with itself, with constants and on top of related ops.
func TestBuiltInFoldsOnNarrowTypes(t *testing.T) {
	var ops, matches []string
	for _, name := range append(integerOps, floatOps...) {
		ops = append(ops, "arith."+name)
	}
	for _, name := range append(strings.Fields("arith.cmpi arith.mului_extended arith.mulsi_extended "+
		"arith.addui_extended llvm.shl llvm.or llvm.icmp"), ops...) {
		matches = append(matches, name+"(x, x)", name+"(x, #c)", name+"(#c, x)", name+"(#a, #b)")
	}
	for _, outer := range strings.Fields("addi subi muli andi ori xori divsi divui") {
		for _, inner := range strings.Fields("addi subi muli andi xori") {
			matches = append(matches, fmt.Sprintf("arith.%s(arith.%s(x, #a), #b)", outer, inner),
				fmt.Sprintf("arith.%s(arith.%s(x, y), y)", outer, inner))
		}
	}
	matches = append(matches, "arith.select(c, #a, #b)", "arith.select(arith.cmpi(x, y), x, y)",
		"arith.trunci(arith.extsi(x))", "arith.cmpi(arith.extui(x), #c)")
	var text strings.Builder
	for i, match := range matches {
		replacement := "0"
		if strings.Contains(match, "extended") {
			replacement = "(0, 0)"
		}
		fmt.Fprintf(&text, "case-%d: %s => %s\n", i, match, replacement)
	}
	ctx := irtest.Context(semantics)
	options := checker.Config{Types: []mlir.Type{mlir.I1, ctx.IntType(3), mlir.F32}}
	checked := 0
	for i, rule := range parseRules(t, ctx, text.String()) {
		verdict, err := options.Canonical(t.Context(), rule)
		require.NoError(t, err)
		assert.Nil(t, verdict.Wrong, "%s\nbefore: %s\nafter: %s", matches[i], verdict.Before, verdict.After)
		checked += min(verdict.Runs, 1)
	}
	assert.Greater(t, checked, len(matches)/2)
}

// randomFunction returns integer arithmetic under branches and loops, with many chances to simplify.
func randomFunction(random *rand.Rand) string {
	var text strings.Builder
	text.WriteString("func.func @f(%v0: i8, %v1: i8) -> i8 {\n")
	n := 2
	pick := func() int { return max(n-1-random.IntN(4), 0) }
	one := func(list []string) string { return list[random.IntN(len(list))] }
	for ; n < 14; n++ {
		a, b := pick(), pick()
		switch kind := random.IntN(10); {
		case kind < 3:
			fmt.Fprintf(&text, "%%v%d = arith.constant %s : i8\n", n, one(strings.Fields("0 1 -1 2 7 127 -128")))
		case kind < 8:
			fmt.Fprintf(&text, "%%v%d = arith.%s %%v%d, %%v%d : i8\n", n, one(integerOps), a, b)
		case kind < 9:
			fmt.Fprintf(&text, "%%c%d = arith.cmpi %s, %%v%d, %%v%d : i8\n", n, one(predicates), a, b)
			fmt.Fprintf(&text, "%%v%d = scf.if %%c%[1]d -> i8 { scf.yield %%v%d : i8 } else { scf.yield %%v%d : i8 }\n", n, pick(), pick())
		default:
			fmt.Fprintf(&text, "%%s%d = arith.constant 50 : i8\n"+
				"%%v%[1]d = scf.for %%i = %%v%d to %%v%d step %%s%[1]d iter_args(%%a = %%v%[4]d) -> i8 : i8 {\n", n, a, b, pick())
			fmt.Fprintf(&text, "%%b = arith.%s %%a, %%v%d : i8\nscf.yield %%b : i8\n}\n", one(integerOps), pick())
		}
	}
	text.WriteString("%r = arith.xori %v13, %v11 : i8\nreturn %r : i8\n}")
	return text.String()
}

func TestBuiltInPatternsOnRandomFunctions(t *testing.T) {
	random, w := rand.New(rand.NewPCG(1, 2)), new(checker.Watcher)
	for range 80 {
		text := randomFunction(random)
		_, err := (&rewrite.Driver{Canonical: true, Watcher: w}).Run(t.Context(), irtest.ParseValid(t, text, semantics))
		assert.NoError(t, err, text)
	}
	assert.Greater(t, w.Tally().Proved+w.Tally().Tested, 300)
}
