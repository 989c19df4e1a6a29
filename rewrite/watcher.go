package rewrite

import (
	"errors"
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

// A Watcher follows a driver, and may steer it. Package watch has some.
type Watcher interface {
	// Hear is told of every attempt and edit, as a [Listener] is.
	Hear(Event)
	// Allow is asked before each attempt of a rule. It returns nil to let it go ahead, [ErrSkip] to leave
	// it out, or another error to stop the driver with. The event is the one that would start the attempt.
	// It is also asked after a rewrite, with the Applied event, and may then only stop the driver.
	Allow(Event) error
}

// ErrSkip is what a [Watcher] returns to forbid one attempt.
var ErrSkip = errors.New("the rewrite is skipped")

// Watch adds a watcher, unless it is nil.
func (r *Rewriter) Watch(w Watcher) {
	switch w := w.(type) {
	case nil:
	case Listener: // forbids nothing, so it need not be asked
		if w != nil {
			r.listeners = append(r.listeners, w)
		}
	default:
		r.watcher, r.listeners = Watchers(r.watcher, w), append(r.listeners, w.Hear)
	}
}

// Stopped returns the error with which a watcher has forbidden all further attempts, or nil.
func (r *Rewriter) Stopped() error { return r.stopped }

func (r *Rewriter) allowed(kind EventKind, rule string, op *mlir.Op) bool {
	if r.stopped != nil {
		return false
	}
	err := r.watcher.Allow(Event{Kind: kind, Rule: rule, Op: op})
	if !errors.Is(err, ErrSkip) {
		r.stopped = err
	}
	return err == nil
}

// Hear calls l, so that a listener is a [Watcher].
func (l Listener) Hear(e Event) { l(e) }

// Allow allows everything.
func (Listener) Allow(Event) error { return nil }

// Watchers returns a watcher that stands for all those given that are not nil, or nil if there are none.
func Watchers(all ...Watcher) Watcher {
	all = slices.DeleteFunc(slices.Clone(all), func(w Watcher) bool { return w == nil })
	if len(all) == 0 {
		return nil
	}
	return watchers(all)
}

type watchers []Watcher

func (ws watchers) Hear(e Event) {
	for _, w := range ws {
		w.Hear(e)
	}
}

func (ws watchers) Allow(e Event) error {
	var skip error
	for _, w := range ws {
		if err := w.Allow(e); errors.Is(err, ErrSkip) {
			skip = err
		} else if err != nil {
			return err
		}
	}
	return skip
}
