package passes

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/linalg"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/rewrite"
)

// Generalize is linalg-generalize-named-ops.
var Generalize = passOf("linalg-generalize-named-ops", "turns structured ops into linalg.generic.", generalize)

var generalize = rewrite.On("linalg-generalize", func(r *rewrite.Rewriter, op linalg.Structured) {
	if def := op.Op().Def(); def != linalg.GenericDef && def != linalg.MapDef {
		ToGeneric(r, op)
	}
})

// ToGeneric replaces op with the linalg.generic that does the same, and returns that.
func ToGeneric(r *rewrite.Rewriter, op linalg.Structured) *mlir.Op {
	if op.Op().Def() == linalg.GenericDef {
		return op.Op()
	}
	r.StandAt(op)
	return formOf(op).replace(r, op)
}

// FromElementwise is convert-elementwise-to-linalg.
var FromElementwise = &pass.Pass{
	Name: "convert-elementwise-to-linalg",
	Doc:  "turns elementwise ops on ranked tensors into linalg.generic.",
	Run: func(r *pass.Run) error {
		_, err := r.Rewrite(rewrite.Driver{
			Patterns: []*rewrite.Pattern{ElementwiseToGeneric}, KeepConstants: true, KeepDeadOps: true, Parallel: true,
		})
		return err
	},
}

// ElementwiseToGeneric is the pattern of [FromElementwise].
var ElementwiseToGeneric = rewrite.On("linalg-from-elementwise", func(r *rewrite.Rewriter, op *mlir.Op) {
	isElementwise := op.Has(mlir.Elementwise) || opcode.Declared(op).Code != "" || opcode.IsComposite(op)
	if !isElementwise || len(op.Results()) == 0 || len(op.Regions()) > 0 {
		return
	}
	isTensor := func(v *mlir.Value) bool { return mlir.AnyRankedTensor.Accepts(v.Type()) }
	isOther := func(v *mlir.Value) bool { return !isTensor(v) && mlir.AnyShaped.Accepts(v.Type()) }
	inputs := op.Operands()
	model := slices.IndexFunc(inputs, isTensor)
	if model < 0 || !isTensor(op.Result(0)) || slices.ContainsFunc(slices.Concat(inputs, op.Results()), isOther) {
		return
	}
	// A choice between whole tensors does not need them to have one shape.
	if op.Def() == arith.SelectDef && model > 0 && slices.Contains(linalg.Shape(inputs[model]), mlir.Dynamic) {
		return
	}
	var inits []*mlir.Value
	var types []mlir.Type
	for _, result := range op.Results() {
		types = append(types, linalg.ElemType(result))
		if same := slices.IndexFunc(inputs, func(v *mlir.Value) bool { return v.Type() == result.Type() }); same >= 0 {
			inits = append(inits, inputs[same])
		} else {
			inits = append(inits, emptyAs(r, result.Type(), inputs[model]))
		}
	}
	maps := linalg.ElementwiseMaps(slices.Concat(inputs, inits))
	r.ReplaceWithOp(op, linalg.Generic(r.Builder, inputs, inits, maps, linalg.Parallel(maps[0].Dims),
		func(b *mlir.Builder, elements []*mlir.Value) []*mlir.Value {
			parts := mlir.Parts{Operands: elements[:len(inputs)], Results: types, Props: op.Props(), Attrs: op.Attrs()}
			return b.Build(op.Info(), &parts).Results()
		}))
})

// emptyAs builds a tensor.empty of type t, with the dynamic sizes of model.
func emptyAs(b mlir.Creator, t mlir.Type, model *mlir.Value) *mlir.Value {
	return linalg.EmptyOf(b, t, func(dim int) shaped.Index { return linalg.Size(b, model, dim) })
}
