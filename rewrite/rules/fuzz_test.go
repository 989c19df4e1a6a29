package rules_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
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

// FuzzParse checks that any text is refused at a place, or gives rules that leave IR valid.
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
	}, strings.Lines(string(known))) {
		f.Add(text, []byte{})
		f.Add(text, irtest.SeedEdits)
	}
	program := function(fuzzedBody, "%e, %q, %g, %w, %hi, %n : i1, vector<2xi8>, f32, i32, i8, i8")
	f.Fuzz(func(t *testing.T, text string, edits []byte) {
		ctx := irtest.Context()
		file, err := rules.Parse(ctx, "r.rules", irtest.EditWords(text, edits))
		if err != nil {
			require.Regexp(t, `^r.rules:\d+:\d+: error: `, err.Error())
			require.NotContains(t, err.Error(), "runtime error")
			return
		}
		root, err := asm.Parse(ctx, "in.mlir", program)
		require.NoError(t, err)
		for _, rule := range file.Rules() {
			for op := root.Region(0).Entry().First().Region(0).Entry().Last(); op != nil; op = op.Prev() {
				if rewrite.NewRewriter(ctx).Try(rule.Pattern(nil), op) {
					break
				}
			}
			require.NoError(t, verify.Op(root))
			rule.Numbers(mlir.I8)
			rule.Widths()
			_, _ = rule.Samples([]mlir.Type{mlir.I8, mlir.F32}, 1)
		}
	})
}
