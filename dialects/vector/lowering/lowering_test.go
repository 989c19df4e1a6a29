package lowering_test

import (
	"fmt"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/dialects/vector/lowering"
	"github.com/gomlir/gomlir/internal/test/tooltest"
	"github.com/gomlir/gomlir/interp/checker"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/rewrite"
	"github.com/gomlir/gomlir/verify"
)

// apply checks each rewrite by running the code before and after it, and returns the text that results.
func apply(t *testing.T, file string, patterns ...[]*rewrite.Pattern) string {
	t.Helper()
	text, err := os.ReadFile("testdata/" + file + ".mlir")
	require.NoError(t, err)
	module, watcher := tooltest.Parse(t, string(text)), &checker.Watcher{}
	p := &pass.Pass{Name: "test", Run: func(r *pass.Run) error {
		_, err := r.Rewrite(rewrite.Driver{Patterns: slices.Concat(patterns...), NoFolding: true})
		return err
	}}
	require.NoError(t, (&pass.Manager{Watcher: watcher}).Run(t.Context(), module, p))
	require.NoError(t, verify.Op(module))
	assert.Zero(t, watcher.Tally().Unchecked, "%v", watcher.Tally())
	assert.Positive(t, watcher.Tally().Proved+watcher.Tally().Tested)
	return module.String()
}

func TestContractions(t *testing.T) {
	for strategy, makes := range map[lowering.ContractionStrategy]string{
		lowering.ByRows: "arith.addf", lowering.ByOuterProducts: "vector.outerproduct", lowering.ByDots: "vector.reduction <maxsi>",
	} {
		text := apply(t, "contractions", lowering.Contraction(strategy))
		assert.NotContains(t, text, "vector.contract")
		assert.Contains(t, text, makes)
	}
}

func TestEachSetRemovesItsOps(t *testing.T) {
	for _, c := range []struct {
		gone     string
		patterns []*rewrite.Pattern
	}{
		{`vector.outerproduct`, lowering.OuterProduct()},
		{`vector.multi_reduction`, lowering.MultiReduction(lowering.InnerParallel)},
		{`vector.multi_reduction`, lowering.MultiReduction(lowering.InnerReduction)},
		{`vector.transpose`, lowering.Transpose(lowering.ByElements)},
		{`vector.transpose`, lowering.Transpose(lowering.ByShuffle)},
		{`vector.transpose`, lowering.Transpose(lowering.ByInterleaving)},
		{`vector.broadcast .* to vector<\d+x\d`, lowering.Broadcast()},
		{`vector.shape_cast`, lowering.ShapeCast()},
		{`_mask .*vector<\d+x\d`, lowering.CreateMask()},
		{`vector.mask `, lowering.Masked()},
		{`permutation_map = #map\d*}.*3x2`, slices.Concat(lowering.Masked(), lowering.TransferPermutation())},
		{`in_bounds`, lowering.Transfer(-1)},
		{`2x4x3xf32`, lowering.ReductionToContract()},
	} {
		t.Run(c.gone, func(t *testing.T) { assert.NotRegexp(t, c.gone, apply(t, "others", c.patterns)) })
	}
}

func TestOuterProductsRoundOnce(t *testing.T) {
	// The square of 1 + 2^-12 has a bit that an f32 cannot hold.
	module := tooltest.Parse(t, `
		func.func @f() -> vector<1x1xf32> {
		  %x = arith.constant dense<1.000244140625> : vector<1xf32>
		  %acc = arith.constant dense<-1.00048828125> : vector<1x1xf32>
		  %r = vector.outerproduct %x, %x, %acc : vector<1xf32>, vector<1xf32>
		  return %r : vector<1x1xf32>
		}`)
	for range 2 {
		got, err := tooltest.Call(module, "f")
		require.NoError(t, err)
		assert.Contains(t, got, "5.9604645e-08")
		require.NoError(t, rewrite.Apply(module, lowering.OuterProduct()...))
	}
}

func TestMaskedReductionsOfFloatsWithoutInfinities(t *testing.T) {
	for _, c := range []struct{ kind, elem, want string }{
		{"maximumf", "f8E4M3FN", "2.0"}, {"minimumf", "f8E4M3FNUZ", "1.0"}, {"minnumf", "f4E2M1FN", "1.0"},
	} {
		module := tooltest.Parse(t, fmt.Sprintf(`
			func.func @f() -> %[2]s {
			  %%v = arith.constant dense<[1.0, 2.0, 4.0]> : vector<3x%[2]s>
			  %%m = vector.constant_mask [2] : vector<3xi1>
			  %%r = vector.mask %%m { vector.reduction <%[1]s>, %%v : vector<3x%[2]s> into %[2]s } : vector<3xi1> -> %[2]s
			  return %%r : %[2]s
			}`, c.kind, c.elem))
		require.NoError(t, rewrite.Apply(module, lowering.Masked()...))
		got, err := tooltest.Call(module, "f")
		require.NoError(t, err)
		assert.Equal(t, c.want, got, c.kind)
	}
}

func ExampleMultiReduction() {
	module, err := asm.Parse(mlir.NewContext(lowering.Plugin, funcs.Dialect), "example.mlir", `
		func.func @columns(%m: vector<2x4xf32>, %acc: vector<4xf32>) -> vector<4xf32> {
		  %r = vector.multi_reduction <add>, %m, %acc [0] : vector<2x4xf32> to vector<4xf32>
		  return %r : vector<4xf32>
		}`)
	if err == nil {
		err = rewrite.Apply(module, lowering.MultiReduction(lowering.InnerParallel)...)
	}
	fmt.Println(module, err)
	// Output:
	// module {
	//   func.func @columns(%arg0: vector<2x4xf32>, %arg1: vector<4xf32>) -> vector<4xf32> {
	//     %0 = vector.extract %arg0[0] : vector<4xf32> from vector<2x4xf32>
	//     %1 = arith.addf %arg1, %0 : vector<4xf32>
	//     %2 = vector.extract %arg0[1] : vector<4xf32> from vector<2x4xf32>
	//     %3 = arith.addf %1, %2 : vector<4xf32>
	//     return %3 : vector<4xf32>
	//   }
	// } <nil>
}
