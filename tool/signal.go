package tool

import (
	"context"
	"errors"
	"os"
	"os/signal"
)

var errInterrupted = errors.New("interrupted")

// watchSignals makes a fatal signal erase the status line and remove unfinished files before it ends the process.
func (c *Call) watchSignals() {
	if !c.ownsProcess {
		return
	}
	c.watching.Do(func() {
		signals := make(chan os.Signal, 1)
		for _, s := range fatalSignals {
			if !signal.Ignored(s) {
				signal.Notify(signals, s)
			}
		}
		go func() {
			s := <-signals
			if interrupt := c.interrupt.Load(); interrupt != nil {
				(*interrupt)(errInterrupted)
				s = <-signals
			}
			c.outputs.abandon()
			c.status.stop()
			dieOf(s)
		}()
	})
}

// interruptible returns a context that the first fatal signal cancels, for work that has to tidy up by itself.
func (c *Call) interruptible(ctx context.Context) context.Context {
	if !c.ownsProcess {
		return ctx
	}
	ctx, interrupt := context.WithCancelCause(ctx)
	c.interrupt.Store(&interrupt)
	c.watchSignals()
	return ctx
}
