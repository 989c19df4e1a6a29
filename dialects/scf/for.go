package scf

import (
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/analysis/loops"
	"github.com/gomlir/gomlir/dialects/internal/certain"
	"github.com/gomlir/gomlir/dialects/internal/stack"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

const forControlOperands = 3

// Counter returns the induction variable.
func (op *ForOp) Counter() *mlir.Value { return op.Body().Args()[0] }

// Carried returns the arguments of the body that receive the inits, and then what it yields.
func (op *ForOp) Carried() []*mlir.Value { return op.Body().Args()[1:] }

// LoopRegions returns the body.
func (op *ForOp) LoopRegions() []*mlir.Region { return op.Op().Regions() }

// Counters describes the induction variable.
func (op *ForOp) Counters() []loops.Counter {
	return []loops.Counter{{Var: op.Counter(), Start: op.LowerBound(), End: op.UpperBound(), Step: op.Step(), Unsigned: op.UnsignedCmp()}}
}

// Speculatable reports whether the bounds are constants and the step is 1.
func (op *ForOp) Speculatable() bool { return certain.Ends(op) }

// RegionEdges leads into the body and out of the loop.
func (op *ForOp) RegionEdges(from *mlir.Op, _ []mlir.Attribute) []mlir.RegionEdge {
	start, end := 0, len(from.Operands())
	if from == op.Op() {
		start = forControlOperands
	}
	return []mlir.RegionEdge{
		{To: op.Body(), Start: start, End: end, Inputs: op.Carried()},
		{Start: start, End: end, Inputs: op.Outputs()},
	}
}

// Verify checks the results and the body's arguments against the inits.
func (op *ForOp) Verify() error {
	if err := resultsMatchInits(op.Outputs(), op.Inits()); err != nil {
		return err
	}
	return bodyTakes(op.Body(), append([]mlir.Type{op.Step().Type()}, mlir.TypesOf(op.Inits())...))
}

func resultsMatchInits(results, inits []*mlir.Value) error {
	if !mlir.HaveTypes(results, mlir.TypesOf(inits)) {
		return fmt.Errorf("starts with (%s), but its results are (%s)", typeList(inits), typeList(results))
	}
	return nil
}

func bodyTakes(body *mlir.Region, want []mlir.Type) error {
	if !mlir.HaveTypes(body.Args(), want) {
		return fmt.Errorf("needs region #%d to take (%s), not (%s)", body.Index(), mlir.TypeList(want), typeList(body.Args()))
	}
	return nil
}

var forTrivial = rewrite.On("scf-for-trivial", func(r *rewrite.Rewriter, op *ForOp) {
	body := op.Body()
	switch trips(op.Counters()[0]) {
	case noTrips:
		r.Replace(op, op.Inits()...)
	case oneTrip:
		if !stack.Allocates(body) { // The loop ends the life of that memory.
			inlineAndReplace(r, op, body.Entry(), append([]*mlir.Value{op.LowerBound()}, op.Inits()...)...)
		}
	case manyTrips:
		if doesNothing(body) && !slices.ContainsFunc(yielded(body), func(v *mlir.Value) bool { return v.Region() == body }) {
			r.Replace(op, yielded(body)...)
		}
	case unknownTrips:
	}
})
