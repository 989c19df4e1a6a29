package lower_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/internal/test/irtest"
	"github.com/gomlir/gomlir/internal/test/oracle"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/lower"
	"github.com/gomlir/gomlir/lower/scftocf"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlirtest"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/tool/standard"
)

var opt = standard.New("gomlir")

func TestFiles(t *testing.T) { mlirtest.RunFiles(t, opt, "testdata/*.mlir") }

// behaviour returns all that @f returns and notes on a few inputs, after the passes.
func behaviour(t *testing.T, ctx *mlir.Context, text string, passes ...pass.Step) (seen []int64) {
	t.Helper()
	module, err := asm.Parse(ctx, "random.mlir", text)
	require.NoError(t, err, text)
	require.NoError(t, pass.Apply(module, passes...), text)
	m := interp.New(module)
	m.Register("note", func(x int64) { seen = append(seen, x) })
	for _, args := range [][]any{{5, 7, 11, true}, {13, -3, 2, false}} {
		results, err := m.Call("f", args...)
		require.NoError(t, err, text)
		if len(results) == 1 {
			results, _ = results[0].Elems() // Lowering makes one struct of them.
		}
		seen = append(seen, results[0].Int(), results[1].Int())
	}
	return seen
}

func TestRandomProgramsKeepTheirMeaning(t *testing.T) {
	ctx, canonicalize := mlir.NewContext(standard.Plugins()), opt.Passes.Lookup("canonicalize")
	for _, text := range irtest.StructuredFunctions(120) {
		want := behaviour(t, ctx, text)
		for _, passes := range []pass.Pipeline{{canonicalize}, {scftocf.Pass, canonicalize}, {lower.ToLLVM}} {
			require.Equal(t, want, behaviour(t, ctx, text, passes...), "%s on\n%s", passes, text)
		}
	}
}

func TestRandomProgramsLowerAsUpstream(t *testing.T) {
	functions := irtest.WithoutSwitches(irtest.StructuredFunctions(80))
	oracle.Same(t, opt, functions, "--convert-scf-to-cf", "--convert-to-llvm=allow-pattern-rollback=false")
}

func Example() {
	module, err := asm.Parse(mlir.NewContext(standard.Plugins()), "example.mlir", `
		func.func @pick(%c: i1, %x: index, %y: index) -> index {
		  %r = arith.select %c, %x, %y : index
		  return %r : index
		}`)
	if err == nil {
		err = pass.Apply(module, lower.ToLLVM)
	}
	fmt.Println(module, err)
	// Output:
	// module {
	//   llvm.func @pick(%arg0: i1, %arg1: i64, %arg2: i64) -> i64 {
	//     %0 = llvm.select %arg0, %arg1, %arg2 : i1, i64
	//     llvm.return %0 : i64
	//   }
	// } <nil>
}
