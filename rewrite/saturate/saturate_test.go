package saturate_test

import (
	"cmp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	aritheval "github.com/gomlir/gomlir/dialects/arith/eval"
	"github.com/gomlir/gomlir/dialects/dlti"
	"github.com/gomlir/gomlir/dialects/llvm/facts"
	"github.com/gomlir/gomlir/dialects/vector"
	"github.com/gomlir/gomlir/internal/test/irtest"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite/egraph"
	"github.com/gomlir/gomlir/rewrite/rules"
	"github.com/gomlir/gomlir/rewrite/saturate"
	"github.com/gomlir/gomlir/verify"
)

func run(t testing.TB, text, program string, config saturate.Config, options ...rules.Option) (*mlir.Op, []saturate.Report) {
	t.Helper()
	root := irtest.ParseValid(t, program, facts.Plugin, dlti.Dialect, vector.Dialect)
	var err error
	config.Rules, err = rules.Parse(root.Context(), "r.rules", text, options...)
	require.NoError(t, err)
	reports, err := saturate.New(config).Run(t.Context(), root)
	require.NoError(t, err)
	require.NoError(t, verify.Op(root))
	return root, reports
}

const algebra = `
distribute: arith.muli(x, arith.addi(y, z)) <=> arith.addi(arith.muli(x, y), arith.muli(x, z))
associate: arith.addi(arith.addi(x, y), z) <=> arith.addi(x, arith.addi(y, z))
cancel: arith.subi(arith.addi(x, y), y) => x
`

func function(body string) string {
	return "func.func @f(%x: i8, %y: i8, %z: i8, %p: i1) -> i8 {\n" + strings.ReplaceAll(body, ";", "\n") + "\n}"
}

func TestSaturation(t *testing.T) {
	const use = `"d.use"(%u) : (i8) -> ();`
	for name, c := range map[string]struct{ rules, before, after string }{
		"constants fold": {
			algebra, "%a = arith.constant 3 : i8; %b = arith.addi %x, %a : i8; %c = arith.addi %b, %a : i8; return %c : i8",
			"%a = arith.constant 6 : i8; %c = arith.addi %x, %a : i8; return %c : i8",
		},
		"facts hold of new terms": {
			"commute: arith.shrui(arith.andi(x, y), #c) => arith.andi(arith.shrui(x, c), arith.shrui(y, c))\n" +
				"mask: arith.andi(x, #m) if known_zero(x, ~m) => x",
			"%m = arith.constant -16 : i8; %c = arith.constant 4 : i8; %a = arith.andi %x, %m : i8; %r = arith.shrui %a, %c : i8; return %r : i8",
			"%c = arith.constant 4 : i8; %r = arith.shrui %x, %c : i8; return %r : i8",
		},
		"a tie changes nothing": {rules: algebra, before: "%a = arith.addi %x, %y overflow<nsw> : i8; %b = arith.addi %a, %z : i8; return %b : i8"},
		"the plain op stands for both": {
			"", "%u = arith.addi %x, %y overflow<nsw> : i8;" + use + "%r = arith.addi %y, %x : i8; return %r : i8",
			"%u = arith.addi %x, %y : i8;" + use + "return %u : i8",
		},
		"a refinement is not turned round": {
			rules:  "spread: arith.shli{overflowFlags = nsw}(x, 1) => arith.addi(x, x)",
			before: "%c = arith.constant 1 : i8; %u = arith.shli %x, %c overflow<nsw> : i8;" + use + "%r = arith.addi %x, %x : i8; return %r : i8",
			after:  "%u = arith.addi %x, %x : i8;" + use + "return %u : i8",
		},
		"branches share what is always defined": {
			"", "cf.cond_br %p, ^a, ^b; ^a: %a = arith.muli %x, %y : i8; return %a : i8; ^b: %b = arith.muli %y, %x : i8; return %b : i8",
			"%a = arith.muli %x, %y : i8; cf.cond_br %p, ^a, ^b; ^a: return %a : i8; ^b: return %a : i8",
		},
		"branches do not share a division": {
			before: "cf.cond_br %p, ^a, ^b; ^a: %a = arith.divui %x, %y : i8; return %a : i8; ^b: %b = arith.divui %x, %y : i8; return %b : i8",
		},
		"nor an unregistered op": {
			rules:  `pure "d.f"`,
			before: `cf.cond_br %p, ^a, ^b; ^a: %a = "d.f"(%x) : (i8) -> i8; return %a : i8; ^b: %b = "d.f"(%x) : (i8) -> i8; return %b : i8`,
		},
		"a new op stays out of loops": {
			algebra,
			"scf.for %i = %x to %y step %z : i8 { %a = arith.muli %x, %i : i8; %b = arith.muli %y, %i : i8; %u = arith.addi %a, %b : i8;" +
				use + "}; return %x : i8",
			"%s = arith.addi %x, %y : i8; scf.for %i = %x to %y step %z : i8 { %u = arith.muli %i, %s : i8;" + use + "}; return %x : i8",
		},
		"remaining operands": {
			`pure "d.all", "d.id"  skip: "d.all"("d.id"(x), rest...) => "d.all"(x, rest...)`,
			`%i = "d.id"(%x) : (i8) -> i8; %r = "d.all"(%i, %y, %z) : (i8, i8, i8) -> i8; return %r : i8`,
			`%r = "d.all"(%x, %y, %z) : (i8, i8, i8) -> i8; return %r : i8`,
		},
		"an unknown region is a scope of its own": {
			algebra, `"d.hold"() ({ %a = arith.addi %x, %y : i8; %u = arith.subi %a, %y : i8;` + use + `}) : () -> (); return %x : i8`,
			`"d.hold"() ({ "d.use"(%x) : (i8) -> () }) : () -> (); return %x : i8`,
		},
		"a cycle in a graph region": {
			rules:  algebra,
			before: `"d.hold"() ({ %a = arith.addi %u, %y : i8; %u = arith.subi %a, %y : i8;` + use + `}) : () -> (); return %x : i8`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			root, _ := run(t, c.rules, function(c.before), saturate.Config{})
			irtest.Expect(t, root, function(cmp.Or(c.after, c.before)))
		})
	}
}

