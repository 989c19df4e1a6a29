package verify

import (
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/gomlir/gomlir/mlir"
)

// After so many ops without regions, the rest of them is worth sharing out, in batches of an eighth of that.
const longRun = 8192

// share runs work on as many new walkers at once, and takes over what they find.
func (w *walker) share(helpers int, work func(helper *walker)) {
	all := make([]walker, helpers)
	for i := range all {
		all[i].poller = w.poller
	}
	var group sync.WaitGroup
	for i := 1; i < len(all); i++ {
		group.Go(func() { work(&all[i]) })
	}
	work(&all[0])
	group.Wait()
	for i := range all {
		w.faults = append(w.faults, all[i].faults...)
		w.symbolUsers = append(w.symbolUsers, all[i].symbolUsers...)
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
	var next atomic.Int64
	w.share(min(w.workers, len(ops)), func(helper *walker) {
		for i := next.Add(1); int(i) <= len(ops); i = next.Add(1) {
			helper.op(ops[i-1], at)
		}
	})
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
	w.share(w.workers, func(helper *walker) {
		helper.scopes = scopes{slices.Clone(w.open), maps.Clone(w.deep), w.barrier}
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
