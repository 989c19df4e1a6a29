package affine

import (
	"errors"
	"slices"

	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/affinemap"
	"github.com/gomlir/gomlir/rewrite"
)

// Applied returns the map with its operands.
func (op *MinOp) Applied() Applied { return mapOf(op.Op()) }

// Applied returns the map with its operands.
func (op *MaxOp) Applied() Applied { return mapOf(op.Op()) }

// Verify checks that the map has results, and the number of operands.
func (op *MinOp) Verify() error { return op.Applied().checkChoice() }

// Verify checks that the map has results, and the number of operands.
func (op *MaxOp) Verify() error { return op.Applied().checkChoice() }

func (a Applied) checkChoice() error {
	if len(a.Map.Results) == 0 {
		return errors.New("needs a map with at least one result")
	}
	return a.checkCount()
}

// Fold evaluates the results that depend on constants alone.
func (op *MinOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	return foldChoice(op.Op(), consts, slices.Min)
}

// Fold evaluates the results that depend on constants alone.
func (op *MaxOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	return foldChoice(op.Op(), consts, slices.Max)
}

func foldChoice(op *mlir.Op, consts []mlir.Attribute, choose func([]int64) int64) mlir.FoldResult {
	a := mapOf(op)
	var numbers []int64
	folded := a.transformed(func(e affinemap.Expr) affinemap.Expr {
		if n, ok := a.evaluate(e, consts); ok {
			numbers = append(numbers, n)
			return affinemap.Const(n)
		}
		return e
	})
	switch {
	case folded.isSymbol():
		return a.Operands[0]
	case len(numbers) == len(a.Map.Results):
		return op.Context().IntAttr(mlir.Index, choose(numbers))
	case folded.equal(a):
		return nil
	}
	op.SetPropAt(0, op.Context().AffineMapAttr(folded.Map))
	return mlir.InPlace
}

// isSymbol reports whether a is as [Symbol] returns it.
func (a Applied) isSymbol() bool { return a.Map.Equal(Symbol(nil).Map) }

var onlyChoice = rewrite.On("affine-only-choice", func(r *rewrite.Rewriter, op *mlir.Op) {
	if a := mapOf(op); len(a.Map.Results) == 1 && !a.needsCounterAsSymbol() {
		r.Replace(op, Apply(r, a))
	}
}).For(MinDef, MaxDef)

// applyAsChoice mends an affine.apply that multiplies or divides by what a rewrite has shown to be a loop
// counter. That op may not, but affine.min may.
var applyAsChoice = rewrite.On("affine-apply-as-choice", func(r *rewrite.Rewriter, op *ApplyOp) {
	if a := op.Applied(); a.needsCounterAsSymbol() {
		r.Replace(op, Min(r, a))
	}
})

// needsCounterAsSymbol reports whether a symbol depends on a loop counter, and the map cannot have it as a dimension.
func (a Applied) needsCounterAsSymbol() bool {
	return !a.Map.IsPureAffine() && slices.ContainsFunc(a.canonical().symbols(), func(v *mlir.Value) bool { return !IsSymbol(v) && IsDim(v) })
}

var repeatedChoice = rewrite.On("affine-repeated-choice", func(r *rewrite.Rewriter, op *mlir.Op) {
	setMap(r, op, mapOf(op).distinct())
}).For(MinDef, MaxDef)

var nestedChoice = rewrite.On("affine-nested-choice", func(r *rewrite.Rewriter, op *mlir.Op) {
	a := mapOf(op)
	var in inputs
	var own, nested []affinemap.Expr
	for _, e := range in.add(a) {
		if inner := a.Operand(e).Op(); inner != nil && inner != op && inner.Def() == op.Def() {
			nested = append(nested, in.add(mapOf(inner))...)
		} else {
			own = append(own, e)
		}
	}
	setMap(r, op, in.apply(append(own, nested...)))
}).For(MinDef, MaxDef)

// sortChoices orders linear results by their coefficients, so that equal choices look alike.
var sortChoices = rewrite.On("affine-sort-choices", func(r *rewrite.Rewriter, op *mlir.Op) {
	a := mapOf(op)
	for _, e := range a.Map.Results {
		for part := range e.Walk() {
			if part.Kind() >= affinemap.KindMod || !part.IsPureAffine() {
				return
			}
		}
	}
	sorted := slices.SortedStableFunc(slices.Values(a.Map.Results), func(x, y affinemap.Expr) int {
		return slices.Compare(a.coefficients(x), a.coefficients(y))
	})
	setMap(r, op, a.withResults(sorted...))
}).For(MinDef, MaxDef)

// coefficients returns the factor of each operand in a linear expression, and then its constant term.
func (a Applied) coefficients(e affinemap.Expr) []int64 {
	point := make([]int64, a.Map.Inputs())
	value := func() int64 {
		n, _ := e.Eval(point[:a.Map.Dims], point[a.Map.Dims:])
		return n
	}
	constant, factors := value(), make([]int64, len(point))
	for i := range point {
		point[i] = 1
		factors[i], point[i] = value()-constant, 0
	}
	return append(factors, constant)
}
