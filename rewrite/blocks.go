package rewrite

import (
	"fmt"

	"github.com/gomlir/gomlir/mlir"
)

// AddBlock appends a block with arguments of the given types to a region. Here
// and below, the rewriter stays where it is.
func (r *Rewriter) AddBlock(region *mlir.Region, args ...mlir.Type) *mlir.Block {
	return r.InsertBlock(region, nil, args...)
}

// InsertBlock adds a block just before one of the region, or at its end if before is nil.
func (r *Rewriter) InsertBlock(region *mlir.Region, before *mlir.Block, args ...mlir.Type) *mlir.Block {
	b := r.Builder.AddBlock(region, args...)
	region.Insert(b, before)
	r.touchedBlock(BlockInserted, b)
	return b
}

// MoveBlock moves b to just before a block of a region, or to its end if before is nil.
func (r *Rewriter) MoveBlock(b *mlir.Block, region *mlir.Region, before *mlir.Block) {
	region.Insert(b, before)
	r.touchedBlock(BlockMoved, b)
}

// InlineRegion moves all blocks of one region into another, as [Rewriter.MoveBlock] does.
func (r *Rewriter) InlineRegion(from, to *mlir.Region, before *mlir.Block) {
	for from != to && !from.Empty() {
		r.MoveBlock(from.Entry(), to, before)
	}
}

// SplitBlock moves the ops after a point into a new block that follows the
// point's own, and returns the new block. It adds no branch. If the rewriter stood
// among those ops, it goes on to stand at the end of the old block.
func (r *Rewriter) SplitBlock(at mlir.Point) *mlir.Block {
	rest := at.Block.Split(at.Before)
	if r.Point.Before != nil && r.Point.Before.Block() == rest {
		r.Point = mlir.AtEnd(at.Block)
	}
	r.touchedBlock(BlockInserted, rest)
	if r.work != nil {
		for op := range rest.Backward() {
			r.touched(Moved, op)
		}
	}
	return rest
}

// InlineBlock moves all ops of b, its terminator included, to a point, replaces
// its arguments with args, and erases it. No branch may lead to b.
func (r *Rewriter) InlineBlock(b *mlir.Block, to mlir.Point, args ...*mlir.Value) {
	if len(args) != len(b.Args()) {
		panic(fmt.Sprintf("rewrite: inlining a block of %d arguments with %d values", len(b.Args()), len(args)))
	}
	r.ReplaceUsesOfEach(b.Args(), args)
	if r.Point.Block == b {
		r.Point.Block = to.Block
		if r.Point.Before == nil {
			r.Point.Before = to.Before
		}
	}
	for op := range b.Ops() {
		to.Block.Insert(op, to.Before)
		r.touched(Moved, op)
	}
	r.EraseBlock(b)
}

// MergeBlocks is [Rewriter.InlineBlock] at the end of another block.
func (r *Rewriter) MergeBlocks(b, into *mlir.Block, args ...*mlir.Value) {
	r.InlineBlock(b, mlir.AtEnd(into), args...)
}

// EraseBlock removes b and its ops. Nothing outside it may refer to it or to its values.
func (r *Rewriter) EraseBlock(b *mlir.Block) {
	r.releaseBlock(b)
	b.Erase()
}

func (r *Rewriter) releaseBlock(b *mlir.Block) {
	for op := range b.Backward() {
		r.release(op)
	}
	r.touchedBlock(BlockErasing, b)
}

// AddArg appends an argument to b. Branches to b are left as they are.
func (r *Rewriter) AddArg(b *mlir.Block, t mlir.Type, loc mlir.Location) *mlir.Value {
	arg := r.Builder.AddArg(b, t, loc)
	r.touchedBlock(BlockModified, b)
	return arg
}

// InsertArg is [Rewriter.AddArg] at position i.
func (r *Rewriter) InsertArg(b *mlir.Block, i int, t mlir.Type, loc mlir.Location) *mlir.Value {
	arg := b.InsertArg(i, t, loc)
	r.touchedBlock(BlockModified, b)
	return arg
}

// EraseArgs removes the arguments of b for which erase is true. They must be
// unused. Branches to b are left as they are.
func (r *Rewriter) EraseArgs(b *mlir.Block, erase func(*mlir.Value) bool) {
	before := len(b.Args())
	b.EraseArgs(erase)
	if len(b.Args()) != before {
		r.touchedBlock(BlockModified, b)
	}
}
