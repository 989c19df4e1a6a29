package rules_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/dialects/dlti"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/vector"
	"github.com/gomlir/gomlir/internal/test/irtest"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
	"github.com/gomlir/gomlir/rewrite/rules"
)

// function wraps ops, separated by semicolons, so that %r stays in use.
func function(body, result string) string {
	return "func.func @f(%x: i8, %y: i8, %f: f32, %v: vector<2xi8>, %m: memref<4xi8>, %i: index) {\n" +
		strings.ReplaceAll(body, ";", "\n") + "\n\"d.use\"(" + strings.Replace(result, " : ", ") : (", 1) + ") -> ()\nreturn\n}"
}

// try runs the rules once on the op before the use, and returns the last reason that they gave.
func try(t *testing.T, text, body, result string) (root *mlir.Op, reason string) {
	root = irtest.ParseValid(t, function(body, result), llvm.Dialect)
	file, err := rules.Parse(root.Context(), "r.rules", text)
	require.NoError(t, err)
	r := rewrite.NewRewriter(root.Context())
	r.Watch(rewrite.Listener(func(e rewrite.Event) { reason += e.Reason }))
	r.Try(file.Patterns(nil)[0], root.Region(0).Entry().First().Region(0).Entry().Last().Prev().Prev())
	return root, reason
}

func TestRulesRewrite(t *testing.T) {
	const i8, i1, f32 = "%r : i8", "%r : i1", "%r : f32"
	for _, c := range []struct{ rule, before, result, after, afterResult string }{
		{"commuted: arith.addi(x, 0) => x", "%c = arith.constant 0 : i8; %r = arith.addi %c, %y : i8", i8, "", "%y : i8"},
		{"ones: arith.andi(x, 255) => x", "%c = arith.constant -1 : i8; %r = arith.andi %x, %c : i8", i8, "", "%x : i8"},
		{"backtrack: arith.xori(arith.xori(a, b), a) => b", "%t = arith.xori %x, %y : i8; %r = arith.xori %y, %t : i8", i8, "", "%x : i8"},
		{"splat: arith.subi(x, x) => -1", "%r = arith.subi %v, %v : vector<2xi8>", "%r : vector<2xi8>",
			"%r = arith.constant dense<-1> : vector<2xi8>", ""},
		{
			"wraps: arith.muli(t @ arith.muli(x, #a), #b) => arith.muli(x, a * b + 1 - 1) if uses(t) == 1",
			"%c = arith.constant 20 : i8; %t = arith.muli %x, %c : i8; %r = arith.muli %t, %c : i8", i8,
			"%c = arith.constant -112 : i8; %r = arith.muli %x, %c : i8", "",
		},
		{
			"props: arith.cmpi{predicate = #p}(x, y) if p == eq || p == ne => arith.cmpi{predicate = p}(arith.subi(x, y), 0)",
			"%r = arith.cmpi ne, %x, %y : i8", i1, "%d = arith.subi %x, %y : i8; %z = arith.constant 0 : i8; %r = arith.cmpi ne, %d, %z : i8", "",
		},
		{
			"flags: arith.divf{fastmath = arcp}(x, #c) => arith.mulf{fastmath = nnan | nsz}(x, -1.0 / c)",
			"%c = arith.constant 4.0 : f32; %r = arith.divf %f, %c fastmath<fast> : f32", f32,
			"%c = arith.constant -0.25 : f32; %r = arith.mulf %f, %c fastmath<nnan,nsz> : f32", "",
		},
		{
			"types: arith.extsi(x: T) : i32 if T == i8 && !is_shaped(x) => arith.extsi(arith.addi(arith.extsi(x) : i16, -width(x) : i16))",
			"%r = arith.extsi %x : i8 to i32", "%r : i32",
			"%w = arith.extsi %x : i8 to i16; %c = arith.constant -8 : i16; %s = arith.addi %w, %c : i16; %r = arith.extsi %s : i16 to i32", "",
		},
		{
			"select: arith.extui(b: i1) => arith.select(b, 1, 0)", "%b = arith.trunci %x : i8 to i1; %r = arith.extui %b : i1 to i8", i8,
			"%b = arith.trunci %x : i8 to i1; %1 = arith.constant 1 : i8; %0 = arith.constant 0 : i8; %r = arith.select %b, %1, %0 : i8", "",
		},
		{
			"results: arith.mului_extended(x, 1) => (x, 0)", "%c = arith.constant 1 : i8; %l, %r = arith.mului_extended %x, %c : i8", i8,
			"%r = arith.constant 0 : i8", "",
		},
		{"pick: arith.muli(x, y) => arith.mulsi_extended(x, y)[0]", "%r = arith.muli %x, %y : i8", i8,
			"%r, %h = arith.mulsi_extended %x, %y : i8", ""},
		{"erase: memref.store(memref.load(m, at...), m, at...) => ()",
			"%l = memref.load %m[%i] : memref<4xi8>; memref.store %l, %m[%i] : memref<4xi8>", "%x : i8", "", ""},
		{
			"pure \"d.neg\"\ncommutative \"d.add\"\nforeign: \"d.add\"{mode = \"fast\"}(x, \"d.neg\"(y)) => \"d.sub\"{n = 2, map = `[1]`}(x, y)",
			`%n = "d.neg"(%x) : (i8) -> i8; %r = "d.add"(%n, %y) {mode = "fast"} : (i8, i8) -> i8`, i8,
			`%r = "d.sub"(%y, %x) {n = 2, map = [1]} : (i8, i8) -> i8`, "",
		},
		{
			`impure: "d.neg"("d.neg"(x)) => x`, `%n = "d.neg"(%x) : (i8) -> i8; %r = "d.neg"(%n) : (i8) -> i8`, i8,
			`%n = "d.neg"(%x) : (i8) -> i8`, "%x : i8",
		},
	} {
		t.Run(c.rule, func(t *testing.T) {
			root, reason := try(t, c.rule, c.before, c.result)
			assert.Empty(t, reason)
			if c.afterResult == "" {
				c.afterResult = c.result
			}
			irtest.Expect(t, root, function(c.after, c.afterResult))
		})
	}
}

