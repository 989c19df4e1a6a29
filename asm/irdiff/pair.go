package irdiff

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/gomlir/gomlir/asm/internal/align"
	"github.com/gomlir/gomlir/internal/cancel"
	"github.com/gomlir/gomlir/mlir"
)

// A comparison pairs all definitions before it compares any use.
type comparison struct {
	a, b   *side
	poller cancel.Poller
	values map[*mlir.Value]*mlir.Value
	blocks map[*mlir.Block]*mlir.Block
	// steps has every pair as a Changed op, although most turn out equal.
	steps []Change
}

// A likeness gives the same id to things that may be paired.
type likeness[T any] func(*side, T) id

// opLikenesses go from strict to loose.
var opLikenesses = []likeness[*mlir.Op]{
	func(s *side, op *mlir.Op) id {
		text := strconv.AppendInt(nil, int64(s.heads[op]), 10)
		for _, v := range op.Operands() {
			text = strconv.AppendInt(append(text, ' '), int64(s.heads[v.Op()]), 10)
			text = strconv.AppendInt(append(text, '#'), int64(v.Index()), 10)
		}
		return s.id(text)
	},
	func(s *side, op *mlir.Op) id {
		symbol, _ := mlir.SymbolNameOf(op)
		return s.id([]byte(op.Name() + "@" + symbol))
	},
	func(s *side, op *mlir.Op) id { // so that the users of a replaced op need not be listed
		text := strconv.AppendInt(nil, int64(len(op.Regions())), 10)
		for _, v := range op.Results() {
			text = strconv.AppendInt(append(text, ' '), int64(s.attr(v.Type())), 10)
		}
		if len(op.Results()) == 0 {
			text = append(text, op.Name()...)
		}
		return s.id(text)
	},
}

var blockLikenesses = []likeness[*mlir.Block]{
	func(s *side, b *mlir.Block) id {
		text := strconv.AppendInt(nil, int64(s.header(b)), 10)
		for op := range b.Ops() {
			text = strconv.AppendInt(append(text, ' '), int64(s.heads[op]), 10)
		}
		return s.id(text)
	},
	(*side).header,
	func(*side, *mlir.Block) id { return 0 },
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
	ids := func(s *side, list []*T) []id {
		ids := make([]id, len(list))
		for i, x := range list {
			c.poller.Poll()
			ids[i] = likenesses[0](s, x)
		}
		return ids
	}
	doneA, doneB := 0, 0
	for i, j := range align.Pairs(ids(c.a, a), ids(c.b, b)) {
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
		c.values[a[i]] = b[i]
	}
}

func (c *comparison) pairOps(a, b *mlir.Op) {
	c.poller.Poll()
	step := len(c.steps)
	c.steps = append(c.steps, Change{A: a, B: b})
	c.pairValues(a.Results(), b.Results())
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
				c.blocks[x] = y
				c.pairValues(x.Args(), y.Args())
			}
		})
	}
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
