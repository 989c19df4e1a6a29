// Package cancel lets deep or recursive work stop when its context is cancelled, without an error to pass up.
package cancel

import (
	"context"

	"github.com/gomlir/gomlir/internal/parallel"
	"github.com/gomlir/gomlir/mlir"
)

// Enter makes ctx govern the work on op until leave is called. It returns the context to poll, which is an
// enclosing one if ctx cannot be cancelled.
func Enter(ctx context.Context, op *mlir.Op) (governing context.Context, leave func()) {
	if outer := op.Context().Cancellation(op); ctx.Done() == nil && outer.Done() != nil {
		return outer, func() {}
	}
	return ctx, op.Context().CancelOn(ctx, op)
}

// A Poller looks at a context, for next to nothing if that cannot be cancelled. The zero Poller never stops.
type Poller struct{ ctx context.Context }

// On returns a poller for ctx.
func On(ctx context.Context) Poller {
	if ctx.Done() == nil {
		return Poller{}
	}
	return Poller{ctx}
}

// Of returns a poller for work on op.
func Of(op *mlir.Op) Poller { return On(op.Context().Cancellation(op)) }

// Cancelled reports whether the work should stop.
func (p Poller) Cancelled() bool { return p.ctx != nil && p.ctx.Err() != nil }

// Err returns the cause if the work should stop, and otherwise nil.
func (p Poller) Err() error {
	if !p.Cancelled() {
		return nil
	}
	return context.Cause(p.ctx)
}

// A stop is the panic of [Poller.Poll].
type stop struct{ cause error }

// Poll panics if the work should stop. The entry point turns that into an error with [Catch] or [Cause].
func (p Poller) Poll() {
	if p.ctx != nil {
		p.poll()
	}
}

func (p Poller) poll() {
	if err := p.Err(); err != nil {
		panic(stop{err})
	}
}

// Cause returns why the work was cancelled, if what recover gave comes from [Poller.Poll], and otherwise nil.
func Cause(recovered any) error {
	if p, ok := recovered.(*parallel.Panic); ok && p != nil {
		recovered = p.Value
	}
	s, _ := recovered.(stop)
	return s.cause
}

// Catch must be deferred, and stores the cause of a cancellation in err. Other panics go on.
func Catch(err *error) {
	recovered := recover()
	if cause := Cause(recovered); cause != nil {
		*err = cause
	} else if recovered != nil {
		panic(recovered)
	}
}
