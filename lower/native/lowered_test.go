package native_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/lower/native"
	"github.com/gomlir/gomlir/lower/tollvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite/convert"
	"github.com/gomlir/gomlir/tool/standard"
)

// A dialect that knows nothing of Go goes by way of its lowering to the llvm dialect, memrefs and types of its own included.
func TestDialectWithOnlyALowering(t *testing.T) {
	word := &mlir.TypeDef{Name: "toy.word"}
	unary := func(name string) *mlir.OpDef {
		return &mlir.OpDef{Name: name, Operands: mlir.Fields{{Name: "x"}}, Results: mlir.Fields{{Name: "y"}}}
	}
	first, twice := unary("toy.first"), unary("toy.twice")
	toy := &mlir.Dialect{
		Name: "toy", Defs: &mlir.Definitions{Ops: []mlir.OpEntry{{Def: first}, {Def: twice}}, Types: []mlir.TypeEntry{{Def: word}}},
		Attach: func(r *mlir.Registry) {
			tollvm.DefineType(r, word, func(*tollvm.Types, mlir.Type) mlir.Type { return mlir.I32 })
		},
	}
	lowering := tollvm.Extend(toy, convert.On("toy-to-llvm", func(r *convert.Rewriter, op, in *mlir.Op) {
		switch op.Def() {
		case first:
			r.Replace(op, llvm.Load(r, mlir.I32, llvm.ExtractValue(r, in.Operand(0), 1)))
		case twice:
			r.Replace(op, llvm.Add(r, in.Operand(0), in.Operand(0)))
		}
	}))
	module, err := asm.Parse(mlir.NewContext(standard.Plugins(), lowering), "in.mlir", `
		func.func private @tooltest.Read(%m: memref<?xi32>) -> !toy.word {
		  %w = "toy.first"(%m) : (memref<?xi32>) -> !toy.word
		  return %w : !toy.word
		}
		func.func @f(%m: memref<?xi32>) -> i32 {
		  %w = call @tooltest.Read(%m) : (memref<?xi32>) -> !toy.word
		  %n = "toy.twice"(%w) : (!toy.word) -> i32
		  return %n : i32
		}`)
	require.NoError(t, err)
	program, err := native.Build(t.Context(), module, "f")
	require.NoError(t, err)
	results, err := program.Call(t.Context(), interp.New(module), "f", []int32{21, 5})
	require.NoError(t, err)
	assert.Equal(t, "[42]", fmt.Sprint(results))
}
