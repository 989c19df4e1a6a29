package dataflow

import (
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

// Sources returns the operands that may become v, which is a block argument or a
// result of an [mlir.RegionBranch]. It reports false if v may come from elsewhere.
func Sources(v *mlir.Value) ([]*mlir.Use, bool) {
	switch {
	case !v.IsArg():
		return regionSources(v, v.Op(), nil)
	case v.Block().IsEntry():
		return regionSources(v, v.Block().Parent(), v.Region())
	}
	var uses []*mlir.Use
	for edge := range v.Block().Edges() {
		start, end, ok := edge.Branch().SuccessorArgRange(edge.Index())
		if !ok || end-start != len(v.Block().Args()) {
			return nil, false
		}
		uses = append(uses, edge.Branch().Use(start+v.Index()))
	}
	return uses, true
}

func regionSources(v *mlir.Value, op *mlir.Op, to *mlir.Region) ([]*mlir.Use, bool) {
	branch, ok := transparent(op)
	if !ok {
		return nil, false
	}
	var uses []*mlir.Use
	for _, from := range append(regionEnds(op), op) {
		for _, edge := range branch.RegionEdges(from, nil) {
			if edge.To != to {
				continue
			}
			i := positionIn(edge.Inputs, v)
			if i < 0 || edge.End-edge.Start != len(edge.Inputs) {
				return nil, false
			}
			uses = append(uses, from.Use(edge.Start+i))
		}
	}
	return uses, len(uses) > 0
}

// Targets returns the block arguments and results that an operand is passed on to,
// by a branch or along the edges of an [mlir.RegionBranch].
func Targets(use *mlir.Use) (targets []*mlir.Value) {
	op, i := use.User(), use.Index()
	for j, to := range op.Successors() {
		if start, end, ok := op.SuccessorArgRange(j); ok && start <= i && i < end {
			targets = append(targets, to.Arg(i-start))
		}
	}
	branch, ok := transparent(op)
	if !ok && handsBack(op) {
		branch, ok = transparent(op.Parent())
	}
	if ok {
		for _, edge := range branch.RegionEdges(op, nil) {
			if edge.Start <= i && i < edge.End && i-edge.Start < len(edge.Inputs) {
				targets = append(targets, edge.Inputs[i-edge.Start])
			}
		}
	}
	return targets
}

// positionIn is quick for a run of neighbouring arguments or results.
func positionIn(values []*mlir.Value, v *mlir.Value) int {
	if len(values) > 0 {
		if i := v.Index() - values[0].Index(); i >= 0 && i < len(values) && values[i] == v {
			return i
		}
	}
	return slices.Index(values, v)
}

// transparent returns op as a region branch, unless an unregistered op may leave one of its regions.
func transparent(op *mlir.Op) (mlir.RegionBranch, bool) {
	branch, ok := mlir.As[mlir.RegionBranch](op)
	if !ok {
		return nil, false
	}
	for _, r := range op.Regions() {
		for b := range r.Blocks() {
			if end := b.Last(); end == nil || len(end.Successors()) == 0 && !end.Has(mlir.Terminator) {
				return nil, false
			}
		}
	}
	return branch, true
}

func regionEnds(op *mlir.Op) (ends []*mlir.Op) {
	for _, r := range op.Regions() {
		for b := range r.Blocks() {
			if handsBack(b.Last()) {
				ends = append(ends, b.Last())
			}
		}
	}
	return ends
}

// handsBack reports whether op may end its region and give control to the op around it.
func handsBack(op *mlir.Op) bool { return op.Has(mlir.Terminator) && len(op.Successors()) == 0 }
