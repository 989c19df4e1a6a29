package rewrite

import (
	"context"
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/internal/cancel"
	"github.com/gomlir/gomlir/mlir"
)

// A Rewriter is a builder that also edits, and that knows what has changed. When a
// pattern starts, it stands before the matched op and has that op's location.
//
// A pattern must make every edit through it, and must build nothing until it is
// sure to apply: a new op is an edit too.
type Rewriter struct {
	*mlir.Builder

	listeners    []Listener
	watcher      Watcher
	stopped      error
	poller       cancel.Poller
	work         *worklist
	settled      *mlir.Table[*mlir.Op, bool]
	edits        int
	subject      *mlir.Op
	rule, reason string
	consts       []mlir.Attribute
	folded       []*mlir.Value
	needs        needs // kept for its memory
}

// NewRewriter returns a rewriter that is at no point yet.
func NewRewriter(ctx *mlir.Context) *Rewriter { return Around(mlir.NewBuilder(ctx)) }

// Around returns a rewriter that takes over a builder.
func Around(b *mlir.Builder) *Rewriter {
	r := &Rewriter{Builder: b}
	r.OnInsert = func(op *mlir.Op) { r.touched(Inserted, op) }
	return r
}

// CancelOn makes each edit and attempt panic once ctx is cancelled. It is for engines that turn that panic into an
// error, as drivers and the pass manager do.
func (r *Rewriter) CancelOn(ctx context.Context) { r.poller = cancel.On(ctx) }

// Replace makes the users of op's results use the values, one for each, and erases
// op. The value for an unused result may be nil.
func (r *Rewriter) Replace(op mlir.OpLike, values ...*mlir.Value) {
	old := op.Op()
	if n := len(old.Results()); n != len(values) {
		panic(fmt.Sprintf("rewrite: replacing the %d results of '%s' at %s with %d values", n, old.Name(), old.Loc(), len(values)))
	}
	if r.Listening() {
		r.tell(Event{Kind: Replacing, Op: old, Values: slices.Clone(values)})
	}
	r.ReplaceUsesOfEach(old.Results(), values)
	r.Erase(old)
}

// ReplaceWithOp is [Rewriter.Replace] with the results of another op.
func (r *Rewriter) ReplaceWithOp(op, with mlir.OpLike) { r.Replace(op, with.Op().Results()...) }

// ReplaceUses makes every use of one value a use of another.
func (r *Rewriter) ReplaceUses(from, to *mlir.Value) {
	if from == to {
		return
	}
	for use := range from.Uses() {
		use.Set(to)
		r.touched(Modified, use.User())
	}
}

// ReplaceUsesOfEach is [Rewriter.ReplaceUses] for each pair of values.
func (r *Rewriter) ReplaceUsesOfEach(from, to []*mlir.Value) {
	if len(to) > 1 {
		to = slices.Clone(to) // They may be the operands of a user.
	}
	for i, v := range from {
		r.ReplaceUses(v, to[i])
	}
}

// ReplaceUsesIf is [Rewriter.ReplaceUses] for the uses that pass test.
func (r *Rewriter) ReplaceUsesIf(from, to *mlir.Value, test func(*mlir.Use) bool) {
	for use := range from.Uses() {
		if from != to && test(use) {
			use.Set(to)
			r.touched(Modified, use.User())
		}
	}
}

// Erase removes op, whose results must be unused. If the rewriter stands before
// op, it goes on to stand where op was.
func (r *Rewriter) Erase(op mlir.OpLike) {
	r.release(op.Op())
	op.Op().Erase()
}

// release announces that op and those in it are about to go, and drops their
// references, so that ops that use each other can then be erased in any order.
func (r *Rewriter) release(op *mlir.Op) {
	for _, region := range slices.Backward(op.Regions()) {
		for b := region.Last(); b != nil; b = b.Prev() {
			r.releaseBlock(b)
		}
	}
	r.poller.Poll()
	r.edits++
	if r.Listening() {
		r.tell(Event{Kind: Erasing, Op: op})
	}
	if r.work != nil {
		r.work.addOperands(op)
	}
	r.stepOver(op)
	op.DropReferences()
}

func (r *Rewriter) stepOver(op *mlir.Op) {
	if r.Point.Before == op {
		r.Point.Before = op.Next()
	}
}

// Modify runs edit, which may change op's operands, successors, attributes, types
// and location directly.
func (r *Rewriter) Modify(op mlir.OpLike, edit func()) {
	edit()
	r.touched(Modified, op.Op())
}

// SetOperand makes v operand i of op.
func (r *Rewriter) SetOperand(op mlir.OpLike, i int, v *mlir.Value) {
	op.Op().SetOperand(i, v)
	r.touched(Modified, op.Op())
}

// SetAttr sets a property or discardable attribute of op, or with nil removes it.
func (r *Rewriter) SetAttr(op mlir.OpLike, name string, value mlir.Attribute) {
	op.Op().SetAttr(name, value)
	r.touched(Modified, op.Op())
}

// Move moves op to a point, such as mlir.Before(other).
func (r *Rewriter) Move(op mlir.OpLike, to mlir.Point) {
	if to.Block != op.Op().Block() {
		r.stepOver(op.Op())
	}
	to.Block.Insert(op.Op(), to.Before)
	r.touched(Moved, op.Op())
}
