package prove_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/llvm/llvmir"
	"github.com/gomlir/gomlir/internal/test/oracle"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/prove"
	"github.com/gomlir/gomlir/prove/smt"
	"github.com/gomlir/gomlir/tool/standard"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func newProver(t testing.TB) *prove.Prover {
	t.Helper()
	solver, err := smt.Find(oracle.Path(t, "z3"))
	require.NoError(t, err)
	p := &prove.Prover{Solver: solver, Timeout: 2 * prove.DefaultTimeout}
	t.Cleanup(p.Close)
	return p
}

func parse(t testing.TB, name, text string) *mlir.Op {
	t.Helper()
	ctx := mlir.NewContext(standard.Plugins())
	if filepath.Ext(name) == ".ll" {
		module, err := llvmir.ImportVerbatim(ctx, name, text)
		require.NoError(t, err)
		return module.Op()
	}
	module, err := asm.Parse(ctx, name, text)
	require.NoError(t, err)
	return module
}

// queryIn takes the functions @before, @after and, if it is there, @assume.
func queryIn(module *mlir.Op) (q prove.Query) {
	symbols := mlir.NewSymbolTable(module)
	q.Before, _ = mlir.As[mlir.Function](symbols.Lookup("before"))
	q.After, _ = mlir.As[mlir.Function](symbols.Lookup("after"))
	q.Assume, _ = mlir.As[mlir.Function](symbols.Lookup("assume"))
	return q
}

func summary(v prove.Verdict) string {
	switch {
	case v.Example == nil:
		return v.Outcome.String() + " " + v.Reason
	case v.Example.Replayed:
		return "WRONG " + v.Example.String()
	}
	return "UNSEEN " + v.Example.String()
}

func TestUnchangedCodeIsProvedHoweverOftenItUsesUndef(t *testing.T) {
	var text strings.Builder
	text.WriteString("define i32 @before(i32 %x0) {\n")
	for i := range 40 {
		fmt.Fprintf(&text, "%%x%d = mul i32 %%x%d, %%x%[2]d\n", i+1, i)
	}
	text.WriteString("ret i32 %x40\n}\ndefine i32 @after(i32 %x) { ret i32 %x }")
	q := queryIn(parse(t, "hash.ll", text.String()))
	q.After = q.Before
	assert.Equal(t, prove.Proved, new(prove.Prover).Check(t.Context(), q).Outcome)
}

func TestAQueryBeyondALimitIsUnknown(t *testing.T) {
	repeat := func(body string) string {
		return "%a = arith.constant 0 : index %s = arith.constant 1 : index %n = arith.constant 99999 : index\n" +
			"scf.for %i = %a to %n step %s {" + body + "}"
	}
	for want, body := range map[string]string{
		"repeats over 16384 times":     repeat(""),
		"makes over 4096 allocations":  repeat("%m = memref.alloc() : memref<i32>"),
		"over 4096 opaque calls":       repeat("func.call @opaque() : () -> ()"),
		"which the prover cannot hold": "%w = arith.extui %x : i32 to i4097",
		"over 4096 elements":           "%v = vector.broadcast %x : i32 to vector<100000000xi32>",
	} {
		q := queryIn(parse(t, "in.mlir", `func.func private @opaque()
			func.func @after(%x: i32) -> i32 { return %x : i32 }
			func.func @before(%x: i32) -> i32 {`+body+" return %x : i32 }"))
		assert.Regexp(t, "^unknown .*"+want, summary(new(prove.Prover).Check(t.Context(), q)))
	}
}

// Each case starts with a line "=== name: verdict", where the verdict is a pattern for the start of its summary.
func TestVerdicts(t *testing.T) {
	p := newProver(t)
	paths, err := filepath.Glob("testdata/*.txt")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		data, err := os.ReadFile(path)
		require.NoError(t, err)
		for _, each := range strings.Split(string(data), "=== ")[1:] {
			header, text, _ := strings.Cut(each, "\n")
			name, want, _ := strings.Cut(header, ": ")
			t.Run(name, func(t *testing.T) {
				q := queryIn(parse(t, strings.TrimSuffix(filepath.Base(path), ".txt"), text))
				got := summary(p.Check(t.Context(), q))
				t.Log(got)
				assert.Regexp(t, "^"+want, got)
			})
		}
	}
}
