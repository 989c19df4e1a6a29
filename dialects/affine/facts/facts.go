// Package facts describes the affine dialect's subscripts and bounds to dependence analysis, and keeps its rules for
// dimensions and symbols true when functions are inlined.
package facts

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/affine"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/affinemap"
	"github.com/gomlir/gomlir/pass/inline"
)

// Plugin attaches the interfaces of package dependence. It inlines affine ops into affine scopes and affine regions
// only, and into those regions only what affine analyses can still understand.
var Plugin mlir.Plugin = mlir.Plugins{inlining, &mlir.Extension{Dialect: affine.Dialect, Attach: attachDependence}}

var inlining = inline.Rules{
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
	Serial: func(op *mlir.Op) bool { return op.Def() == affine.ForDef },
	Arrive: func(op *mlir.Op) {
		if old, ok := appliedBy(op); ok && inAffineRegion(op) {
			if a, changed := demote(old, affine.IsSymbol); changed {
				op.SetProp("map", op.Context().AffineMapAttr(a.Map))
				op.SetOperandGroup(len(op.Def().Operands)-1, a.Operands...)
			}
		}
	},
}.For(affine.Dialect)

func inAffineRegion(op mlir.OpLike) bool {
	def := op.Op().Parent().Def()
	return def == affine.ForDef || def == affine.ParallelDef || def == affine.IfDef
}

func appliedBy(op *mlir.Op) (affine.Applied, bool) {
	switch view := op.View().(type) {
	case *affine.ApplyOp:
		return view.Applied(), true
	case *affine.LoadOp, *affine.StoreOp, *affine.VectorLoadOp, *affine.VectorStoreOp:
		return view.(affine.Access).Place().Indices, true
	}
	return affine.Applied{}, false
}

// staysValid reports whether an op at the top of the callee may stand in an affine region. What was a
// symbol because it was at the top of a function will no longer be one.
func staysValid(op *mlir.Op, call mlir.Call) bool {
	willBe := func(valid func(*mlir.Value) bool) func(*mlir.Value) bool {
		return func(v *mlir.Value) bool {
			if v.IsArg() {
				return valid(call.CallArgs()[v.Index()])
			}
			return mlir.ConstantOf(v) != nil
		}
	}
	a, ok := appliedBy(op)
	if !ok {
		return mlir.IsEffectFree(op) && len(op.Regions()) == 0
	}
	a, changed := demote(a, willBe(affine.IsSymbol))
	isDim := willBe(affine.IsDim)
	return (!changed || a.Map.IsPureAffine()) && !slices.ContainsFunc(a.Operands, func(v *mlir.Value) bool { return !isDim(v) })
}

// demote makes dimensions of the symbols whose values are none.
func demote(a affine.Applied, isSymbol func(*mlir.Value) bool) (demoted affine.Applied, changed bool) {
	dims, symbols := slices.Clone(a.Operands[:a.Map.Dims]), []*mlir.Value(nil)
	var replacements []affinemap.Expr
	for _, v := range a.Operands[a.Map.Dims:] {
		if isSymbol(v) {
			replacements, symbols = append(replacements, affinemap.Symbol(len(symbols))), append(symbols, v)
		} else {
			replacements, dims = append(replacements, affinemap.Dim(len(dims))), append(dims, v)
		}
	}
	demoted.Map = a.Map.Substitute(affinemap.Identity(a.Map.Dims).Results, replacements, len(dims), len(symbols))
	demoted.Operands = append(dims, symbols...)
	return demoted, len(dims) > a.Map.Dims
}
