package affine

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/dialects/ub"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/affinemap"
	"github.com/gomlir/gomlir/rewrite"
)

// Apply builds the op affine.apply and returns its result. See [ApplyOp].
func Apply(b mlir.Creator, a Applied) *mlir.Value { return withMap(b, ApplyDef, nil, a).Result(0) }

// Min builds the op affine.min and returns its result. See [MinOp].
func Min(b mlir.Creator, a Applied) *mlir.Value { return withMap(b, MinDef, nil, a).Result(0) }

// Max builds the op affine.max and returns its result. See [MaxOp].
func Max(b mlir.Creator, a Applied) *mlir.Value { return withMap(b, MaxDef, nil, a).Result(0) }

// Compute returns the value of e for the given symbols. It builds an affine.apply only if that is not a
// number or a value that exists already.
func Compute(b mlir.Creator, e affinemap.Expr, symbols ...shaped.Index) shaped.Index {
	var in inputs
	exprs := make([]affinemap.Expr, len(symbols))
	for i, symbol := range symbols {
		exprs[i] = affinemap.Const(symbol.N)
		if symbol.Value != nil {
			exprs[i] = in.addSymbol(symbol.Value)
		}
	}
	a := in.apply([]affinemap.Expr{e.Substitute(nil, exprs)}).Composed()
	if n, ok := a.constant(); ok {
		return shaped.Index{N: n}
	}
	if v := a.Operand(a.Map.Results[0]); v != nil {
		return shaped.Index{Value: v}
	}
	return shaped.Index{Value: Apply(b, a)}
}

// Most ops with one map have it as their first property, and its operands as their last field.

func withMap(b mlir.Creator, def *mlir.OpDef, result mlir.Type, a Applied, first ...*mlir.Value) *mlir.Op {
	return b.Create(def, mlir.Parts{
		Results:  mlir.Maybe(result),
		Operands: slices.Concat(first, a.Operands),
		Props:    []mlir.Attribute{b.Context().AffineMapAttr(a.Map)},
	})
}

func mapOf(op *mlir.Op) Applied {
	return applied(op.PropAt(0), op.OperandGroup(len(op.Def().Operands)-1))
}

// setMap gives op another map, if that is a change.
func setMap(r *rewrite.Rewriter, op *mlir.Op, a Applied) {
	if !a.equal(mapOf(op)) {
		r.Modify(op, func() {
			op.SetPropAt(0, op.Context().AffineMapAttr(a.Map))
			op.SetOperandGroup(len(op.Def().Operands)-1, a.Operands...)
		})
	}
}

var simplifyMap = rewrite.On("affine-simplify-map", func(r *rewrite.Rewriter, op *mlir.Op) {
	setMap(r, op, mapOf(op).Composed().canonical().narrowed())
}).For(ApplyDef, MinDef, MaxDef, LoadDef, StoreDef, VectorLoadDef, VectorStoreDef, PrefetchDef)

// Applied returns the map with its operands.
func (op *ApplyOp) Applied() Applied { return mapOf(op.Op()) }

// Verify checks that the map has one result, and that no loop counter is a symbol.
func (op *ApplyOp) Verify() error {
	a := op.Applied()
	if err := a.checkCount(); err != nil {
		return err
	}
	if len(a.Map.Results) != 1 {
		return errors.New("needs a map with one result")
	}
	// A value that is no dimension at all may be a symbol here, so the fewest values count as dimensions.
	s, strict := verifyingScope(op.Op()), verifyingScope(op.Op())
	strict.speculatableOnly = true
	for i, v := range a.symbols() {
		if !s.isSymbol(v) && strict.isDim(v) {
			return fmt.Errorf("cannot use a value that depends on a loop counter as symbol %d", i)
		}
	}
	return nil
}

// Fold gives an operand that the map only passes on, or evaluates the map. A division by zero is poison.
func (op *ApplyOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	a, ctx := op.Applied(), op.Op().Context()
	e := a.Map.Results[0]
	if v := a.Operand(e); v != nil {
		return v
	}
	if n, ok := a.evaluate(e, consts); ok {
		return ctx.IntAttr(mlir.Index, n)
	}
	if !slices.ContainsFunc(consts, func(c mlir.Attribute) bool { return mlir.Cast[*mlir.IntegerAttr](c) == nil }) {
		return ctx.DefinedAttr(ub.PoisonAttrDef)
	}
	return nil
}

// Product multiplies numbers and values by [Compute].
func Product(b mlir.Creator, factors ...shaped.Index) shaped.Index {
	e := affinemap.Const(1)
	for i := range factors {
		e = e.Mul(affinemap.Symbol(i))
	}
	return Compute(b, e, factors...)
}

// Sum adds numbers and values by [Compute].
func Sum(b mlir.Creator, terms ...shaped.Index) shaped.Index {
	e := affinemap.Const(0)
	for i := range terms {
		e = e.Add(affinemap.Symbol(i))
	}
	return Compute(b, e, terms...)
}
