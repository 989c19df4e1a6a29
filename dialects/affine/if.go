package affine

import (
	"errors"
	"slices"

	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/affinemap"
	"github.com/gomlir/gomlir/rewrite"
)

// BuildIf builds the op affine.if. The two functions build its regions and return their results, and otherwise
// may be nil if there are none. See [IfOp].
func BuildIf(b *mlir.Builder, results []mlir.Type, set affinemap.Set, operands []*mlir.Value,
	then, otherwise func(*mlir.Builder) []*mlir.Value,
) *IfOp {
	op := b.Create(IfDef, mlir.Parts{Results: results, Operands: operands, Props: []mlir.Attribute{b.Context().IntegerSetAttr(set)}})
	for i, build := range []func(*mlir.Builder) []*mlir.Value{then, otherwise} {
		if build != nil {
			inside := b.At(mlir.AtEnd(b.AddBlock(op.Region(i))))
			Yield(inside, build(inside))
		}
	}
	return (*IfOp)(op)
}

// Constrained returns the expressions that the set constrains, with their operands.
func (op *IfOp) Constrained() Applied { return Applied{op.Condition().Set().Map(), op.SetOperands()} }

// Verify checks the operands, and that there are results either way.
func (op *IfOp) Verify() error {
	if len(op.Results()) > 0 && op.Else().Empty() {
		return errors.New("has results, so it needs an else region")
	}
	return verifyingScope(op.Op()).check(op.Constrained())
}

// RegionEdges says that one of the regions runs once.
func (op *IfOp) RegionEdges(from *mlir.Op, _ []mlir.Attribute) []mlir.RegionEdge {
	switch {
	case from != op.Op():
		return []mlir.RegionEdge{{End: len(from.Operands()), Inputs: op.Results()}}
	case op.Else().Empty():
		return []mlir.RegionEdge{{To: op.Then()}, {}}
	}
	return []mlir.RegionEdge{{To: op.Then()}, {To: op.Else()}}
}

// Fold simplifies the set and its operands.
func (op *IfOp) Fold([]mlir.Attribute) mlir.FoldResult {
	a := op.Constrained()
	if slices.ContainsFunc(a.Operands, func(v *mlir.Value) bool { return mlir.Is[*ApplyOp](v) }) {
		a = a.Composed()
	}
	if a = a.canonical(); a.equal(op.Constrained()) {
		return nil
	}
	op.SetCondition(op.Op().Context().IntegerSetAttr(op.Condition().Set().WithMap(a.Map)))
	op.Op().SetOperands(a.Operands...)
	return mlir.InPlace
}

var emptyElse = rewrite.On("affine-empty-else", func(r *rewrite.Rewriter, op *IfOp) {
	if block := op.Else().Entry(); block != nil && block.First() == block.Last() && len(op.Results()) == 0 {
		r.EraseBlock(block)
	}
})

// knownCondition decides the two sets by which MLIR writes "always" and "never".
var knownCondition = rewrite.On("affine-known-condition", func(r *rewrite.Rewriter, op *IfOp) {
	constraints := op.Condition().Set().Constraints
	if len(constraints) != 1 || !constraints[0].IsEquality || !constraints[0].Expr.IsConst(0) && !constraints[0].Expr.IsConst(1) {
		return
	}
	taken := op.Else()
	if constraints[0].Expr.IsConst(0) {
		taken = op.Then()
	}
	if taken.Empty() {
		r.Erase(op)
		return
	}
	yield := taken.Entry().Last()
	r.InlineBlock(taken.Entry(), mlir.Before(op))
	r.Replace(op, yield.Operands()...)
	r.Erase(yield)
})
