package asm

import (
	"sync"
	"sync/atomic"
)

// pipeline does jobs 0 to n-1 on several goroutines, each with a function that newWorker made, and
// calls finish for each in order until it returns false. At most ahead jobs wait to be finished.
func pipeline(n, workers, ahead int, newWorker func() func(job int), finish func(job int) bool) {
	ahead = min(ahead, n)
	todo, done := make(chan int, ahead), make([]chan struct{}, ahead)
	for job := range ahead {
		done[job] = make(chan struct{}, 1)
		todo <- job
	}
	var stopped atomic.Bool
	var group sync.WaitGroup
	defer func() {
		stopped.Store(true)
		close(todo)
		group.Wait()
	}()
	for range min(workers, n) {
		work := newWorker()
		group.Go(func() {
			for job := range todo {
				if stopped.Load() {
					return
				}
				work(job)
				done[job%ahead] <- struct{}{}
			}
		})
	}
	for job := range n {
		if <-done[job%ahead]; !finish(job) {
			return
		}
		if job+ahead < n {
			todo <- job + ahead
		}
	}
}
