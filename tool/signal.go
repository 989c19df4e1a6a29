package tool

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"time"
)

// timeToTidy is how long further signals are ignored after one that was passed on to the command.
const timeToTidy = 3 * time.Second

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
				// One interrupt often comes twice, to the process and to its group.
				for start := time.Now(); time.Since(start) < timeToTidy; {
					s = <-signals
				}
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
