package autodiff_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
	"github.com/gomlir/gomlir/tool/standard"
)

// countdown is a dialect whose one op multiplies by a count, and expands to a sum and itself with a lower count.
var (
	timesDef = &mlir.OpDef{
		Name: "countdown.times", Operands: mlir.Fields{{Name: "x"}}, Results: mlir.Fields{{Name: "y"}},
		Props: mlir.Props{{Name: "count", Is: mlir.Int64}}, Traits: mlir.Traits{mlir.Pure, mlir.SameTypes},
	}
	countdown = &mlir.Dialect{Name: "countdown", Defs: &mlir.Definitions{Ops: []mlir.OpEntry{{Def: timesDef}}},
		Attach: func(r *mlir.Registry) {
			autodiff.DefineExpansion(r, func(r *rewrite.Rewriter, op *mlir.Op) error {
				y := op.Operand(0)
				if count := mlir.IntValue(op.Prop("count")); count != 1 {
					rest := r.Create(timesDef, mlir.Parts{Operands: op.Operands()}, mlir.With("count", r.Context().IntAttr(mlir.I64, count-1)))
					y = arith.AddF(r, y, rest.Result(0))
				}
				r.Replace(op, y)
				return nil
			}, timesDef)
		}}
)

func TestWhatAnExpansionMakesIsExpanded(t *testing.T) {
	differentiate := func(count string) (*mlir.Op, error) {
		module, err := asm.Parse(mlir.NewContext(standard.Plugins(), countdown), "f.mlir", `func.func @f(%x: f64) -> f64 {
			%y = "countdown.times"(%x) <{count = `+count+`}> : (f64) -> f64
			return %y : f64
		}`)
		require.NoError(t, err)
		_, err = autodiff.Differentiate(mlir.NewSymbolTable(module).Lookup("f"), autodiff.Request{Mode: autodiff.Reverse, Name: "gradient"})
		return module.Op(), err
	}
	module, err := differentiate("5")
	require.NoError(t, err)
	results, err := interp.New(module).Call("gradient", 3, 1)
	require.NoError(t, err)
	assert.Equal(t, []float64{15, 5}, []float64{results[0].Float(), results[1].Float()})

	_, err = differentiate("0")
	assert.ErrorContains(t, err, "f.mlir:2:9: error: 'countdown.times' op comes from a chain of 64 expansions")
}
