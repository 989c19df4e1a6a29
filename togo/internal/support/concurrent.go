package support

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// atomics is held during each atomic operation.
var atomics sync.Mutex

// A tapePool keeps empty stacks, with the room that they have grown to.
type tapePool[T any] struct{ pool sync.Pool }

func (p *tapePool[T]) get() *[]T {
	if tape, ok := p.pool.Get().(*[]T); ok {
		return tape
	}
	return new([]T)
}

func (p *tapePool[T]) put(tape *[]T) {
	*tape = (*tape)[:0]
	p.pool.Put(tape)
}

// inParallel calls work for ranges that make up 0 to n, on as many goroutines as can run at once.
// If one of them panics, it does so too.
func inParallel(n int, work func(start, end int)) {
	workers := min(runtime.GOMAXPROCS(0), n)
	if workers <= 1 {
		work(0, n)
		return
	}
	var (
		next    atomic.Int64
		group   sync.WaitGroup
		failure atomic.Pointer[any]
	)
	chunk := max(n/(8*workers), 1)
	share := func() {
		defer group.Done()
		defer func() {
			if reason := recover(); reason != nil {
				failure.Store(&reason)
			}
		}()
		for failure.Load() == nil {
			end := int(next.Add(int64(chunk)))
			if end-chunk >= n {
				return
			}
			work(end-chunk, min(end, n))
		}
	}
	group.Add(workers)
	for range workers - 1 {
		go share()
	}
	share()
	group.Wait()
	if reason := failure.Load(); reason != nil {
		panic(*reason)
	}
}