func TestRulesThatDeclineSayWhyAndChangeNothing(t *testing.T) {
	const body = "%c = arith.constant 6 : i8; %z = arith.constant -0.0 : f32; %g = arith.addf %f, %z : f32; " +
		"%t = arith.fptosi %g : f32 to i8; %r = arith.muli %t, %c : i8"
	for rule, want := range map[string]string{
		"arith.muli(x, 2) => x":   "'2' does not match: the constant is 6 : i8",
		"arith.muli(x, 262) => x": "'262' does not match",
		"arith.muli(x, x) => x":   "'x' does not match: it differs from the first 'x'",
		"arith.muli(arith.addi(x, y), _) => x": "'arith.addi(x, y)' does not match: the " +
			"operand is result #0 of 'arith.fptosi'",
		"arith.muli(arith.fptosi(arith.addf(_, 0.0)), y) => y":    "'0.0' does not match: the constant is -0.0",
		"arith.muli(x: i32, y) => x":                              "the type is i8",
		"arith.muli{overflowFlags = nsw}(x, y) => x":              "'overflowFlags' is none",
		"arith.muli(x, #c) if c > 0 && is_pow2(c) => x":           "'is_pow2(c)' is false",
		"arith.muli(x, #c) if 1 / (c - 6) > 0 => x":               "it divides by zero",
		"arith.muli(x, #c) => arith.extui(arith.addi(x, 1)) : i4": "would be invalid",
		"arith.muli(x, #c) => arith.extui(x) : i16":               "the replacement gives (i16), but the op gives (i8)",
		"arith.muli(x, #c) => arith.trunci(arith.addi(1, 2))":     "cannot be inferred",
		"r @ arith.muli(x, y) => arith.addi(r, x)":                "uses the op that it replaces",
	} {
		root, reason := try(t, "a: "+rule, body, "%r : i8")
		assert.Contains(t, reason, want, rule)
		irtest.Expect(t, root, function(body, "%r : i8"))
	}
}

// applied returns a module after the rules have been applied to all of it.
func applied(t *testing.T, text, program string) string {
	root := irtest.ParseValid(t, program, dlti.Dialect, vector.Dialect)
	file, err := rules.Parse(root.Context(), "r.rules", text)
	require.NoError(t, err)
	r := rewrite.NewRewriter(root.Context())
	for _, op := range slices.Collect(root.Walk()) {
		if op.Name() == "vector.reduction" || op.Name() == "arith.muli" {
			r.Try(file.Patterns(nil)[0], op)
		}
	}
	return root.String()
}

