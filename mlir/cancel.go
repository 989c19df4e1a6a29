package mlir

import (
	"context"
	"slices"
)

// A cancellation governs the work on an op and those in it, or with a nil op all work in a context.
type cancellation struct {
	ctx context.Context
	op  *Op
}

// CancelOn makes work on op and the ops in it stop soon after ctx is cancelled, until release is called. A nil
// op stands for all work in the context, which includes parsing. Verifying, printing to a writer, passes, drivers
// and the interpreter then return the cause as their error, and may leave IR that they change invalid.
//
// Functions that take a [context.Context] call this themselves, so that it reaches the engines that they start.
func (c *Context) CancelOn(ctx context.Context, op *Op) (release func()) {
	if ctx.Done() == nil {
		return func() {}
	}
	own := &cancellation{ctx, op}
	c.editCancellations(func(all []*cancellation) []*cancellation { return append(all, own) })
	return func() {
		c.editCancellations(func(all []*cancellation) []*cancellation {
			return slices.DeleteFunc(all, func(each *cancellation) bool { return each == own })
		})
	}
}

func (c *Context) editCancellations(edit func([]*cancellation) []*cancellation) {
	c.mu.Lock()
	defer c.mu.Unlock()
	var all []*cancellation
	if old := c.cancellations.Load(); old != nil {
		all = slices.Clone(*old)
	}
	all = edit(all)
	c.cancellations.Store(&all)
}

// Cancellation returns the context that work on op, which may be nil, should poll: the latest of those given to
// [Context.CancelOn] that governs it, or else one that is never cancelled.
func (c *Context) Cancellation(op *Op) context.Context {
	if all := c.cancellations.Load(); all != nil {
		for _, each := range slices.Backward(*all) {
			if each.op == nil || each.op.Contains(op) {
				return each.ctx
			}
		}
	}
	return context.Background()
}
