package tool_test

import (
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/internal/test/oracle"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
)

const (
	sum = "%a = toy.constant 2 : i32\n%b = toy.add %a, %a : i32\n\"demo.use\"(%b) : (i32) -> ()\n"
	// foreign has only what mlir-opt reads too.
	foreign = `#map = affine_map<(d0) -> (d0 + 1)>
"demo.op"() {m = #map, v = dense<[1, 2, 3]> : tensor<3xi8>} : () -> () loc("a.c":1:2)
`
)

func TestOptPrintsAsUpstream(t *testing.T) {
	parts := foreign + "// -----\n\"demo.bad\"(%x) : (i1) -> ()\n// -----\n\n// -----\n  module @m {}\n"
	for _, flags := range []string{
		"", "--mlir-print-op-generic", "--mlir-print-debuginfo", "--mlir-print-local-scope --mlir-print-debuginfo",
		"--mlir-elide-elementsattrs-if-larger=2", "--mlir-elide-elementsattrs-if-larger=0", "--no-implicit-module",
		"--verify-roundtrip", "--mlir-disable-threading --cse", "--output-split-marker=//==",
	} {
		flags = "--allow-unregistered-dialect --split-input-file " + flags
		want, _, _ := oracle.Try(t, "mlir-opt", parts, strings.Fields(flags)...)
		got := run(parts, "opt "+flags)
		assert.Equal(t, want, got.stdout, flags)
		assert.Equal(t, 1, got.code)
		assert.Contains(t, got.stderr, "<stdin>:4:12: error: ")
	}
}

func TestErrorsShowTheirLine(t *testing.T) {
	got := run("\r\n\t%b = toy.ad %a\r\n", "opt")
	assert.Equal(t, 1, got.code)
	assert.Regexp(t, `^<stdin>:2:7: error: .*toy.add.*\n\t%b = toy.ad %a\n\t     \^\n$`, got.stderr)
	long := run(strings.Repeat(" ", 10_000)+"?\x1b"+strings.Repeat("x", 10_000), "opt").stderr
	assert.Less(t, len(long), 400)
	assert.NotContains(t, long, "\x1b")
	assert.Contains(t, run("", "opt missing.mlir").stderr, "missing.mlir")
}

func TestSeveralSyntaxErrors(t *testing.T) {
	const text = "%a = toy.konstant 1\n%b = toy.add %a, %a : i32\n%c = toy.ad %b\n"
	assert.Regexp(t, `^<stdin>:1:6: error: .*\n.*\n.*\n<stdin>:3:6: error: .*\n.*\n.*\n$`, run(text, "opt").stderr)
	assert.Equal(t, 0, run("// expected-error @below {{unknown op}}\n"+text, "opt --verify-diagnostics").code)
}

func TestPassFlagsAndPipelines(t *testing.T) {
	for _, flags := range []string{"--canonicalize", "-cse -canonicalize=top-down=false", "--pass-pipeline=builtin.module(canonicalize)"} {
		got := run(sum, "opt --allow-unregistered-dialect "+flags)
		assert.Equal(t, result{0, "module {\n  %0 = toy.constant 4 : i32\n  \"demo.use\"(%0) : (i32) -> ()\n}\n\n", ""}, got, flags)
	}
	for flags, want := range map[string]string{
		"--canonicalize=top-dawn=false":             "did you mean top-down?",
		"--pass-pipeline=cse":                       "builtin.module(cse)",
		"--pass-pipeline=builtin.module(cse) --cse": "cannot be mixed",
		"--mlir-print-ir-after=csr":                 "did you mean cse?",
		"--verify-diagnostics=some":                 "only-expected",
	} {
		got := run(sum, "opt "+flags)
		assert.Equal(t, 2, got.code, flags)
		assert.Contains(t, got.stderr, want)
	}
	assert.Contains(t, run("", "opt --help").stdout, "      top-down=true")
}

func TestWatchingPasses(t *testing.T) {
	watch := func(flags string) string {
		return run(sum, "opt --allow-unregistered-dialect --cse --canonicalize "+flags).stderr
	}
	for flags, want := range map[string]int{
		"--mlir-print-ir-before=cse": 1, "--mlir-print-ir-after=cse,canonicalize": 2, "--mlir-print-ir-after-change": 1,
		"--mlir-print-ir-before-all --mlir-print-ir-after-all": 4, "--mlir-print-ir-after-failure": 0,
	} {
		assert.Equal(t, want, strings.Count(watch(flags), "IR Dump"), flags)
	}
	assert.Regexp(t, `(?s)Parser.*Verifier.*cse.*canonicalize.*Output.*100.0%\)  Total`, watch("--mlir-timing"))
	assert.Contains(t, watch("--mlir-pass-statistics"), "  cse\n")
	assert.Equal(t, "builtin.module(cse,canonicalize)\n", watch("--dump-pass-pipeline"))
}