func TestARuleLeavesAMaskedOp(t *testing.T) {
	got := applied(t, "any: vector.reduction{kind = or}(vector.broadcast(x: i8)) => x", `
		func.func @f(%x: i8, %m: vector<4xi1>) -> (i8, i8) {
			%v = vector.broadcast %x : i8 to vector<4xi8>
			%all = vector.reduction <or>, %v : vector<4xi8> into i8
			%some = vector.mask %m { vector.reduction <or>, %v : vector<4xi8> into i8 } : vector<4xi1> -> i8
			return %all, %some : i8, i8
		}`)
	assert.Regexp(t, `%1 = vector.mask %arg1 { vector.reduction <or>, %0 .*\s+return %arg0, %1 `, got)
}

func TestAnIndexHasTheWidthOfItsModule(t *testing.T) {
	got := applied(t, "w: arith.muli(x, #c) if c < 0 && is_pow2(c) => arith.shli(x, width(x) - 1 - clz(c))", `
		module attributes {dlti.dl_spec = #dlti.dl_spec<index = 32>} {
			func.func @f(%x: index) -> index {
				%c = arith.constant 2147483648 : index
				%r = arith.muli %x, %c : index
				return %r : index
			}
		}`)
	assert.Contains(t, got, "arith.shli %arg0, %c31")
}

func TestFaultsAreLocated(t *testing.T) {
	for text, want := range map[string]string{
		"version 2":                                              "1:1: error: this gomlir reads rules of version 1, not 2",
		"a: arith.addi(x, y) => x\nversion 1":                    "2:1: error: the version must come first",
		"a: arith.addi(x, y) -> x":                               "1:21: error: unexpected",
		"arith.addi(x, y) => x":                                  "1:11: error: unexpected '('",
		"a: arith.addi(x, $) => x":                               "1:18: error:",
		"a: x => x":                                              "1:4: error: a rule must start with an op",
		"a: arith.addii(x, y) => x":                              "1:4: error: unknown op 'arith.addii'; did you mean arith.addi?",
		"a: my.op(x) => x":                                       `write "my.op"`,
		"a: arith.addi(x) => x":                                  "takes the operands (lhs, rhs), not 1",
		"a: arith.addi(x, y) => z":                               "1:24: error: 'z' is not bound",
		"a: arith.addi(x, y) => x + 1":                           "match it as the constant #x",
		"a: arith.addi(x, #x) => x":                              "'x' is a constant here, but a value before",
		"a: arith.addi(x, 1.5) => x":                             "1:18: error: '1.5' is a float",
		"a: arith.addi(x: f32, y) => x":                          "not f32",
		"a: arith.addi(arith.addf(x, y), z) => z":                "1:15: error:",
		"a: arith.addi(x, y) => arith.addf(x, y)":                "1:24: error:",
		"a: arith.addi(x, y) => (x, y)":                          "the number of values is 2",
		"a: arith.addi(x, y) if x => x":                          "'x' is a value, not a condition",
		"a: arith.addi(x, #c) if is_pow(c) => x":                 "did you mean is_pow2?",
		"a: arith.addi(x, y) => 1 / 0":                           "divides by zero",
		"a: arith.addi(x, y) => 1 << 99999999":                   "shifts",
		"a: arith.addi(x: `vector<`, y) => x":                    "1:18: error:",
		"a: arith.cmpi{predicates = eq}(x, y) => true":           "did you mean predicate?",
		"a: arith.cmpi{predicate = lt}(x, y) => true":            "1:27: error: expected one of eq, ne",
		"a: arith.cmpi(x, y) => arith.cmpi(y, x)":                "needs the property 'predicate'",
		"a: arith.addi(arith.mului_extended(x, y), z) => z":      "has 2 results",
		"a: func.return(x) => ()":                                "terminator",
		"a: arith.select(c, x, y) => scf.if(c)":                  "regions",
		"a: arith.addi(x, y) ⇒ x":                                `1:21: error: unexpected character '\u21d2'`,
		`pure "arith.addi"`:                                      "is registered",
		"a: arith.addi(x, y) => x\na: arith.subi(x, y) => x":     "2:1: error: there is a rule named 'a' already",
		"a: arith.addi(x, y) => " + strings.Repeat("(", 100_000): "at most 2000 tokens",
	} {
		_, err := rules.Parse(irtest.Context(), "r.rules", text)
		assert.ErrorContains(t, err, want, text[:min(len(text), 80)])
	}
	_, err := rules.Parse(irtest.Context(), "r.rules", "\ufeff// two faults\r\na: arith.addi(x, y) => z\r\nb-2x: arith.subi(x, y) => w\r\n")
	assert.Regexp(t, `^r.rules:2:24: .*\nr.rules:3:27: .*$`, err.Error())
}
