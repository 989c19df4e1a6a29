// Package intrange holds the pass that simplifies code by the known bits and ranges of its integers.
package intrange

import (
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/analysis/ranges"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/constfold"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/rewrite"
)

// Pass replaces the integers that [ranges.Analyze] finds constant, and the remainders that equal their dividends. Then it folds.
var Pass = &pass.Pass{
	Name: "int-range-optimizations",
	Doc:  "replaces integers that their ranges show to be constant, and remainders that change nothing.",
	Run:  run,
}

// All is decided before anything is folded: a fold may turn poison into a number that the facts lack, and merged blocks share values.
func run(r *pass.Run) error {
	facts := ranges.Analyze(r.Op)
	var constants []*mlir.Value
	var remainders []*mlir.Op
	note := func(values []*mlir.Value) {
		for _, v := range values {
			if _, ok := facts.Of(v).Constant(); ok && !v.Unused() && mlir.ConstantOf(v) == nil {
				constants = append(constants, v)
			}
		}
	}
	for op := range r.Op.Walk() {
		if op != r.Op {
			note(op.Results())
			if keepsDividend(facts, op) {
				remainders = append(remainders, op)
			}
		}
		for _, region := range op.Regions() {
			for b := range region.Blocks() {
				note(b.Args())
			}
		}
	}
	rewriter := r.Rewriter()
	for _, v := range constants {
		materialize(rewriter, v, facts.Of(v))
	}
	for _, op := range remainders {
		rewriter.Attempt("trivial-remainder", op, func() { rewriter.Replace(op, op.Operand(0)) })
	}
	if err := rewriter.Stopped(); err != nil {
		return err
	}
	r.Count("values replaced", len(constants)+len(remainders))
	_, err := r.Rewrite(rewrite.Driver{BottomUp: true, Regions: rewrite.AggressiveSimplification, Parallel: true})
	return err
}

func keepsDividend(facts *ranges.Facts, op *mlir.Op) bool {
	code := opcode.Declared(op).Code
	if code != opcode.URem && code != opcode.SRem && code != opcode.SRemWrap || mlir.Is[ranges.Inferrer](op) {
		return false
	}
	x, y := facts.At(op.Operand(0), op), facts.At(op.Operand(1), op)
	_, most := x.UnsignedRange()
	least, _ := y.UnsignedRange()
	return most.UCmp(least) < 0 && (code == opcode.URem || y.NonNegative())
}

// materialize gives the users of v a constant, from the dialect that defines v if that has one.
func materialize(r *rewrite.Rewriter, v *mlir.Value, fact ranges.Fact) {
	ctx, elem := v.Context(), mlir.ElemType(v.Type())
	n, _ := fact.Constant()
	if elem == mlir.Index {
		n = n.SExt(mlir.IndexWidth)
	}
	value := constfold.Splat(ctx, v.Type(), ctx.WideIntAttr(elem, n))
	if value == nil {
		return
	}
	owner, place := v.Block().Parent(), mlir.AtStart(v.Block())
	if !v.IsArg() {
		owner, place = v.Op(), mlir.Before(v.Op())
	}
	r.Attempt("known-constant", owner, func() {
		r.Point, r.Loc = place, v.Loc()
		constant := r.Materialize(owner.Info(), value, v.Type())
		if constant == nil {
			constant = r.MaterializeAny(value, v.Type())
		}
		if constant != nil {
			r.ReplaceUses(v, constant)
		}
	})
}
