package stablehlotolinalg_test

import (
	"fmt"
	"math"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/autodiff/gradcheck"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/dialects/stablehlo"
	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/internal/test/tooltest"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/lower"
	"github.com/gomlir/gomlir/lower/stablehlotolinalg"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/tool/standard"
)

func parseFile(t *testing.T, path string) *mlir.Op {
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	return tooltest.Parse(t, string(text))
}

func TestCallsTuplesAndTokens(t *testing.T) {
	for _, flags := range [][]string{{}, {"--inline", "--canonicalize", "--cse"}} {
		text, _ := tooltest.Opt(t, parseFile(t, "testdata/calls.mlir").String(), flags...)
		module, x := tooltest.Parse(t, text), []float64{1, 2, 3}
		assert.Equal(t, "[14.0, [2.0, 8.0, 18.0]]", call(t, module, "packed", x))
		assert.NoError(t, gradcheck.Config{}.Check(mlir.NewSymbolTable(module).Lookup("squares"), x))
		require.NoError(t, pass.Apply(module, stablehlotolinalg.Pass))
		assert.NotContains(t, module.String(), "stablehlo")
		assert.Equal(t, "14.0, [2.0, 8.0, 18.0]", call(t, module, "packed", x))
		require.NoError(t, pass.Apply(module, lower.ToLLVM))
	}
}

// The limits are five standard errors.
func TestRandomNumbersAreNewAndWellSpread(t *testing.T) {
	module := parseFile(t, "testdata/random.mlir")
	draw := func() (runs [2][]interp.Typed) {
		machine := interp.New(module)
		for i := range runs {
			var err error
			runs[i], err = machine.Call("main")
			require.NoError(t, err)
		}
		return runs
	}
	runs := draw()
	uniform, other, normal, dice := runs[0][0].Floats(), runs[0][1].Floats(), runs[0][2].Floats(), runs[0][3].Ints()
	assert.NotEqual(t, uniform, other)
	assert.NotEqual(t, uniform, runs[1][0].Floats())
	assert.True(t, slices.Min(uniform) >= 1 && slices.Max(uniform) < 3)
	assert.Equal(t, []int64{-2, -1, 0, 1}, slices.Compact(slices.Sorted(slices.Values(dice))))
	for deviation, numbers := range map[float64][]float64{2 / math.Sqrt(12): uniform, 3: normal} {
		var sum, squares float64
		for _, x := range numbers {
			sum, squares = sum+x, squares+x*x
		}
		n, mean := float64(len(numbers)), 2.0
		if deviation == 3 {
			mean = 1
		}
		assert.InDelta(t, mean, sum/n, 5*deviation/math.Sqrt(n))
		assert.InEpsilon(t, deviation, math.Sqrt(squares/n-sum*sum/n/n), 5/math.Sqrt(2*n))
	}
	require.NoError(t, pass.Apply(module, stablehlotolinalg.Pass))
	assert.Equal(t, fmt.Sprint(runs), fmt.Sprint(draw()))
}

func TestTuplesInLoopsHaveDerivatives(t *testing.T) {
	assert.NoError(t, gradcheck.Config{}.Check(mlir.NewSymbolTable(parseFile(t, "testdata/loops.mlir")).Lookup("power"), []float64{1.5}))
}

func TestLoopsInGradientsChangeSingleElements(t *testing.T) {
	for _, name := range []string{"scatter", "product", "unpool"} {
		fn := mlir.NewSymbolTable(parseFile(t, "testdata/elements.mlir")).Lookup(name)
		require.NoError(t, gradcheck.Config{}.Check(fn, []float64{1.5, -2, 0.5, 3}, []float64{0.25, 4}), name)
		gradient, err := autodiff.Differentiate(fn, autodiff.Request{Mode: autodiff.Reverse})
		require.NoError(t, err)
		inserts := 0
		for loop := range mlir.All[*scf.ForOp](gradient.Func) {
			for op := range loop.Op().Walk() {
				if insert, ok := mlir.As[*tensor.InsertOp](op); ok {
					inserts++
					assert.True(t, insert.Dest().IsArg(), "@%s would copy a tensor for %s", name, op)
				} else if len(op.Regions()) == 0 && len(op.Results()) == 1 {
					assert.False(t, mlir.AnyTensor.Accepts(op.Result(0).Type()), "@%s has %s in a loop", name, op)
				}
			}
		}
		assert.Positive(t, inserts, name)
	}
}

func TestCopiesOfAProgramDrawTheSameNumbers(t *testing.T) {
	module, one := parseFile(t, "testdata/loops.mlir"), []float64{1}
	want := call(t, module, "noisy", one)
	for _, flags := range [][]string{{"--inline"}, {"--inline", "--stablehlo-legalize-to-linalg"}} {
		text, _ := tooltest.Opt(t, module.String(), flags...)
		assert.Equal(t, want, call(t, tooltest.Parse(t, text), "noisy", one))
	}
	source, err := os.ReadFile("testdata/loops.mlir")
	require.NoError(t, err)
	text, _ := tooltest.Opt(t, string(source)+`
		func.func @slope(%x: tensor<f64>) -> tensor<f64> {
		  %d = enzyme.autodiff @noisy(%x, %x) {activity = [#enzyme<activity enzyme_active>],
		    ret_activity = [#enzyme<activity enzyme_activenoneed>]} : (tensor<f64>, tensor<f64>) -> tensor<f64>
		  return %d : tensor<f64>
		}`, "--enzyme")
	assert.Equal(t, want, call(t, tooltest.Parse(t, text), "slope", one))
}

