package scf_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/internal/test/irtest"
	"github.com/gomlir/gomlir/internal/test/oracle"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlirtest"
	"github.com/gomlir/gomlir/rewrite"
	"github.com/gomlir/gomlir/tool"
	"github.com/gomlir/gomlir/verify"
)

var opt = tool.New("gomlir", scf.Dialect, funcs.Dialect)

func TestExamples(t *testing.T) { mlirtest.Checker{Upstream: true}.Check(t, scf.Dialect) }

func TestFiles(t *testing.T) { mlirtest.RunFiles(t, opt, "testdata/*.mlir") }

func TestAsUpstream(t *testing.T) {
	oracle.SameFile(t, opt, "testdata/invalid.mlir")
	for _, path := range []string{"testdata/canonicalize.mlir", "testdata/tensors.mlir"} {
		oracle.SameFile(t, opt, path)
		oracle.SameFile(t, opt, path, "--canonicalize")
	}
}

func TestRandomProgramsAsUpstream(t *testing.T) {
	// MLIR 22 breaks some loops: see docs/compatibility.md.
	programs := irtest.StructuredFunctions(80)
	outputs, _ := oracle.OptEach(t, programs, "--canonicalize")
	var sound []string
	for i, output := range outputs {
		if output != "" {
			sound = append(sound, programs[i])
		}
	}
	oracle.Same(t, opt, sound, "--canonicalize")
}

func TestBuilders(t *testing.T) {
	ctx := mlir.NewContext(scf.Dialect, funcs.Dialect)
	args := []mlir.Type{mlir.Index, mlir.I1, ctx.TensorType([]int64{4}, mlir.F32, nil)}
	fn := funcs.Define(mlir.NewBuilder(ctx), "f", args, func(b *mlir.Builder, args []*mlir.Value) []*mlir.Value {
		n := args[:1]
		sum := scf.BuildParallel(b, n, n, n, func(_ *mlir.Builder, counters []*mlir.Value) []*mlir.Value { return counters },
			scf.Reduction{Init: n[0], Combine: func(b *mlir.Builder, x, y *mlir.Value) *mlir.Value { return arith.AddI(b, x, y) }})
		loop := scf.BuildWhile(b, sum.Outputs(),
			func(*mlir.Builder, []*mlir.Value) *mlir.Value { return args[1] },
			func(_ *mlir.Builder, carried []*mlir.Value) []*mlir.Value { return carried })
		zero, one := []mlir.FoldResult{ctx.IntAttr(mlir.Index, 0)}, []mlir.FoldResult{ctx.IntAttr(mlir.Index, 1)}
		return scf.BuildForall(b, zero, []mlir.FoldResult{loop.Outputs()[0]}, one, args[2:],
			func(_, updates *mlir.Builder, _, shared []*mlir.Value) {
				tensor.ParallelInsertSlice(updates, args[2], shared[0],
					shaped.Slice{Offsets: shaped.Consts(0), Sizes: shaped.Consts(4), Strides: shaped.Consts(1)})
			}).Outputs()
	})
	require.NoError(t, verify.Op(fn))
	for _, want := range []string{
		"scf.reduce(%arg3 : index)", "scf.while (%arg3 = %0) : (index) -> index", "scf.forall (%arg3) in (%1) shared_outs(%arg4 = %arg2)",
	} {
		assert.Contains(t, fn.Op().String(), want)
	}
}

func ExampleBuildFor() {
	b := mlir.NewBuilder(mlir.NewContext(scf.Dialect, funcs.Dialect))
	fn := funcs.Define(b, "sum", []mlir.Type{mlir.Index, mlir.I1}, func(b *mlir.Builder, args []*mlir.Value) []*mlir.Value {
		one := arith.ConstantIndex(b, 1)
		return scf.BuildFor(b, one, args[0], one, []*mlir.Value{one}, func(b *mlir.Builder, i *mlir.Value, sum []*mlir.Value) []*mlir.Value {
			return scf.BuildIf(b, args[1],
				func(b *mlir.Builder) []*mlir.Value { return []*mlir.Value{arith.AddI(b, sum[0], i)} },
				func(*mlir.Builder) []*mlir.Value { return sum },
			).Outputs()
		}).Outputs()
	})
	fmt.Println(fn.Op())
	// Output:
	// func.func @sum(%arg0: index, %arg1: i1) -> index {
	//   %c1 = arith.constant 1 : index
	//   %0 = scf.for %arg2 = %c1 to %arg0 step %c1 iter_args(%arg3 = %c1) -> (index) {
	//     %1 = scf.if %arg1 -> (index) {
	//       %2 = arith.addi %arg3, %arg2 : index
	//       scf.yield %2 : index
	//     } else {
	//       scf.yield %arg3 : index
	//     }
	//     scf.yield %1 : index
	//   }
	//   return %0 : index
	// }
}

func TestInliningManyRegionsMovesEachOpAFewTimes(t *testing.T) {
	for _, branch := range []string{"cf.cond_br %c, ^a, ^b", "cf.br ^a"} {
		moves := func(regions int) (n int) {
			region := "scf.execute_region {\n" + branch + "\n^a:\nfunc.call @g() : () -> ()\nscf.yield\n^b:\nscf.yield\n}\n"
			text := "func.func private @g()\nfunc.func @f(%c: i1) {\n" + strings.Repeat(region, regions) + "return\n}"
			module, err := asm.Parse(mlir.NewContext(scf.Dialect, funcs.Dialect), "in.mlir", text)
			require.NoError(t, err)
			driver := rewrite.Driver{Canonical: true, Watcher: rewrite.Listener(func(e rewrite.Event) {
				if e.Kind == rewrite.Moved {
					n++
				}
			})}
			_, err = driver.Run(t.Context(), module)
			require.NoError(t, err)
			assert.NotContains(t, module.Op().String(), "scf.")
			assert.Equal(t, regions, strings.Count(module.Op().String(), "call @g"))
			return n
		}
		assert.Less(t, moves(200), 5*moves(50), branch)
	}
}
