package tollvm

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/affine"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite/convert"
)

// keepAffineInputs leaves alone the ops that compute dimensions and symbols within loops and branches. Once
// lowered, they would give their affine users a cast, which may only be a symbol at the top of a function.
func keepAffineInputs(root *mlir.Op, c *convert.Conversion) {
	kept := map[*mlir.Op]bool{}
	for user := range root.Walk() {
		for work := slices.Clone(affineInputs(user)); len(work) > 0; {
			op := work[len(work)-1].Op()
			work = work[:len(work)-1]
			if op != nil && !kept[op] && !mayBeAnySymbol(op) {
				kept[op] = true
				work = append(work, op.Operands()...)
			}
		}
	}
	if len(kept) == 0 {
		return
	}
	others := c.Target
	lowersConstants := c.Goal != "" ||
		slices.ContainsFunc(c.Patterns, func(p *convert.Pattern) bool { return p.Name() == "arith-constant-to-llvm" })
	c.Target.Check = func(op *mlir.Op) convert.Legality {
		// No pattern lowers an affine op, so it may fold, but not to a constant that is then lowered.
		if kept[op] && (!isAffine(op) || lowersConstants && mayFoldToConstant(op)) {
			return convert.Legal
		}
		return others.Of(op)
	}
}

func mayBeAnySymbol(op *mlir.Op) bool {
	parent := op.Parent()
	return parent == nil || parent.Def() == nil || parent.Has(mlir.AffineScope)
}

func mayFoldToConstant(op *mlir.Op) bool {
	if apply, ok := mlir.As[*affine.ApplyOp](op); ok {
		if _, ok := apply.Applied().Map.Results[0].AsConst(); ok {
			return true
		}
	}
	return !slices.ContainsFunc(op.Operands(), func(v *mlir.Value) bool { return mlir.ConstantOf(v) == nil })
}

func isAffine(op *mlir.Op) bool {
	return op.Def() != nil && op.Info().Dialect().Def() == affine.Dialect
}

// affineInputs returns the operands that must be dimensions or symbols.
func affineInputs(op *mlir.Op) []*mlir.Value {
	if !isAffine(op) {
		return nil
	}
	switch view := op.View().(type) {
	case interface{ Place() affine.Place }:
		return view.Place().Indices.Operands
	case *affine.ForOp:
		return slices.Concat(view.LowerBoundOperands(), view.UpperBoundOperands())
	case *affine.DMAStartOp:
		t := view.Transfer()
		return slices.Concat(t.From.Indices.Operands, t.To.Indices.Operands, t.Tag.Indices.Operands)
	case *affine.DMAWaitOp:
		return view.Indices()
	case *affine.IfOp, *affine.ParallelOp:
		return op.Operands()
	}
	return nil
}
