package interp

import (
	"iter"
	"maps"
	"reflect"
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

// A thread is a stack of calls.
type thread struct {
	frames []*Frame
	// depth counts calls, nesting regions, and slots those of all frames.
	depth, nesting int
	slots          int64
	stack          []*Allocation
	locals         map[reflect.Type]any
	// wait suspends a thread that Fork made. It reports false if the run has stopped.
	wait func(*mlir.Op) bool
}

// SetLocal stores x for the frame's thread, with the type T as the key. Threads that are forked later inherit it.
func SetLocal[T any](f *Frame, x T) {
	if f.thread.locals == nil {
		f.thread.locals = map[reflect.Type]any{}
	}
	f.thread.locals[reflect.TypeFor[T]()] = x
}

// Local returns what [SetLocal] stored, such as the IDs of a GPU's work-item.
func Local[T any](f *Frame) (T, bool) {
	x, ok := f.thread.locals[reflect.TypeFor[T]()].(T)
	return x, ok
}

// abandoned is the panic that unwinds a waiting thread after another has failed.
type abandoned struct{}

// Fork runs body for each of n threads, which have their own stacks and copies of the frame's slots.
// They take turns in order, each until it ends or calls [Frame.Barrier], so the outcome is always the same.
func (f *Frame) Fork(n int, body func(f *Frame, i int)) {
	f.Spend(int64(n))
	var waiting []func() (*mlir.Op, bool)
	for i := range n {
		resume, abandon := iter.Pull(func(wait func(*mlir.Op) bool) { f.runThread(wait, i, body) })
		if _, waits := resume(); waits {
			defer abandon() // the thread must live until all have ended
			waiting = append(waiting, resume)
		}
	}
	for len(waiting) > 0 {
		waiting = slices.DeleteFunc(waiting, func(resume func() (*mlir.Op, bool)) bool {
			_, waits := resume()
			return !waits
		})
	}
}

func (f *Frame) runThread(wait func(*mlir.Op) bool, i int, body func(*Frame, int)) {
	forked := *f
	forked.slots, forked.scratch = slices.Clone(f.slots), nil
	forked.thread = &thread{locals: maps.Clone(f.thread.locals), wait: wait, nesting: f.thread.nesting}
	defer func() {
		forked.ReleaseStack(0)
		if r := recover(); r != nil && r != (abandoned{}) {
			panic(r)
		}
	}()
	body(&forked, i)
}

// Barrier waits until each other thread of the same [Frame.Fork] has called it too, or has ended.
func (f *Frame) Barrier() {
	if wait := f.thread.wait; wait != nil && !wait(f.Op()) {
		panic(abandoned{})
	}
}
