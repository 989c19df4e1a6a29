package toy_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/autodiff/gradcheck"
	"github.com/gomlir/gomlir/examples/toy"
	"github.com/gomlir/gomlir/examples/toy/eval"
	"github.com/gomlir/gomlir/lower"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/tool/standard"
)

func TestDerivatives(t *testing.T) {
	const text = `func.func @f(%x: T, %n: i32) -> T {
		%square = toy.square %x : T
		%fourth = toy.square %square : T
		%triple = toy.scale %n by 3 : i32
		%factor = arith.sitofp %triple : i32 to T
		%r = arith.mulf %fourth, %factor : T
		return %r : T
	}`
	ctx := mlir.NewContext(standard.Plugins(), toy.Derivatives, toy.ToLLVM, eval.Plugin)
	for _, typ := range []string{"f32", "f64"} {
		for _, passes := range []pass.Pipeline{nil, {lower.ToLLVM}} {
			module, err := asm.Parse(ctx, "f.mlir", strings.ReplaceAll(text, "T", typ))
			require.NoError(t, err)
			require.NoError(t, pass.Apply(module, passes...))
			f := mlir.NewSymbolTable(module).Lookup("f")
			result, err := gradcheck.Config{}.Gradient(f, 2.0, 1)
			require.NoError(t, err)
			assert.Equal(t, "[48.0] [96.0]", fmt.Sprint(result.Values, result.Gradient))
			assert.NoError(t, gradcheck.Config{}.Check(f, 0.7, 2))
		}
	}
}
