package tests

import (
	"context"
	"os"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/tool"
	"github.com/gomlir/gomlir/tool/standard"
)

const twoProducts = `func.func private @square(%x: i32) -> i32 {
  %y = arith.muli %x, %x : i32
  return %y : i32
}
func.func @f(%x: i32, %y: i32) -> i32 {
  %one = arith.constant 1 : i32
  %a = arith.addi %x, %one : i32
  %b = arith.addi %a, %one : i32
  %c = arith.divui %b, %b : i32
  %d = call @square(%c) : (i32) -> i32
  %e = arith.subi %d, %y : i32
  return %e : i32
}
`

func onBench(ctx context.Context, args ...string) (stdout, stderr string, code int) {
	var out, log strings.Builder
	code = standard.New("gomlir").Run(ctx, tool.Streams{Stdin: strings.NewReader(twoProducts), Stdout: &out, Stderr: &log}, args...)
	return out.String(), log.String(), code
}

func TestWorkbenchFlags(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{
		"cheaper": "self: arith.divui(x, x) => 1 if cheaper\nworse: arith.subi(x, y) if cheaper => arith.addi(x, arith.subi(0, y))",
		"cycle":   "there: arith.subi(x, y) => arith.xori(x, y)\nback: arith.xori(x, y) => arith.subi(x, y)",
		"right":   "same: arith.subi(arith.addi(x: i32, y), y) => x",
		"foreign": `twice: "d.neg"("d.neg"(x)) => x`,
		"typo":    "a: arith.adi(x, y) => x",
	} {
		require.NoError(t, os.WriteFile(name, []byte(text), 0o600))
	}
	for _, c := range []struct {
		args, stdout, stderr string
		code                 int
	}{
		{"opt --list-patterns", `(?m)^func-call-directly +func.call_indirect$`, "^$", 0},
		{"opt --canonicalize=enable-patterns=func-call-directly", `(?s)arith.addi.*arith.addi`, "^$", 0},
		{"opt --canonicalize=disable-patterns=func-call-directly", `arith.addi %arg0, %c2_i32`, "^$", 0},
		{"opt --canonicalize=disable-patterns=func-call-direct", "^$", "did you mean func-call-directly", 1},
		{"opt --canonicalize --trace-rewrites=color", "", "\x1b\\[31m  - ", 0},
		{"opt --canonicalize --trace-rewrites=xml", "^$", "text, color or json", 2},
		{"opt --canonicalize --max-rewrites=0", `(?s)arith.addi.*arith.addi`, "^$", 0},
		{"opt --canonicalize --check-rewrites", "", `^([1-9]) of [1-9] rewrites passed`, 0},
		{"opt --convert-arith-to-llvm --max-rewrites=1 --trace-rewrites", `(?s)llvm.mul.*arith.addi`,
			`(?s)\+ %new0 = llvm.mul.*rewrite #1, the last that is allowed`, 0},
		{"opt --rules cheaper", "^$", "cheaper:1:1: error: rule 'self' asks what is cheaper", 1},
		{"opt --rules cheaper --target=gfx90a --trace-rewrites=json --why-not worse", `arith.subi %\d, %arg1`,
			`(?s)"rule":"self".*"saved":[1-9].*it is not cheaper`, 0},
		{"opt --rules cycle", "^$", "these rules form a cycle: back -> there -> back", 1},
		{"opt --rules typo", "^$", "typo:1:4: error: .*arith.addi.*\na: arith.adi", 1},
		{"opt --rules missing", "^$", "missing", 1},
		{"opt --pass-pipeline=builtin.module(func.func(apply-rules{file=cheaper})) --target=gfx90a", "arith.constant 1", "^$", 0},
		{"opt --inline=cost-threshold=0 --target=gfx90a", "call @square", "^$", 0},
		{"opt --inline=cost-threshold=100 --target=gfx90a", `^module \{\n  func.func @f`, "^$", 0},
		{"rules check cycle", "(?s)WRONG +there.*WRONG +back", "rule 'there' is wrong", 1},
		{"rules check right --solver=none", `^tested +same: \d+ runs; samples of i32\n$`, "^$", 0},
		{"rules check foreign --solver=none", "^unchecked +twice: .*'d.neg'", "1 of the rules could not be checked; --allow-unchecked", 1},
		{"rules check foreign --solver=none --allow-unchecked", "^unchecked", "^$", 0},
		{"rules check right --solver=none --emit-smt=-", `(?s)\(check-sat`, "^$", 0},
		{"rules check right --solver=yices", "^$", "none of z3", 2},
		{"rules cycle", "^$", "expected 'check'", 2},
	} {
		stdout, stderr, code := onBench(t.Context(), strings.Fields(c.args)...)
		assert.Regexp(t, c.stdout, stdout, c.args)
		assert.Regexp(t, c.stderr, stderr, c.args)
		assert.Equal(t, c.code, code, c.args)
	}
}