func TestFaultyPasses(t *testing.T) {
	t.Chdir(t.TempDir())
	demo := newTool()
	demo.Passes = append(demo.Passes,
		&pass.Pass{Name: "fail", Run: func(*pass.Run) error { return errors.New("as asked") }},
		&pass.Pass{Name: "spoil", Run: func(r *pass.Run) error {
			r.Op.Region(0).Entry().First().Result(0).SetType(mlir.F32)
			return nil
		}})
	const input = "%a = toy.constant 2 : i32"
	assert.Contains(t, runTool(demo, input, "opt", "--spoil").stderr, "invalid in pass 'spoil'")
	assert.Contains(t, runTool(demo, input, "opt", "--spoil", "--verify-each=false").stdout, `"toy.constant"()`)

	assert.Equal(t, 1, runTool(demo, input, "opt", "--fail", "--mlir-pass-pipeline-crash-reproducer=again.mlir", "-o", "out").code)
	assert.NoFileExists(t, "out")
	assert.Equal(t, 0, runTool(demo, "", "opt", "again.mlir").code)
	assert.Contains(t, runTool(demo, "", "opt", "again.mlir", "--run-reproducer").stderr, "pass 'fail' failed: as asked")
}

func TestVerifyDiagnostics(t *testing.T) {
	const bad = "%a = toy.constant 2.0 : f32\n"
	assert.Equal(t, result{0, "// -----\n", ""},
		run("// expected-error @+1 {{integer}}\n"+bad+"// -----\n// expected-error @below {{}}\n"+bad,
			"opt --verify-diagnostics --split-input-file"))
	assert.Contains(t, run(bad, "opt --verify-diagnostics").stderr, "unexpected error")
	assert.Equal(t, 0, run(bad, "opt --verify-diagnostics=only-expected").code)
	assert.Equal(t, 1, run("// expected-error {{never}}", "opt --verify-diagnostics").code)
}

func TestDialectFlags(t *testing.T) {
	const newer = `%0 = "toy.newer"() : () -> !toy.thing`
	assert.Contains(t, run(newer, "opt --allow-unregistered-dialect").stderr, "--opaque-dialects=toy")
	assert.Contains(t, run(newer, "opt --opaque-dialects=toy").stdout, newer)
	assert.Equal(t, "Available Dialects: builtin,toy\n", run("", "opt --show-dialects").stdout)
	assert.Contains(t, run("", "opt --show-ops").stdout, "\ntoy.add\ntoy.constant\n")
	assert.Contains(t, run(`%0 = "toy.add"() : () -> i1`, "opt --no-verify").stdout, `"toy.add"() : () -> i1`)
}

func TestOptMayReplaceItsInput(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("in.mlir", []byte("module{}"), 0o600))
	require.Equal(t, result{}, run("", "opt in.mlir -o in.mlir"))
	data, _ := os.ReadFile("in.mlir")
	assert.Equal(t, "module {\n}\n\n", string(data))
}

func TestOutputWithoutTheIRNeverReplacesTheInput(t *testing.T) {
	t.Chdir(t.TempDir())
	const bad = "// expected-error @below {{integer}}\n%a = toy.constant 2.0 : f32\n"
	for _, c := range []struct{ text, args string }{
		{bad, "opt --verify-diagnostics in.mlir"},
		{"module {}\n// -----\n" + bad, "opt --verify-diagnostics --split-input-file in.mlir"},
		{"module {}\n", "opt --show-ops in.mlir"},
		{"module {}\n", "opt --list-patterns in.mlir"},
		{"module {}\n", "cost --target=x86-64-v3 in.mlir"},
	} {
		require.NoError(t, os.WriteFile("in.mlir", []byte(c.text), 0o600))
		assert.Zero(t, run("", c.args+" -o other").code, c.args)
		got := run("", c.args+" -o ./in.mlir")
		assert.Equal(t, 1, got.code, c.args)
		assert.Contains(t, got.stderr, "./in.mlir is an input and is left as it is", c.args)
		data, _ := os.ReadFile("in.mlir")
		assert.Equal(t, c.text, string(data), c.args)
	}
}
