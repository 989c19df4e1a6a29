package rewrite

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/graph"
	"github.com/gomlir/gomlir/mlir"
)

// Simplification says how far regions are simplified.
type Simplification uint8

// The degrees of simplification.
const (
	// NormalSimplification erases unreachable blocks, and the ops and block
	// arguments on which nothing depends, even if they use each other.
	NormalSimplification Simplification = iota
	// AggressiveSimplification also merges blocks that do the same, and drops
	// arguments that always receive the same value.
	AggressiveSimplification
	// NoSimplification does nothing.
	NoSimplification
)

// SimplifyRegion simplifies a region and those in it, and reports whether any changed.
func (r *Rewriter) SimplifyRegion(region *mlir.Region, level Simplification) bool {
	edits := r.edits
	if level != NoSimplification {
		r.EraseUnreachable(region)
		r.eraseUnneeded(region)
	}
	if level == AggressiveSimplification {
		r.mergeBlocks(region)
		r.dropRedundantArgs(region)
	}
	return r.edits != edits
}

// EraseUnreachable erases the blocks that cannot run, in a region and those in it.
func (r *Rewriter) EraseUnreachable(region *mlir.Region) {
	if !region.Empty() && !region.HasOneBlock() {
		reached := graph.Blocks().Visit(region.Entry())
		for b := range region.Blocks() {
			if !reached.Visited(b) {
				r.EraseBlock(b)
			}
		}
	}
	for op := range region.Ops() {
		for _, inner := range r.openRegions(op) {
			r.EraseUnreachable(inner)
		}
	}
}

// needs finds the ops and block arguments that an op which must stay depends on.
type needs struct {
	ops     mlir.Table[*mlir.Op, bool]
	args    mlir.Table[*mlir.Value, bool]
	pending []*mlir.Value
}

func (n *needs) keep(op *mlir.Op) {
	if kept := n.ops.At(op); !*kept {
		*kept = true
		if len(op.Successors()) == 0 {
			n.pending = append(n.pending, op.Operands()...)
		} else {
			n.keepBranch(op)
		}
	}
}

// keepBranch needs an operand that goes to a block only if its argument is needed.
func (n *needs) keepBranch(op *mlir.Op) {
	first := len(n.pending)
	n.pending = append(n.pending, op.Operands()...)
	for i, next := range op.Successors() {
		if start, end, ok := op.SuccessorArgRange(i); ok && end-start == len(next.Args()) {
			clear(n.pending[first+start : first+end])
		} else {
			n.pending = append(n.pending, next.Args()...)
		}
	}
}

func (n *needs) propagate() {
	for len(n.pending) > 0 {
		v := n.pending[len(n.pending)-1]
		n.pending = n.pending[:len(n.pending)-1]
		switch {
		case v == nil:
		case !v.IsArg():
			n.keep(v.Op())
		case !v.Block().IsEntry() && !n.args.Get(v):
			n.args.Set(v, true)
			for edge := range v.Block().Edges() {
				if passed, ok := edge.Branch().SuccessorArgs(edge.Index()); ok && len(passed) == len(v.Block().Args()) {
					n.pending = append(n.pending, passed[v.Index()])
				}
			}
		}
	}
}

func (n *needs) collect(r *Rewriter, region *mlir.Region) {
	for op := range region.Ops() {
		if !mlir.IsRemovable(op) {
			n.keep(op)
			n.propagate()
		}
		for _, inner := range r.openRegions(op) {
			n.collect(r, inner)
		}
	}
}

// openRegions returns op's regions, unless a driver has settled them already.
func (r *Rewriter) openRegions(op *mlir.Op) []*mlir.Region {
	r.poller.Poll() // Every walk of a driver comes by here.
	regions := op.Regions()
	if len(regions) > 0 && r.settled != nil && r.settled.Get(op) {
		return nil
	}
	return regions
}

func (r *Rewriter) eraseUnneeded(region *mlir.Region) {
	n := &r.needs
	n.ops.Clear()
	n.args.Clear()
	n.collect(r, region)
	var s sweep
	s.collect(r, region, n)
	for _, op := range slices.Backward(s.ops) {
		r.release(op)
	}
	for _, op := range s.ops {
		op.Erase()
	}
	for _, b := range s.blocks {
		r.EraseArgs(b, func(arg *mlir.Value) bool { return !n.args.Get(arg) })
	}
}

// A sweep lists the ops to erase and the blocks that lose arguments.
type sweep struct {
	ops    []*mlir.Op
	blocks []*mlir.Block
}

func (s *sweep) collect(r *Rewriter, region *mlir.Region, n *needs) {
	unneeded := func(arg *mlir.Value) bool { return !n.args.Get(arg) }
	for b := range region.Blocks() {
		if !b.IsEntry() && slices.ContainsFunc(b.Args(), unneeded) {
			s.blocks = append(s.blocks, b)
			r.stopPassing(b, unneeded)
		}
		for op := range b.Ops() {
			if !n.ops.Get(op) {
				s.ops = append(s.ops, op)
				continue
			}
			for _, inner := range r.openRegions(op) {
				s.collect(r, inner, n)
			}
		}
	}
}

// stopPassing takes from each branch to b the operands for the chosen arguments.
func (r *Rewriter) stopPassing(b *mlir.Block, drop func(*mlir.Value) bool) {
	var kept []*mlir.Value
	for edge := range b.Edges() {
		passed, _ := edge.Branch().SuccessorArgs(edge.Index())
		kept = kept[:0]
		for i, arg := range b.Args() {
			if !drop(arg) {
				kept = append(kept, passed[i])
			}
		}
		edge.Branch().SetSuccessorArgs(edge.Index(), kept...)
		r.touched(Modified, edge.Branch())
	}
}