func TestReduceCommand(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the test commands need a POSIX shell")
	}
	t.Chdir(t.TempDir())
	// Without the division it still fails, but in another way.
	const test = `if grep -q divui {}; then echo "{}:$(wc -l < {}): error: division" >&2; else echo "error: other" >&2; fi; exit 3`
	stdout, stderr, code := onBench(t.Context(), "reduce", "--test", test)
	require.Zero(t, code, stderr)
	assert.Equal(t, "module {\n  func.func @f(%arg0: i32) {\n    %0 = arith.divui %arg0, %arg0 : i32\n    return\n  }\n}\n", stdout)
	assert.Regexp(t, `(?s)^keeping this failure: exit status 3: 'FILE':\s*\d+: error: division\n.*ops after.*done after`, stderr)

	stdout, _, _ = onBench(t.Context(), "reduce", "--test", "cat", "--match", "subi")
	assert.Equal(t, 1, strings.Count(stdout, "arith."))
	_, stderr, code = onBench(t.Context(), "reduce", "--test", "true")
	assert.Contains(t, stderr, "does not fail on the input")
	assert.Equal(t, 1, code)

	// The test hangs as soon as there is a first result, and is interrupted.
	ctx, interrupt := context.WithCancel(t.Context())
	go func() {
		for ; ctx.Err() == nil; time.Sleep(10 * time.Millisecond) {
			if _, err := os.Stat("hanging"); err == nil {
				interrupt()
			}
		}
	}()
	const hang = "if [ -e best.mlir ] && ! grep -q 'func.func private' best.mlir; then touch hanging; sleep 60; fi; ! grep -q divui"
	_, stderr, code = onBench(ctx, "reduce", "-o", "best.mlir", "--test", hang)
	assert.Contains(t, stderr, "interrupted")
	assert.Equal(t, 1, code)
	best, err := os.ReadFile("best.mlir")
	require.NoError(t, err)
	assert.Contains(t, string(best), "divui")
	assert.NotContains(t, string(best), "square")
}

func TestUncheckedRewritesFailUnlessAllowed(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("a.rules", []byte(`pure "d.twist"`+"\n"+`untwist: "d.twist"(x) => x`), 0o600))
	require.NoError(t, os.WriteFile("a.mlir", []byte(`func.func @f(%x: i8) -> i8 { %y = "d.twist"(%x) : (i8) -> i8 return %y : i8 }`), 0o600))
	args := strings.Fields("opt a.mlir --allow-unregistered-dialect --rules a.rules --check-rewrites -o out.mlir")

	_, stderr, code := onBench(t.Context(), args...)
	assert.Equal(t, 1, code)
	assert.Regexp(t, `(?s)^a.mlir:1:1: error: cannot check 1 .*\n0 of 1 rewrites passed the check: 0 proved, 0 tested, 1 unchecked\n`, stderr)
	assert.NoFileExists(t, "out.mlir")

	_, stderr, code = onBench(t.Context(), append(args, "--allow-unchecked")...)
	assert.Zero(t, code)
	assert.Contains(t, stderr, "warning: cannot check 1")
	assert.FileExists(t, "out.mlir")
}
