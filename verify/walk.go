package verify

import (
	"sync"

	"github.com/gomlir/gomlir/analysis/dominance"
	"github.com/gomlir/gomlir/internal/cancel"
	"github.com/gomlir/gomlir/mlir"
)

// A walker checks ops on one goroutine.
type walker struct {
	// workers is how many goroutines this walker may hand isolated ops to.
	workers int
	poller  cancel.Poller
	faults  []fault
	// symbolUsers are the valid ops whose references are still to be checked.
	symbolUsers []*mlir.Op
	cache       *Cache // may be nil

	scopes
	dominance  dominance.Info
	validTypes map[mlir.Attribute]bool
	lastType   mlir.Type
	// fitting has lists of properties that have passed.
	fitting [256]*mlir.Attribute
}

var spareWalkers = sync.Pool{New: func() any { return new(walker) }}

// newWalker has the memory of an earlier one, since a pipeline verifies many small functions.
func newWalker(workers int, poller cancel.Poller, cache *Cache) *walker {
	w := spareWalkers.Get().(*walker)
	w.workers, w.poller, w.cache = workers, poller, cache
	return w
}

// release ends the use of w.
func (w *walker) release() {
	const mostKept = 64 // clearing a map takes as long as it once was large
	open, types := w.open[:cap(w.open)], w.validTypes
	if len(types) > mostKept || len(open) > mostKept {
		open, types = nil, nil
	}
	clear(types)
	for i, s := range open {
		open[i] = scope{tree: s.tree}
	}
	*w = walker{validTypes: types}
	w.open = open[:0]
	spareWalkers.Put(w)
}

// A place is what an op's checks need to know of the ops around it.
type place struct {
	brokenParent bool
	inTable      bool
}

func (w *walker) report(op *mlir.Op, err error) {
	if err != nil {
		for _, d := range mlir.DiagnosticsOf(err, op) {
			w.faults = append(w.faults, fault{op: op, Diagnostic: d})
		}
	}
}

// guard runs checks that call a dialect's code, and reports whether they passed.
func (w *walker) guard(op *mlir.Op, check func() error) (ok bool) {
	defer func() {
		if ok {
			return
		}
		if cause := recover(); cause != nil {
			w.faults = append(w.faults, fault{op, true, op.Errorf("made its verifier panic: %v", cause)})
		}
	}()
	err := check()
	w.report(op, err)
	return err == nil
}

func (w *walker) check(op *mlir.Op, at place) {
	if w.poller.Cancelled() {
		return
	}
	p := planOf(op.Info())
	trusted := !at.brokenParent || !p.needsParent
	valid := w.guard(op, func() error { return w.enter(op, p, trusted) }) && trusted
	if len(op.Regions()) > 0 {
		before := len(w.faults)
		w.regions(op, p, place{brokenParent: !valid, inTable: at.inTable || p.table})
		if w.poller.Cancelled() {
			return
		}
		if valid && len(w.faults) == before {
			valid = w.guard(op, func() error { return leave(op, p) })
		}
		if p.table {
			w.uniqueSymbols(op)
		}
	} else if valid && p.checksRegions() {
		valid = w.guard(op, func() error { return leave(op, p) })
	}
	if valid && p.symbolUser && at.inTable {
		w.symbolUsers = append(w.symbolUsers, op)
	}
}

func (w *walker) regions(op *mlir.Op, p *plan, inside place) {
	outer := w.barrier
	if p.isolated {
		w.barrier = barrier{op, len(w.open)}
	}
	var isolated []*mlir.Op
	for _, r := range op.Regions() {
		if r.Empty() {
			continue
		}
		w.report(op, regionShape(op, r))
		w.push(r)
		for b := r.Entry(); b != nil && !w.poller.Cancelled(); b = b.Next() {
			w.blockArgs(b)
			isolated = w.block(b, inside, isolated)
			if !inside.brokenParent {
				w.blockEnd(b)
			}
		}
		w.pop()
	}
	w.inParallel(isolated, inside)
	w.barrier = outer
}

// block checks the ops of b, but appends those to isolated that other goroutines may take.
func (w *walker) block(b *mlir.Block, at place, isolated []*mlir.Op) []*mlir.Op {
	plain := 0
	for op := b.First(); op != nil && !w.poller.Cancelled(); op = op.Next() {
		plain++
		if len(op.Regions()) > 0 {
			plain = 0
		} else if plain == longRun && w.workers > 1 {
			op, plain = w.runInParallel(op, at), 0
			continue
		}
		w.open[len(w.open)-1].current = op
		w.operands(op)
		if w.workers > 1 && len(op.Regions()) > 0 && op.Has(mlir.IsolatedFromAbove) {
			isolated = append(isolated, op)
		} else {
			w.op(op, at)
		}
	}
	return isolated
}
