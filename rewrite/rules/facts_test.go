package rules_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	llvmfacts "github.com/gomlir/gomlir/dialects/llvm/facts"
	"github.com/gomlir/gomlir/internal/test/irtest"
	"github.com/gomlir/gomlir/rewrite"
	"github.com/gomlir/gomlir/rewrite/rules"
)

func TestFactsAboutAnOperand(t *testing.T) {
	const (
		even   = "%c = arith.constant 14 : i8; %t = arith.andi %x, %c : i8; %r = arith.muli %t, %t : i8"
		vector = "%c = arith.constant dense<[3, 5]> : vector<2xi8>; %t = arith.minui %v, %c : vector<2xi8>; %r = arith.muli %t, %t : vector<2xi8>"
		other  = "%r = arith.muli %x, %x : i8"
	)
	for _, c := range []struct {
		body, condition string
		holds           bool
	}{
		{even, "is_nonneg(x)", true}, {other, "is_nonneg(x)", false},
		{even, "known_zero(x, ~14)", true}, {even, "known_zero(x, 3)", false}, {other, "known_zero(x, 256)", true},
		{even, "range(x, 0, 14)", true}, {even, "range(x, 0, 13)", false}, {even, "range(x, 1, 14)", false},
		{other, "range(x, -128, 127)", true}, {other, "range(x, 0, 255)", false}, {even, "range(x, 0, 14.0)", false},
		{vector, "range(x, 0, 5)", true}, {vector, "range(x, 0, 3)", false},
	} {
		_, reason := try(t, "a: arith.muli(x, x) if "+c.condition+" => x", c.body, "%r"+c.body[strings.LastIndex(c.body, " : "):])
		assert.Equal(t, c.holds, reason == "", "%s on %s: %s", c.condition, c.body, reason)
	}
	_, reason := try(t, "a: arith.negf(x) if is_nonneg(x) => x", "%r = arith.negf %f : f32", "%r : f32")
	assert.Contains(t, reason, "is false")
}

func rewritten(t *testing.T, text, module string) string {
	root := irtest.ParseValid(t, module, llvmfacts.Plugin)
	file, err := rules.Parse(root.Context(), "r.rules", text)
	require.NoError(t, err)
	_, err = (&rewrite.Driver{Patterns: file.Patterns(nil), NoFolding: true}).Run(t.Context(), root)
	require.NoError(t, err)
	return root.String()
}

func TestFactsFollowLoopsAndBranches(t *testing.T) {
	got := rewritten(t, "a: llvm.sdiv(x, #c) if c > 0 && is_nonneg(x) => llvm.udiv(x, c)", `
llvm.func @f(%n: i32) {
  %zero = llvm.mlir.constant(0 : i32) : i32
  %three = llvm.mlir.constant(3 : i32) : i32
  llvm.br ^loop(%zero, %zero : i32, i32)
^loop(%i: i32, %wraps: i32):
  %a = llvm.sdiv %i, %three : i32
  %b = llvm.sdiv %wraps, %three : i32
  %c = llvm.sdiv %n, %three : i32
  "d.use"(%a, %b, %c) : (i32, i32, i32) -> ()
  %again = llvm.icmp "slt" %i, %n : i32
  llvm.cond_br %again, ^body, ^end
^body:
  %d = llvm.sdiv %n, %three : i32
  "d.use"(%d) : (i32) -> ()
  %next = llvm.add %i, %three overflow<nsw> : i32
  %further = llvm.add %wraps, %three : i32
  llvm.br ^loop(%next, %further : i32, i32)
^end:
  llvm.return
}`)
	assert.Regexp(t, `(?s)udiv .*sdiv .*sdiv .*udiv `, got)
	assert.Equal(t, 2, strings.Count(got, "udiv"))
}

func TestFactsAreThoseOfTheIRAsItIsNow(t *testing.T) {
	const text = `
drop-flag: arith.addi{overflowFlags = nsw}(x, y) => arith.addi(x, y)
unsigned: arith.divsi(t @ arith.addi{overflowFlags = none}(x, y), 3) if is_nonneg(t) => arith.divui(t, 3)`
	got := rewritten(t, text, `
func.func @f(%x: i7) -> i8 {
  %three = arith.constant 3 : i8
  %wide = arith.extui %x : i7 to i8
  %sum = arith.addi %wide, %three overflow<nsw> : i8
  %r = arith.divsi %sum, %three : i8
  return %r : i8
}`)
	assert.NotContains(t, got, "nsw")
	assert.Contains(t, got, "divsi")
}

func TestWhatARuleMustMentionToMatch(t *testing.T) {
	const poison = "%p = ub.poison : i8; %r = arith.addi %x, %p : i8"
	const undef = "%u = llvm.mlir.undef : i8; %r = arith.addi %x, %u : i8"
	const upward = "%h = arith.truncf %f upward : f32 to f16; %r = arith.extf %h : f16 to f32"
	for _, c := range []struct{ rule, body, result, reason string }{
		{"arith.addi(x, #c) => c", poison, "%r : i8", "the constant is poison"},
		{"arith.addi(x, `#ub.poison`) => x", poison, "%r : i8", ""},
		{"arith.addi(x, #c) if c == `#ub.poison` => c", poison, "%r : i8", ""},
		{"arith.addi(x, #c) if c != 0 => x", undef, "%r : i8", "does not spell out its numbers"},
		{"arith.extf(arith.truncf(x)) => x", upward, "%r : f32", "the op has a rounding mode"},
		{"arith.extf(arith.truncf{roundingmode = #m}(x)) => x", upward, "%r : f32", ""},
	} {
		_, reason := try(t, "a: "+c.rule, c.body, c.result)
		assert.Equal(t, c.reason == "", reason == "", c.rule)
		assert.Contains(t, reason, c.reason)
	}
}
