package rules_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/pdl/patterns"
	"github.com/gomlir/gomlir/internal/test/irtest"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
	"github.com/gomlir/gomlir/rewrite/rules"
	"github.com/gomlir/gomlir/verify"
)

const fuzzedBody = `%z = arith.constant 0 : i8; %c = arith.constant 4 : i8; %k = arith.constant 4.0 : f32; %s = arith.constant dense<2> : vector<2xi8>;
%a = arith.addi %x, %z : i8; %b = arith.addi %a, %c : i8; %p = arith.muli %b, %c : i8; %q = arith.muli %v, %s : vector<2xi8>;
%e = arith.cmpi ne, %p, %c : i8; %g = arith.divf %f, %k fastmath<fast> : f32; %w = arith.extsi %x : i8 to i32;
%lo, %hi = arith.mului_extended %x, %c : i8; %l = memref.load %m[%i] : memref<4xi8>; memref.store %l, %m[%i] : memref<4xi8>;
%n = "d.a"(%x, %y) {k} : (i8, i8) -> i8`

// These patterns of PDL all apply to fuzzedBody.
const (
	factor = `pdl.pattern @factor : benefit(1) { %a = operand %t = type : i8 %ts = types %zero = attribute = 0 : i8
  %z = operation "arith.constant" {"value" = %zero} -> (%t : !pdl.type) %v = result 0 of %z
  %sum = operation "arith.addi"(%a, %v : !pdl.value, !pdl.value) -> (%ts : !pdl.range<type>)
  rewrite %sum { %new = operation "arith.muli"(%a, %v : !pdl.value, !pdl.value) replace %sum with %new } }`
	ranges = `pdl.pattern : benefit(2) { %xs = operands %t = type %x = operand : %t %k = attribute %ts = types : [i8]
  %op = operation "d.a"(%x, %xs : !pdl.value, !pdl.range<value>) {"k" = %k} -> (%ts : !pdl.range<type>)
  rewrite %op { %all = range %xs, %x : !pdl.range<value>, !pdl.value
    %new = operation "d.b"(%all : !pdl.range<value>) {"n" = %k} -> (%t : !pdl.type)
    %rs = results of %new replace %op with(%rs : !pdl.range<value>) } }`
	twoRoots = `pdl.pattern : benefit(0) { %m = operand %at = operands %t = type
  %load = operation "memref.load"(%m, %at : !pdl.value, !pdl.range<value>) -> (%t : !pdl.type) %l = results 0 of %load -> !pdl.value
  %store = operation "memref.store"(%l, %m, %at : !pdl.value, !pdl.value, !pdl.range<value>)
  rewrite %load { erase %store erase %load } }`
)

// FuzzParse checks that any text, of rules or of PDL, is refused at a place, or gives patterns that leave IR valid.
func FuzzParse(f *testing.F) {
	known, err := os.ReadFile("../../interp/checker/testdata/right.rules")
	require.NoError(f, err)
	for _, text := range slices.AppendSeq([]string{
		"a: arith.cmpi{predicate = #p}(t @ arith.muli(x: T, #c), 4 : i8) if (c + 1) * 2 > ~smax(x) && p != slt " +
			"=> arith.select(true, (false), c < 2.0)",
		"pure \"d.a\"\nb: \"d.a\"{k}(x, rest...) => \"d.b\"{n = 2, m = `[1]`}(rest..., unsigned(3) : i8) : `i8`",
		"version 1 c: arith.muli(x, #c) if is_pow2(c) || uses(x) > width(x) % 3 => arith.shli{overflowFlags = " +
			"nsw | nuw}(x, log2(c) << min(c, 1) >> abs(-c))",
		"d: arith.divf{fastmath = arcp}(x, #c) if !is_nan(c) && is_float(x) => arith.mulf(x, max(-1.0 / c, inf))",
		"e: arith.extsi(x: T) : i32 if element(x) == i8 && !is_shaped(T) => arith.extsi(arith.addi(arith.extsi(x) : i16, -width(x) : i16))",
		"f: arith.mului_extended(x, _) => (arith.mulsi_extended(x, x)[0], umax(x) ^ 0xf & smin(type(x)))",
		"g: memref.store(memref.load(m, at...), m, at...) => ()",
		"h: (op = arith.addi | arith.muli)(op(a, b), c) <=> op(a, op(b, c))",
		"i: ordered((arith.addi | arith.ori)(a, 0)) => t @ arith.xori(a, u @ 0) if cheaper && is_const(a)",
		"j: arith.muli(x, #c) if is_nonneg(x) || known_zero(x, ~c) && range(x, ctz(c), popcount(c) + clz(c)) => " +
			"arith.addi(t @ arith.shli(x, 1), t)",
		"k: arith.divf{fastmath = #f}(x, y) if f & nsz != none => arith.mulf{fastmath = f | nnan}(x, y)",
		"include \"factor.mlir\"\ncommutative \"d.a\"\nl: \"d.a\"(x, y) if is_even(y) => x",
		factor, ranges, twoRoots,
	}, strings.Lines(string(known))) {
		f.Add(text, []byte{})
		f.Add(text, irtest.SeedEdits)
	}
	f.Fuzz(func(t *testing.T, text string, edits []byte) { survives(t, irtest.EditWords(text, edits)) })
}

func survives(t testing.TB, text string) {
	ctx := irtest.Context(patterns.Plugin)
	isEven := rules.Predicate("is_even", func(args ...rules.Binding) bool { return len(args)%2 == 0 })
	file, err := rules.Parse(ctx, "r.rules", text, isEven, rules.ReadFile(func(string) ([]byte, error) { return []byte(factor), nil }))
	if err != nil {
		require.Regexp(t, `^\S.*:\d+:\d+: error: `, err.Error())
		require.NotContains(t, err.Error(), "runtime error")
		return
	}
	root, err := asm.Parse(ctx, "in.mlir", function(fuzzedBody, "%e, %q, %g, %w, %hi, %n : i1, vector<2xi8>, f32, i32, i8, i8"))
	require.NoError(t, err)
	for _, pattern := range file.Patterns(nil) {
		for op := root.Region(0).Entry().First().Region(0).Entry().Last(); op != nil; op = op.Prev() {
			if pattern.AppliesTo(op.Info()) && rewrite.NewRewriter(ctx).Try(pattern, op) {
				break
			}
		}
		require.NoError(t, verify.Op(root))
	}
	for _, rule := range file.Rules() {
		rule.Numbers(mlir.I8)
		rule.Widths()
		_, _ = rule.Samples([]mlir.Type{mlir.I8, mlir.F32}, 1)
	}
}
