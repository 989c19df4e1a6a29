package interp

import (
	"fmt"

	"github.com/gomlir/gomlir/mlir"
)

// A Fault says why a run stopped.
type Fault uint8

// The faults.
const (
	Undefined   Fault = iota // the program has undefined behaviour
	Unsupported              // an op, type or external function has no semantics
	OverLimit                // the program went over one of the machine's Limits
	Aborted                  // the program called abort, or an assertion failed
	Exited                   // the program called exit
	BadCall                  // the function is missing, or the arguments from Go do not fit it
)

// An Error is the end of a run that did not return. Its diagnostic is at the op
// that was running, with a note for each call that led there.
type Error struct {
	Fault Fault
	// Status is what the program passed to exit.
	Status     int
	Diagnostic *mlir.Diagnostic
}

func (e *Error) Error() string { return e.Diagnostic.Error() }

// Unwrap returns the diagnostic.
func (e *Error) Unwrap() error { return e.Diagnostic }

// A stop is the panic that carries an error to the entry point.
type stop struct{ err *Error }

// catch, when deferred, turns a stop into an error.
func catch(err *error) {
	switch r := recover().(type) {
	case nil:
	case stop:
		*err = r.err
	default:
		panic(r)
	}
}

// Failf stops the run with an error at the current op. It does not return.
func (f *Frame) Failf(fault Fault, format string, args ...any) {
	f.fail(fault, f.errorf(format, args...))
}

func (f *Frame) errorf(format string, args ...any) *mlir.Diagnostic {
	if op := f.Op(); op != nil {
		return op.Errorf(format, args...)
	}
	return mlir.Errorf(f.machine.root.Loc(), format, args...)
}

// shownCalls is how many of the innermost calls an error lists.
const shownCalls = 16

func (f *Frame) fail(fault Fault, d *mlir.Diagnostic) {
	if _, located := d.Loc.Position(); !located && f.code != nil {
		d.Message += ", in " + f.code.name()
	}
	f.unwind(fault, d)
}

// unwind stops the run with an error that says where it is, and notes the calls that led there.
func (f *Frame) unwind(fault Fault, d *mlir.Diagnostic) {
	calls := 0
	for ; f.caller != nil; f = f.caller {
		if call := f.caller.Op(); call != nil {
			calls++
			if calls <= shownCalls {
				d = d.Notef(call.Loc(), "in %s, called here", f.code.name())
			}
		}
	}
	if calls > shownCalls {
		last := d.Notes[len(d.Notes)-1]
		last.Message += fmt.Sprintf(", within %d more calls", calls-shownCalls)
	}
	panic(stop{&Error{Fault: fault, Diagnostic: d}})
}