func TestARunFailsOnlyForWhatItReaches(t *testing.T) {
	module := tooltest.Parse(t, `func.func @main(%p: tensor<i1>, %x: tensor<f32>) -> tensor<f32> {
		  %y = "stablehlo.if"(%p) ({
		    %z = stablehlo.custom_call @foo(%x) : (tensor<f32>) -> tensor<f32>
		    stablehlo.return %z : tensor<f32>
		  }, {
		    stablehlo.return %x : tensor<f32>
		  }) : (tensor<i1>) -> tensor<f32>
		  return %y : tensor<f32>
		}`)
	assert.Equal(t, "2.0", call(t, module, "main", []bool{false}, []float32{2}))
	_, err := interp.New(module).Call("main", []bool{true}, []float32{2})
	assert.ErrorContains(t, err, ":3:12: error: 'stablehlo.custom_call' op cannot be lowered or run")
}

// These formats lack a zero, or a negative one.
func TestNarrowFloatsNearZero(t *testing.T) {
	ctx := mlir.NewContext(standard.Plugins())
	for _, c := range [][3]string{
		{"convert `f8E8M0FNU 0x00`", "i1", "true"},
		{"sign `f8E8M0FNU 0x00`", "f8E8M0FNU", "1.0"},
		{"\"chlo.next_after\"(`f8E4M3FNUZ 0x81`, `f8E4M3FNUZ 1.0`)", "f8E4M3FNUZ", "0.0"},
		{"\"chlo.next_after\"(`f8E4M3FN 0x81`, `f8E4M3FN 1.0`)", "f8E4M3FN", "-0.0"},
	} {
		e := exampleOf(t, ctx, c[0], c[1])
		module, err := asm.Parse(ctx, "case.mlir", e.text)
		require.NoError(t, err)
		assert.Equal(t, c[2], call(t, module, "main", e.args...), c[0])
	}
}

func TestSortLosesNothingToAnInconsistentOrder(t *testing.T) {
	ctx := mlir.NewContext(standard.Plugins())
	e := exampleOf(t, ctx, "\"sort\"(`6xf32 [3.0, nan, 1.0, nan, 2.0, 0.0]`) (@LT.f32)", "6xf32")
	module, err := asm.Parse(ctx, "sort.mlir", e.text)
	require.NoError(t, err)
	results, err := interp.New(module).Call("main", e.args...)
	require.NoError(t, err)
	assert.Equal(t, "[NaN NaN 0 1 2 3]", fmt.Sprint(slices.Sorted(slices.Values(results[0].Floats()))))
}

func TestWhatHasNoMeaningIsRefused(t *testing.T) {
	ctx := mlir.NewContext(standard.Plugins())
	for text, want := range map[string]string{
		stablehlo.AllReduceDef.Example:                               "it is for a grid of processes",
		stablehlo.ReplicaIDDef.Example:                               "it is for a grid of processes",
		stablehlo.InfeedDef.Example:                                  "it needs a host",
		stablehlo.UniformQuantizeDef.Example:                         "it works on quantized tensors",
		stablehlo.DynamicReshapeDef.Example:                          "it is for dynamic shapes",
		stablehlo.CustomCallDef.Example:                              "StableHLO does not say what @foo does",
		"%r = stablehlo.negate %x : tensor<?xf32>":                   "tensor<?xf32> has a dynamic shape",
		"%r = stablehlo.abs %x : tensor<!quant.uniform<i8:f32, 1.>>": "is quantized",
		"%r = stablehlo.remainder %x, %x : tensor<complex<f32>>":     "the remainder of complex numbers",
		"%r = chlo.bessel_i1e %x : tensor<f32> -> tensor<f32>":       "does not compute this function",

		`%r = "stablehlo.case"(%i) ({stablehlo.return %x : tensor<?xf32>}) : (tensor<i32>) -> tensor<2xf32>`: "has a dynamic shape",
	} {
		body, err := asm.ParseFragment(ctx, "op.mlir", text)
		require.NoError(t, err)
		b := mlir.NewBuilder(ctx)
		module := mlir.NewModule(b)
		fn := funcs.Func(b.At(mlir.AtEnd(module.Body())), "main", ctx.FunctionType(mlir.TypesOf(body.Args()), nil))
		args := slices.Repeat([]any{interp.Poison}, len(body.Args()))
		funcs.Return(b.At(mlir.AtEnd(body.Entry())), nil)
		fn.Op().Region(0).TakeBlocks(body, nil)

		_, runErr := interp.New(module).Call("main", args...)
		for _, err := range []error{runErr, pass.Apply(module.Op(), stablehlotolinalg.Pass), pass.Apply(module.Op(), lower.ToLLVM)} {
			assert.ErrorContains(t, err, "op.mlir:1:")
			assert.ErrorContains(t, err, want)
		}
	}
}

func Example() {
	module, err := asm.Parse(mlir.NewContext(stablehlotolinalg.Plugin), "example.mlir", `
		func.func @f(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
		  %y = stablehlo.tanh %x : tensor<2x3xf32>
		  return %y : tensor<2x3xf32>
		}`)
	if err == nil {
		err = pass.Apply(module, stablehlotolinalg.Pass)
	}
	if err != nil {
		panic(err)
	}
	for op := range module.Walk() {
		fmt.Print(op.Name(), " ")
	}
	// Output: builtin.module func.func tensor.empty linalg.generic math.tanh linalg.yield func.return
}
