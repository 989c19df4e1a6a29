package irdiff

import (
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/asm/internal/align"
	"github.com/gomlir/gomlir/internal/cancel"
	"github.com/gomlir/gomlir/mlir"
)

// A comparison pairs all definitions before it compares any use.
type comparison struct {
	a, b   *side
	poller cancel.Poller
	values mlir.Table[*mlir.Value, *mlir.Value]
	blocks mlir.Table[*mlir.Block, *mlir.Block]
	// steps has as a Changed op each pair that was not plainly equal when it was made.
	steps []Change
}

// A likeness gives the same digest to things that may be paired.
type likeness[T any] func(*side, T) digest

// A digest stands for a list of ids. If two lists share one by chance, the changes are still right, only not the fewest.
type digest uint64

func (d digest) with(n id) digest {
	const scatter = 0x9E3779B97F4A7C15
	return (d ^ d>>29 + digest(n) + 1) * scatter
}

// opLikenesses go from strict to loose.
var opLikenesses = []likeness[*mlir.Op]{
	func(s *side, op *mlir.Op) digest {
		d := digest(0).with(s.heads.Get(op))
		for _, v := range op.Operands() {
			if v.Op() != nil {
				d = d.with(s.heads.Get(v.Op()))
			}
			d = d.with(id(v.Index()))
		}
		return d
	},
	func(s *side, op *mlir.Op) digest {
		symbol, _ := mlir.SymbolNameOf(op)
		return digest(s.id([]byte(op.Name() + "@" + symbol)))
	},
	func(s *side, op *mlir.Op) digest { // so that the users of a replaced op need not be listed
		d := digest(0).with(id(len(op.Regions())))
		for _, v := range op.Results() {
			d = d.with(s.attr(v.Type()))
		}
		if len(op.Results()) == 0 {
			d = d.with(s.id([]byte(op.Name())))
		}
		return d
	},
}

var blockLikenesses = []likeness[*mlir.Block]{
	func(s *side, b *mlir.Block) digest {
		d := digest(0).with(s.header(b))
		for op := range b.Ops() {
			d = d.with(s.heads.Get(op))
		}
		return d
	},
	func(s *side, b *mlir.Block) digest { return digest(s.header(b)) },
	func(*side, *mlir.Block) digest { return 0 },
}

// match calls visit, in order, with each pair and with each thing that has no partner, beside a nil.
func match[T any](c *comparison, a, b []*T, likenesses []likeness[*T], visit func(a, b *T)) {
	if len(a) == 0 || len(b) == 0 || len(likenesses) == 0 {
		for _, x := range a {
			visit(x, nil)
		}
		for _, y := range b {
			visit(nil, y)
		}
		return
	}
	digests := func(s *side, list []*T) []digest {
		all := make([]digest, len(list))
		for i, x := range list {
			c.poller.Poll()
			all[i] = likenesses[0](s, x)
		}
		return all
	}
	doneA, doneB := 0, 0
	for i, j := range align.Pairs(digests(c.a, a), digests(c.b, b)) {
		if j != align.None {
			match(c, a[doneA:i], b[doneB:j], likenesses[1:], visit)
			visit(a[i], b[j])
			doneA, doneB = i+1, j+1
		}
	}
	match(c, a[doneA:], b[doneB:], likenesses[1:], visit)
}

func (c *comparison) pairValues(a, b []*mlir.Value) {
	for i := range min(len(a), len(b)) {
		c.values.Set(a[i], b[i])
	}
}

func (c *comparison) pairOps(a, b *mlir.Op) {
	c.poller.Poll()
	c.pairValues(a.Results(), b.Results())
	if c.plainlyEqual(a, b) {
		return
	}
	step := len(c.steps)
	c.steps = append(c.steps, Change{A: a, B: b})
	for i := range min(len(a.Regions()), len(b.Regions())) {
		near, blocksA, blocksB := Change{A: a, B: b}, 0, 0
		match(c, slices.Collect(a.Region(i).Blocks()), slices.Collect(b.Region(i).Blocks()), blockLikenesses, func(x, y *mlir.Block) {
			var detail string
			switch {
			case y == nil:
				detail = fmt.Sprintf("block #%d of region #%d is gone", blocksA, i)
			case x == nil:
				detail = fmt.Sprintf("block #%d of region #%d is new", blocksB, i)
			case c.a.header(x) != c.b.header(y):
				detail = fmt.Sprintf("the arguments of block #%d of region #%d", blocksA, i)
			}
			if detail != "" {
				c.steps[step].Details = append(c.steps[step].Details, detail)
			}
			c.pairBlocks(opsOf(x, &blocksA), opsOf(y, &blocksB), &near)
			if x != nil && y != nil {
				c.blocks.Set(x, y)
				c.pairValues(x.Args(), y.Args())
			}
		})
	}
}

// plainlyEqual reports whether two ops are equal by what has been paired so far, and refer to nothing else.
func (c *comparison) plainlyEqual(a, b *mlir.Op) bool {
	isFlat := len(a.Regions())+len(b.Regions())+len(a.Successors())+len(b.Successors()) == 0
	return isFlat && a != c.a.root && c.a.heads.Get(a) == c.b.heads.Get(b) &&
		slices.EqualFunc(a.Operands(), b.Operands(), func(x, y *mlir.Value) bool { return c.values.Get(x) == y })
}

// opsOf returns the ops of a block and counts it, unless it is nil.
func opsOf(b *mlir.Block, count *int) []*mlir.Op {
	if b == nil {
		return nil
	}
	*count++
	return slices.Collect(b.Ops())
}

// pairBlocks pairs the ops of two blocks. Near has the last op of each side.
func (c *comparison) pairBlocks(a, b []*mlir.Op, near *Change) {
	match(c, a, b, opLikenesses, func(x, y *mlir.Op) {
		switch {
		case y == nil:
			near.A = x
			c.steps = append(c.steps, Change{Kind: Removed, A: x, B: near.B})
		case x == nil:
			near.B = y
			c.steps = append(c.steps, Change{Kind: Added, A: near.A, B: y})
		default:
			near.A, near.B = x, y
			c.pairOps(x, y)
		}
	})
}
