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
