// Package unsigned holds the pass that makes signed ops of the arith dialect unsigned where no operand is negative.
package unsigned

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/analysis/ranges"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
)

// Pass replaces signed divisions, remainders, extremes, extensions and comparisons whose operands [ranges.Analyze] finds not negative.
var Pass = &pass.Pass{
	Name: "arith-unsigned-when-equivalent",
	Doc:  "replaces signed arith ops with unsigned ones where no operand is negative.",
	Run:  run,
}

var counterparts = map[*mlir.OpDef]*mlir.OpDef{
	arith.DivSIDef: arith.DivUIDef, arith.FloorDivSIDef: arith.DivUIDef, arith.CeilDivSIDef: arith.CeilDivUIDef,
	arith.RemSIDef: arith.RemUIDef, arith.MinSIDef: arith.MinUIDef, arith.MaxSIDef: arith.MaxUIDef,
	arith.ExtSIDef: arith.ExtUIDef, arith.CmpIDef: arith.CmpIDef,
}

func run(r *pass.Run) error {
	facts := ranges.Analyze(r.Op)
	// The facts know nothing of new values, so all ops are chosen before one is replaced.
	var chosen []*mlir.Op
	for op := range r.Op.Walk() {
		mayBeNegative := func(v *mlir.Value) bool { return !facts.At(v, op).NonNegative() }
		if isSigned(op) && !slices.ContainsFunc(op.Operands(), mayBeNegative) {
			chosen = append(chosen, op)
		}
	}
	rewriter := r.Rewriter()
	for _, op := range chosen {
		rewriter.Attempt("unsigned-when-equivalent", op, func() {
			rewriter.Point, rewriter.Loc = mlir.Before(op), op.Loc()
			o := opcode.Declared(op)
			o.Predicate |= opcode.Unsigned
			parts := mlir.Parts{Operands: op.Operands(), Results: mlir.TypesOf(op.Results())}
			rewriter.ReplaceWithOp(op, rewriter.Create(counterparts[op.Def()], parts, o))
		})
	}
	r.Count("ops replaced", len(chosen))
	r.Preserve(pass.Dominance)
	if len(chosen) == 0 {
		r.Unchanged()
	}
	return rewriter.Stopped()
}

func isSigned(op *mlir.Op) bool {
	if op.Def() != arith.CmpIDef {
		return counterparts[op.Def()] != nil
	}
	// Only an ordering changes when its operands are exchanged.
	p := opcode.Declared(op).Predicate
	return p&opcode.Unsigned == 0 && p != p.Swapped()
}
