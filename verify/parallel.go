package verify

import (
	"sync"

	"github.com/gomlir/gomlir/internal/parallel"
	"github.com/gomlir/gomlir/mlir"
)

// After so many ops without regions, the rest of them is worth sharing out, in batches of an eighth of that.
const longRun = 8192

// share does n jobs on new walkers, and takes over what they find.
func (w *walker) share(n int, work func(helper *walker, job int)) {
	helpers := min(w.workers, n)
	helper := parallel.Own(helpers, func() *walker { return &walker{poller: w.poller, cache: w.cache} })
	parallel.Each(helpers, n, func(i, job int) { work(helper(i), job) })
	for i := range helpers {
		w.faults = append(w.faults, helper(i).faults...)
		w.symbolUsers = append(w.symbolUsers, helper(i).symbolUsers...)
	}
}

// inParallel checks ops that are isolated from above.
func (w *walker) inParallel(ops []*mlir.Op, at place) {
	if len(ops) < 2 {
		for _, op := range ops {
			w.op(op, at)
		}
		return
	}
	w.share(len(ops), func(helper *walker, i int) { helper.op(ops[i], at) })
}

// runInParallel checks the ops from first on that have no regions, and returns the last of them.
func (w *walker) runInParallel(first *mlir.Op, at place) (last *mlir.Op) {
	var mu sync.Mutex
	next := first
	take := func(batch []*mlir.Op) []*mlir.Op {
		mu.Lock()
		defer mu.Unlock()
		for ; next != nil && len(next.Regions()) == 0 && len(batch) < cap(batch); next = next.Next() {
			batch, last = append(batch, next), next
		}
		return batch
	}
	if own := &w.open[len(w.open)-1]; !own.region.HasOneBlock() {
		own.dominators() // or each helper of each run would find them
	}
	w.share(w.workers, func(helper *walker, _ int) {
		helper.scopes = w.cloneScopes()
		for batch := take(make([]*mlir.Op, 0, longRun/8)); len(batch) > 0 && !w.poller.Cancelled(); batch = take(batch[:0]) {
			for _, op := range batch {
				helper.open[len(helper.open)-1].current = op
				helper.operands(op)
				helper.op(op, at)
			}
		}
	})
	return last
}
