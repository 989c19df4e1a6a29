// Package regionbranch simplifies the values that an [mlir.RegionBranch] passes into, between and out of its regions.
package regionbranch

import (
	"github.com/gomlir/gomlir/internal/cancel"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// Patterns returns the patterns for ops of the given definitions, to give to [rewrite.DefineCanonical].
// The operands that such an op and its terminators pass on must be variadic.
//
// Each pattern lowers the number of region arguments and results, or of those that are used, so together they end.
func Patterns(defs ...*mlir.OpDef) []*rewrite.Pattern {
	return []*rewrite.Pattern{forwardInvariant.For(defs...), mergeDuplicates.For(defs...), removeUnused.For(defs...)}
}

// An input is a region argument or result that receives operands.
type input struct {
	value   *mlir.Value
	sources []*mlir.Use
}

// A flow lists the inputs of one op.
type flow struct {
	inputs []input
	index  map[*mlir.Value]int
	// poller is asked for each input, since an op may have any number. The driver catches its panic.
	poller cancel.Poller
}

func flowOf(branch mlir.RegionBranch) *flow {
	f := &flow{poller: cancel.Of(branch.Op())}
	f.addEdges(branch, branch.Op())
	for _, region := range branch.Op().Regions() {
		for b := range region.Blocks() {
			if end := b.Terminator(); end != nil && len(end.Successors()) == 0 {
				f.addEdges(branch, end)
			}
		}
	}
	return f
}

func (f *flow) addEdges(branch mlir.RegionBranch, from *mlir.Op) {
	if len(from.Operands()) == 0 {
		return
	}
	for _, edge := range branch.RegionEdges(from, nil) {
		if edge.End-edge.Start != len(edge.Inputs) {
			continue
		}
		for i, v := range edge.Inputs {
			f.poller.Poll()
			at, known := f.index[v]
			if !known {
				if f.index == nil {
					f.index = map[*mlir.Value]int{}
				}
				at, f.index[v] = len(f.inputs), len(f.inputs)
				f.inputs = append(f.inputs, input{value: v})
			}
			f.inputs[at].sources = append(f.inputs[at].sources, from.Use(edge.Start+i))
		}
	}
}

// simplifiable is false if a region ends in an unregistered op, which may pass on anything.
func simplifiable(op *mlir.Op) bool {
	for _, region := range op.Regions() {
		for b := range region.Blocks() {
			if end := b.Last(); end != nil && end.Def() == nil && len(end.Successors()) == 0 {
				return false
			}
		}
	}
	return true
}

func onFlow(name string, apply func(*rewrite.Rewriter, *mlir.Op, *flow)) *rewrite.Pattern {
	return rewrite.On(name, func(r *rewrite.Rewriter, branch mlir.RegionBranch) {
		if f := flowOf(branch); len(f.inputs) > 0 && simplifiable(branch.Op()) {
			apply(r, branch.Op(), f)
		}
	})
}
