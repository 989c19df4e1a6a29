package scf

import (
	"errors"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/internal/certain"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// RegionEdges leads into the branches that the condition allows, and out of them.
func (op *IfOp) RegionEdges(from *mlir.Op, consts []mlir.Attribute) []mlir.RegionEdge {
	if from != op.Op() {
		return []mlir.RegionEdge{leaving(op.Op(), from)}
	}
	edges := []mlir.RegionEdge{{To: op.Then()}, {To: op.Else()}}
	if op.Else().Empty() {
		edges[1].To = nil
	}
	return possible(edges, consts)
}

// possible returns those of the edges for true and false that the first operand allows.
func possible(edges []mlir.RegionEdge, consts []mlir.Attribute) []mlir.RegionEdge {
	switch {
	case consts != nil && consts[0] == mlir.True:
		return edges[:1]
	case consts != nil && consts[0] == mlir.False:
		return edges[1:]
	}
	return edges
}

// Speculatable reports whether the condition is known not to be poison.
func (op *IfOp) Speculatable() bool { return certain.NotPoison(op.Condition()) }

// Verify checks that results have a value on both paths.
func (op *IfOp) Verify() error {
	if len(op.Outputs()) > 0 && op.Else().Empty() {
		return errors.New("has results, so it needs an else region")
	}
	return nil
}

// Fold swaps the branches in place of negating the condition.
func (op *IfOp) Fold([]mlir.Attribute) mlir.FoldResult {
	positive := negated(op.Condition())
	if positive == nil || op.Else().Empty() {
		return nil
	}
	op.Op().SetOperand(0, positive)
	then, otherwise := op.Then().Entry(), op.Else().Entry()
	op.Then().Append(otherwise)
	op.Else().Append(then)
	return mlir.InPlace
}

// negated returns the condition that v is the opposite of, or nil.
func negated(v *mlir.Value) *mlir.Value {
	if xor, ok := mlir.As[*arith.XOrIOp](v); ok && mlir.IsInt(xor.RHS(), 1) {
		return xor.LHS()
	}
	return nil
}

var ifConstant = rewrite.On("scf-if-constant", func(r *rewrite.Rewriter, op *IfOp) {
	switch condition, known := mlir.ConstInt(op.Condition()); {
	case !known:
	case !condition.IsZero():
		inlineAndReplace(r, op, op.Then().Entry())
	case !op.Else().Empty():
		inlineAndReplace(r, op, op.Else().Entry())
	default:
		r.Erase(op)
	}
})

var ifPropagate = rewrite.On("scf-if-propagate", func(r *rewrite.Rewriter, op *IfOp) {
	if next, ok := mlir.As[*IfOp](op.Op().Next()); ok && next.Condition() == op.Condition() {
		return // They are about to be joined. Searching each time would make a long run of them quadratic.
	}
	if condition := op.Condition(); condition.OnlyUse() == nil && mlir.ConstantOf(condition) == nil {
		arith.ReplaceByConstant(r, op.Else().Walk(), condition, mlir.False)
		arith.ReplaceByConstant(r, op.Then().Walk(), condition, mlir.True)
	}
})

var ifEmptyElse = rewrite.On("scf-if-empty-else", func(r *rewrite.Rewriter, op *IfOp) {
	if len(op.Outputs()) == 0 && !op.Else().Empty() && doesNothing(op.Else()) {
		r.Modify(op, func() { r.EraseBlock(op.Else().Entry()) })
	}
})

// ifToSelect turns each result that neither branch computes into a select.
var ifToSelect = rewrite.On("scf-if-to-select", func(r *rewrite.Rewriter, op *IfOp) {
	thens, elses := yielded(op.Then()), yielded(op.Else())
	computed := func(i int) bool { return thens[i].Region() == op.Then() || elses[i].Region() == op.Else() }
	var keptThens, keptElses []*mlir.Value
	for i := range thens {
		if computed(i) {
			keptThens, keptElses = append(keptThens, thens[i]), append(keptElses, elses[i])
		}
	}
	if len(keptThens) == len(thens) {
		return
	}
	rest := If(r, mlir.TypesOf(keptThens), op.Condition())
	results, remaining := make([]*mlir.Value, len(thens)), rest.Outputs()
	for i := range results {
		switch {
		case computed(i):
			results[i], remaining = remaining[0], remaining[1:]
		case thens[i] == elses[i]:
			results[i] = thens[i]
		default:
			results[i] = arith.Select(r.At(mlir.Before(rest)), op.Condition(), thens[i], elses[i])
		}
	}
	r.InlineRegion(op.Then(), rest.Then(), nil)
	r.InlineRegion(op.Else(), rest.Else(), nil)
	setYielded(r, rest.Then(), keptThens)
	setYielded(r, rest.Else(), keptElses)
	r.Replace(op, results...)
})

// ifYieldKnown replaces a result that is the same on both paths, or that is the condition or its opposite.
var ifYieldKnown = rewrite.On("scf-if-yield-known", func(r *rewrite.Rewriter, op *IfOp) {
	for i, result := range op.Outputs() {
		then, otherwise := yielded(op.Then())[i], yielded(op.Else())[i]
		switch {
		case result.Unused():
		case then == otherwise:
			r.ReplaceUses(result, then)
		case mlir.ConstantOf(then) == mlir.True && mlir.ConstantOf(otherwise) == mlir.False:
			r.ReplaceUses(result, op.Condition())
		case mlir.ConstantOf(then) == mlir.False && mlir.ConstantOf(otherwise) == mlir.True:
			r.ReplaceUses(result, arith.XOrI(r, op.Condition(), arith.Constant(r, mlir.True)))
		}
	}
})
