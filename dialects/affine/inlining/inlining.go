// Package inlining keeps the rules for dimensions and symbols true when functions are inlined.
package inlining

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/affine"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass/inline"
)

// Extension inlines affine ops into affine scopes and affine regions only, and into those regions only
// what affine analyses can still understand.
var Extension = inline.Rules{
	Op: func(_ *mlir.Op, call mlir.Call) bool {
		return call.Op().Parent().Has(mlir.AffineScope) || inAffineRegion(call)
	},
	Into: func(call mlir.Call, callee mlir.Function) bool {
		body := callee.Op().Region(0)
		if !inAffineRegion(call) || !body.HasOneBlock() {
			return false
		}
		for op := range body.Ops() {
			if !staysValid(op, call) {
				return false
			}
		}
		return true
	},
}.For(affine.Dialect)

func inAffineRegion(call mlir.Call) bool {
	def := call.Op().Parent().Def()
	return def == affine.ForDef || def == affine.ParallelDef || def == affine.IfDef
}

// staysValid reports whether an op at the top of the callee may stand in an affine region. What was a
// symbol because it was at the top of a function will no longer be one.
func staysValid(op *mlir.Op, call mlir.Call) bool {
	var applied affine.Applied
	switch view := op.View().(type) {
	case *affine.ApplyOp:
		applied = view.Applied()
	case *affine.PrefetchOp:
		return false
	case affine.Access:
		applied = view.Place().Indices
	default:
		return mlir.IsEffectFree(op) && len(op.Regions()) == 0 && (!usesMaps(op) || allValid(op.Operands(), call, affine.IsSymbol))
	}
	dims := applied.Map.Dims
	return allValid(applied.Operands[:dims], call, affine.IsDim) && allValid(applied.Operands[dims:], call, affine.IsSymbol)
}

func usesMaps(op *mlir.Op) bool { return op.Def() == affine.MinDef || op.Def() == affine.MaxDef }

func allValid(values []*mlir.Value, call mlir.Call, valid func(*mlir.Value) bool) bool {
	return !slices.ContainsFunc(values, func(v *mlir.Value) bool {
		if v.IsArg() {
			return !valid(call.CallArgs()[v.Index()])
		}
		return mlir.ConstantOf(v) == nil
	})
}
