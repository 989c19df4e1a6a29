package standard_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/internal/test/oracle"
	"github.com/gomlir/gomlir/tool"
	"github.com/gomlir/gomlir/tool/standard"
)

const (
	identity = "func.func @f(%x: i8) -> i8 { return %x : i8 }"
	absorbed = `func.func @f(%x: i8) -> i8 {
		%a = arith.addi %x, %x : i8
		%b = arith.andi %x, %a : i8
		%r = arith.ori %x, %b : i8
		return %r : i8
	}`
)

func proveTexts(t *testing.T, before, after string, flags ...string) (code int, output string) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "before.mlir")
	require.NoError(t, os.WriteFile(path, []byte(before), 0o600))
	var out strings.Builder
	streams := tool.Streams{Stdin: strings.NewReader(after), Stdout: &out, Stderr: &out}
	return standard.New("gomlir").Run(t.Context(), streams, append([]string{"prove", path, "-"}, flags...)...), out.String()
}

func TestProveWithoutASolver(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	nested := "module @m { " + identity + " } module { func.func @g() { return } }"
	odd := strings.ReplaceAll(identity, "@f", `@"a\0Aproved @b"`)
	for _, c := range []struct {
		before, after string
		flags         []string
		code          int
		want          string
	}{
		{identity, identity, nil, 0, "^proved @f\n$"},
		{nested, nested, nil, 0, "^proved @m::@f\nproved @g\n$"},
		{identity + " func.func private @gone() { return }", identity, nil, 0, "^proved @f\n$"},
		{odd, odd, nil, 0, "^proved @[^\n]*\n$"},
		{identity, absorbed, nil, 1, "^unknown @f: no SMT solver was found: install z3"},
		{identity, "", nil, 1, "^unknown @f: the second file has no such function"},
		{identity, "func.func private @f(i8) -> i8", nil, 1, "^unknown @f: it has no body"},
		{identity, strings.ReplaceAll(identity, "i8", "i9"), nil, 1, "^unknown @f: its type changes"},
		{"", identity, nil, 1, "error: there is no function with a body"},
		{identity, "func.func @f(", nil, 1, "^<stdin>:1:\\d+: error:"},
		{identity, identity, []string{"third"}, 2, "needs two files"},
		{identity, identity, []string{"--solver", "z3"}, 2, "cannot run the solver"},
		{identity, identity, []string{"--unroll", "0"}, 2, "must be positive"},
	} {
		code, output := proveTexts(t, c.before, c.after, c.flags...)
		assert.Equal(t, c.code, code, output)
		assert.Regexp(t, c.want, output)
	}
}

func TestProveSavesWhatASolverReads(t *testing.T) {
	path := filepath.Join(t.TempDir(), "f.smt2")
	code, output := proveTexts(t, identity, absorbed, "--solver", oracle.Path(t, "z3"), "--emit-smt", path)
	assert.Equal(t, 0, code)
	assert.Equal(t, "proved @f\n", output)
	assert.Equal(t, "unsat\n", oracle.Run(t, "z3", "", path))

	code, output = proveTexts(t, identity, strings.Replace(absorbed, "ori", "xori", 1), "--emit-smt", path)
	assert.Equal(t, 1, code)
	assert.Regexp(t, `^WRONG @f: with %arg0 = -?\d+: `, output)
	assert.Regexp(t, "^sat\n", oracle.Run(t, "z3", "", path))

	var errs strings.Builder
	assert.Equal(t, 2, standard.New("gomlir").Run(t.Context(), tool.Streams{Stderr: &errs}, "prove", path, path, "--emit-smt", path))
	assert.Contains(t, errs.String(), "is an input")
}

func TestProveStopsInTime(t *testing.T) {
	const factors = `func.func @f(%x: i64, %y: i64) -> i1 {
		%a = arith.extui %x : i64 to i128
		%b = arith.extui %y : i64 to i128
		%p = arith.muli %a, %b : i128
		%n = arith.constant 170141183460469231731687303715884105727 : i128
		%r = arith.cmpi eq, %p, %n : i128
		return %r : i1
	}`
	const never = "func.func @f(%x: i64, %y: i64) -> i1 { %r = arith.constant false return %r : i1 }"
	code, output := proveTexts(t, factors, never, "--solver", oracle.Path(t, "z3"), "--solver-timeout", "50ms")
	assert.Equal(t, 1, code)
	assert.Equal(t, "unknown @f: timed out after 50ms\n", output)
}
