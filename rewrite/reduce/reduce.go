// Package reduce shrinks IR of any dialect while it keeps some property, such as making a tool crash.
package reduce

import (
	"context"
	"slices"

	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/verify"
)

// A Reducer tries edits that make IR smaller: many at once, and fewer as they fail. It keeps those after
// which the IR is valid and passes the test.
type Reducer struct {
	// Test reports whether a candidate, which it must not change, still has the property.
	Test func(candidate *mlir.Op) bool
	// Improved, if set, is given each new best result.
	Improved func(best *mlir.Op)
}

// Run returns the smallest IR that it finds, and leaves root as it is. Root must be valid and have the
// property. If ctx ends, Run returns the best result so far.
func (r *Reducer) Run(ctx context.Context, root mlir.OpLike) *mlir.Op {
	s := &search{Reducer: r, ctx: ctx, best: root.Op(), size: sizeOf(root.Op())}
	for before := 0; before != s.size && ctx.Err() == nil; {
		before = s.size
		for depth := 1; s.bisect(erasing(depth)); depth++ {
			continue
		}
		for _, m := range moves {
			s.bisect(m)
		}
	}
	return s.best
}

// A move is a kind of edit.
type move struct {
	// applies chooses the ops that may be edited.
	applies func(op *mlir.Op, depth int) bool
	// edit changes a copy of the IR, and may leave it invalid.
	edit func(e *editor, ops []*mlir.Op)
}

func (m move) targets(list []*mlir.Op, op *mlir.Op, depth int) []*mlir.Op {
	if m.applies(op, depth) {
		list = append(list, op)
	}
	for _, region := range op.Regions() {
		for inner := range region.Ops() {
			list = m.targets(list, inner, depth+1)
		}
	}
	return list
}

type search struct {
	*Reducer
	ctx  context.Context
	best *mlir.Op
	size int
}

// bisect tries a move on ever shorter runs of ops, the last first, since uses follow definitions. It
// reports whether there were any.
func (s *search) bisect(m move) bool {
	count := len(m.targets(nil, s.best, 0))
	found := count > 0
	for length := count; length > 0 && s.ctx.Err() == nil; length = shorter(length, count) {
		for end := count; end > 0 && s.ctx.Err() == nil; end = min(end-length, count) {
			if s.try(m, max(end-length, 0), end) {
				count = len(m.targets(nil, s.best, 0))
			}
		}
	}
	return found && s.ctx.Err() == nil
}

func shorter(length, count int) int {
	if length == 1 {
		return 0
	}
	return min((length+1)/2, count)
}

func (s *search) try(m move, start, end int) bool {
	b := mlir.NewBuilder(s.best.Context())
	candidate := b.Clone(s.best, nil)
	m.edit(&editor{root: candidate, b: b}, m.targets(nil, candidate, 0)[start:end])
	size := sizeOf(candidate)
	if size >= s.size || verify.Op(candidate) != nil || !s.Test(candidate) {
		return false
	}
	s.best, s.size = candidate, size
	if s.Improved != nil {
		s.Improved(candidate)
	}
	return true
}

// sizeOf is what every accepted edit makes smaller, so that the search ends.
func sizeOf(root *mlir.Op) (size int) {
	const perArg, perBlock, perStandIn, perOp = 1, 2, 4, 16
	for op := range root.Walk() {
		if isStandIn(op) {
			size += perStandIn
			continue
		}
		size += perOp + len(op.Operands()) + op.Attrs().Len() + len(slices.Compact(slices.Clone(op.Successors())))
		for _, region := range op.Regions() {
			for b := range region.Blocks() {
				size += perBlock + perArg*len(b.Args())
			}
		}
	}
	return size
}
