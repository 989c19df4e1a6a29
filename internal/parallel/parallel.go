// Package parallel spreads numbered jobs over goroutines, and carries their panics back.
package parallel

import (
	"context"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"
)

// Each calls do for every job below n, with a worker's number below workers. It starts jobs in order.
// If some panic, so does Each, with the [*Panic] of the first.
func Each(workers, n int, do func(worker, job int)) {
	if min(workers, n) <= 1 {
		for job := range n {
			do(0, job)
		}
		return
	}
	start(context.Background(), workers, n, context.Context.Err, do).wait()
}

// InOrder is [Each], and calls finish on the caller's goroutine for each job that is done, in order, until
// that returns false. A job starts only when the one that comes ahead places before it is finished.
func InOrder(workers, n, ahead int, do func(worker, job int), finish func(job int) bool) {
	ahead = min(ahead, n)
	room, done := semaphore.NewWeighted(int64(ahead)), make([]chan struct{}, ahead)
	for i := range done {
		done[i] = make(chan struct{}, 1)
	}
	ctx, stop := context.WithCancel(context.Background())
	admit := func(ctx context.Context) error { return room.Acquire(ctx, 1) }
	p := start(ctx, workers, n, admit, func(worker, job int) {
		do(worker, job)
		done[job%ahead] <- struct{}{}
	})
	defer p.wait()
	defer stop()
	for job := range n {
		select {
		case <-done[job%ahead]:
		case <-p.running.Done():
			return
		}
		if !finish(job) {
			return
		}
		room.Release(1)
	}
}

// Own returns a function that gives each worker a value of its own, which it builds on that worker's first call. Values that one
// goroutine built for all would share cache lines.
func Own[T any](workers int, build func() *T) func(worker int) *T {
	all := make([]*T, workers)
	return func(worker int) *T {
		if all[worker] == nil {
			all[worker] = build()
		}
		return all[worker]
	}
}

// A pool is a group of workers that take jobs in order.
type pool struct {
	group *errgroup.Group
	// running ends when a job panics.
	running context.Context
	// failures has an entry for each worker.
	failures []failure
}

type failure struct {
	job   int
	panic *Panic
}

// start has each worker call admit before it takes a job, and stop if that fails.
func start(ctx context.Context, workers, n int, admit func(context.Context) error, do func(worker, job int)) *pool {
	p := &pool{failures: make([]failure, min(workers, n))}
	p.group, p.running = errgroup.WithContext(ctx)
	var taken atomic.Int64
	for worker := range p.failures {
		p.group.Go(func() (err error) {
			var job int
			defer func() {
				if caught := Caught(recover()); caught != nil {
					p.failures[worker], err = failure{job, caught}, caught
				}
			}()
			for admit(p.running) == nil {
				job = int(taken.Add(1) - 1)
				if job >= n {
					break
				}
				do(worker, job)
			}
			return nil
		})
	}
	return p
}

// wait returns when all workers have stopped. Of several panics it goes on with that of the earliest job,
// which does not depend on timing.
func (p *pool) wait() {
	if p.group.Wait() == nil {
		return
	}
	var first failure
	for _, f := range p.failures {
		if f.panic != nil && (first.panic == nil || f.job < first.job) {
			first = f
		}
	}
	panic(first.panic)
}
