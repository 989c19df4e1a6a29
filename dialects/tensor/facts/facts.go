// Package facts tells the cost model about the ops of the tensor dialect that copy no elements.
package facts

import (
	"github.com/gomlir/gomlir/analysis/cost"
	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/mlir"
)

// Plugin prices those ops as what they become once they are bufferized: views, an allocation, and a load.
var Plugin mlir.Plugin = &mlir.Extension{Dialect: tensor.Dialect, Attach: func(r *mlir.Registry) {
	cost.Define(r, cost.Free, tensor.CastDef, tensor.DimDef, tensor.ExpandShapeDef, tensor.CollapseShapeDef, tensor.ExtractSliceDef)
	cost.Define(r, func(m cost.Model, op *tensor.EmptyOp) cost.Cost { return m.Of(cost.Call{Args: len(op.DynamicSizes())}) })
	cost.Define(r, func(m cost.Model, op *tensor.ExtractOp) cost.Cost {
		return m.Of(cost.Memory{Type: cost.TypeOf(op.Result().Type())})
	})
}}