func TestIndexKeepsTheWidthOfItsModule(t *testing.T) {
	const program = `module attributes {dlti.dl_spec = #dlti.dl_spec<index = 32 : i64>} {
		func.func @f() -> index {
			%a = arith.constant -1 : index
			%b = arith.constant 31 : index
			%r = arith.shrui %a, %b : index
			return %r : index
		}
	}`
	root, _ := run(t, "", program, saturate.Config{})
	assert.Contains(t, root.String(), "arith.constant 1 : index")
}

func TestReductionsTakePartUnlessTheyAreMasked(t *testing.T) {
	const program = `func.func @f(%x: i8, %m: vector<4xi1>) -> (i8, i8) {
		%v = vector.broadcast %x : i8 to vector<4xi8>
		%all = vector.reduction <or>, %v : vector<4xi8> into i8
		%some = vector.mask %m { vector.reduction <or>, %v : vector<4xi8> into i8 } : vector<4xi1> -> i8
		return %all, %some : i8, i8
	}`
	root, _ := run(t, "any: vector.reduction{kind = or}(vector.broadcast(x: i8)) => x", program, saturate.Config{})
	assert.Regexp(t, `%1 = vector.mask %arg1 { vector.reduction <or>, %0 .*\s+return %arg0, %1 `, root.String())
}

func TestAnUnregisteredOpIsNotItsMaskedTwin(t *testing.T) {
	const program = `func.func @f(%v: vector<4xi8>, %m: vector<4xi1>) -> (i8, i8) {
		%all = "my.sum"(%v) : (vector<4xi8>) -> i8
		%some = vector.mask %m { "my.sum"(%v) : (vector<4xi8>) -> i8 } : vector<4xi1> -> i8
		return %all, %some : i8, i8
	}`
	root, _ := run(t, `pure "my.sum"`, program, saturate.Config{})
	assert.Regexp(t, `%1 = vector.mask %arg1 { "my.sum"\(%arg0\) .*\s+return %0, %1 `, root.String())
}

func TestLimitsAreKeptAndReported(t *testing.T) {
	_, reports := run(t, associate+commute, longSum(12), saturate.Config{MaxNodes: 500})
	assert.Equal(t, egraph.TooManyNodes, reports[0].Outcome)
	assert.LessOrEqual(t, reports[0].Nodes, 500)
	_, reports = run(t, associate+commute, longSum(12), saturate.Config{MaxRounds: 2})
	assert.Equal(t, egraph.Report{Outcome: egraph.TooManyRounds, Rounds: 2, Busiest: "associate"}, reports[0].Report)
}

func TestRulesThatCannotWorkAreNamed(t *testing.T) {
	file, err := rules.Parse(irtest.Context(facts.Plugin), "r.rules", `
		a: "d.f"(x) => x
		b: llvm.freeze(llvm.freeze(x)) => llvm.freeze(x)
		c: memref.store(memref.load(m), m) => ()`)
	require.NoError(t, err)
	assert.Regexp(t, `(?s):2:3: warning: .*pure "d.f".*another result each time.*'memref.store' may have effects`,
		saturate.New(saturate.Config{Rules: file}).LeftOut().Error())
}

func TestRulesThatContradictEachOtherAreAnError(t *testing.T) {
	root := irtest.ParseValid(t, function("%c = arith.constant 3 : i8; %r = arith.muli %c, %c : i8; return %r : i8"))
	file, err := rules.Parse(root.Context(), "r.rules", "a: arith.muli(#a, #b) => a * b  b: arith.muli(#a, #b) => a + b")
	require.NoError(t, err)
	_, err = saturate.New(saturate.Config{Rules: file}).Run(t.Context(), root)
	assert.ErrorContains(t, err, "the rules make 9 : i8 equal to 6 : i8 in @f")
}

func TestANamedOpIsNotTakenFromBeforeARefinement(t *testing.T) {
	// The rule matches once nsw is dropped. Its t is then not the t of the program, which is poison for 127.
	const pick = `pick: arith.select(c, t @ arith.xori(arith.addi{overflowFlags = none}(x, 1), 5), x) =>
		arith.xori(x, arith.andi(arith.xori(t, x), arith.extsi(c) : i8))`
	root := irtest.ParseValid(t, function("%c = arith.constant 1 : i8; %k = arith.constant 5 : i8; %a = arith.addi %x, %c overflow<nsw> : i8;"+
		"%t = arith.xori %a, %k : i8; %e = arith.extsi %p : i1 to i8; %d = arith.xori %t, %x : i8; %m = arith.andi %d, %e : i8;"+
		"%u = arith.xori %x, %m : i8; %r = arith.select %p, %t, %x : i8; %s = arith.select %p, %u, %r : i8; return %s : i8"), aritheval.Plugin)
	file, err := rules.Parse(root.Context(), "r.rules", pick)
	require.NoError(t, err)
	_, err = saturate.New(saturate.Config{Rules: file}).Run(t.Context(), root)
	require.NoError(t, err)
	results, err := interp.New(root).Call("f", 127, 0, 0, false)
	require.NoError(t, err)
	assert.Equal(t, "127", results[0].String())
}
