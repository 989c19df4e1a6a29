package interp

import (
	"errors"
	"io"
	"maps"

	"github.com/gomlir/gomlir/internal/cancel"
	"github.com/gomlir/gomlir/mlir"
)

// Limits bound a run, so that every program ends.
type Limits struct {
	// Steps is the number of ops that one call from Go may run. Ops that touch much memory count as several.
	Steps int64
	// Depth is the number of calls that may be in progress.
	Depth int
	// Memory is the number of bytes that may be allocated at a time, and the size of the largest value.
	Memory int64
}

// DefaultLimits returns the limits of a new machine.
func DefaultLimits() Limits { return Limits{Steps: 10_000_000_000, Depth: 100_000, Memory: 1 << 30} }

// A Machine runs the functions of one module, and holds its memory from call to call.
// One goroutine may use it at a time, and the module must not change meanwhile.
//
// A run stops if the work on the module is cancelled, as [mlir.Context.CancelOn] arranges. Its error then
// holds an [*Error] of the fault [OverLimit], and the cause.
type Machine struct {
	// Stdout and Stderr receive what the program prints. Nil discards it.
	Stdout, Stderr io.Writer
	Limits         Limits
	// Garbage is each byte of uninitialized memory, and of other values that the program leaves open.
	// With GarbageIsPoison they are poison instead, which shows what depends on them.
	Garbage         byte
	GarbageIsPoison bool
	// Strict gives poison or undefined behaviour where MLIR's passes count on nothing, although a run could go on: for
	// a new memref's elements, and for an overflow within an affine map or a memref's layout.
	Strict bool
	// Probe, if set, is asked about each op as that is prepared. What it returns, unless nil, runs before the op.
	Probe func(*mlir.Op) Step

	root      *mlir.Op
	layout    *mlir.DataLayout
	symbols   mlir.Symbols
	externals Library
	functions map[*mlir.Op]*Function
	codecs    map[mlir.Type]*Codec
	addresses map[*mlir.Op]Value
	// uninitialized holds what must run before the globals that have an address may be read.
	uninitialized []func(*Frame)
	started       bool
	guessed       bool
	memory        memory
	// When steps passes budget, it is time for a checkpoint.
	steps, budget int64
	poller        cancel.Poller
}

// New returns a machine for a module that has been verified. Functions that
// the module only declares are looked up in the libraries, the last first.
func New(module mlir.OpLike, libraries ...Library) *Machine {
	m := &Machine{
		Limits:    DefaultLimits(),
		root:      module.Op(),
		layout:    mlir.DataLayoutOf(module),
		externals: Library{},
		functions: map[*mlir.Op]*Function{},
		codecs:    map[mlir.Type]*Codec{},
		addresses: map[*mlir.Op]Value{},
	}
	for _, library := range libraries {
		maps.Copy(m.externals, library)
	}
	return m
}

// Layout returns the module's data layout.
func (m *Machine) Layout() *mlir.DataLayout { return m.layout }

// Steps returns how many ops the last call from Go ran.
func (m *Machine) Steps() int64 { return m.steps }

// Do gives Go code a frame, with which it can use memory and call functions as an op's semantics do.
// The error is an [*Error]. Memory that was allocated on the stack is freed at the end.
func (m *Machine) Do(action func(f *Frame)) (err error) {
	t := new(thread)
	m.poller = cancel.Of(m.root)
	var cause error
	defer func() {
		if cause != nil {
			err = errors.Join(&Error{Fault: OverLimit, Diagnostic: mlir.Errorf(m.root.Loc(), "the run was cancelled")}, cause)
		}
	}()
	defer cancel.Catch(&cause)
	defer catch(&err)
	f := &Frame{machine: m, thread: t}
	defer f.ReleaseStack(0)
	m.steps, m.budget = 0, 0
	action(f)
	return nil
}

// checkpoint stops a run that is cancelled or over its limit, and otherwise grants it more steps.
func (f *Frame) checkpoint() {
	const interval = 1024
	m := f.machine
	if m.steps > m.Limits.Steps {
		f.Failf(OverLimit, "goes over the limit of %d steps", m.Limits.Steps)
	}
	m.poller.Poll()
	m.budget = m.steps + min(interval, m.Limits.Steps-m.steps)
}

// Call runs the function of the module that has the given name. The error is an [*Error].
//
// An argument may be a Go number or bool; a slice of those for a pointer, memref, vector or tensor; a string
// for a pointer; an [mlir.Attribute]; or a [Value] or [Typed]. What the function writes to the memory of a
// slice is copied back to it.
//
// A slice of slices or arrays gives the sizes of several dimensions. A flat slice fills, in row-major order, any shape
// with at most one dynamic size.
func (m *Machine) Call(name string, args ...any) ([]Typed, error) {
	fn, ok := mlir.As[mlir.Function](m.symbols.Lookup(m.root, name))
	if !ok {
		return nil, &Error{Fault: BadCall, Diagnostic: mlir.Errorf(m.root.Loc(), "there is no function @%s", name)}
	}
	return m.CallFunction(fn, args...)
}

// Value converts an argument as [Machine.Call] does, for Go code that wants to keep its memory.
func (m *Machine) Value(t mlir.Type, arg any) (v Value, err error) {
	if stopped := m.Do(func(f *Frame) { v, err = f.fromGo(t, arg) }); stopped != nil {
		return v, stopped
	}
	return v, err
}

// CallFunction is [Machine.Call] for a function anywhere in the module.
func (m *Machine) CallFunction(fn mlir.Function, args ...any) (results []Typed, err error) {
	_, resultTypes := fn.Signature()
	err = m.CallWith(fn, func(f *Frame, callee *Function, values []Value) {
		for i, v := range f.Call(callee, values...) {
			results = append(results, m.Typed(resultTypes[i], v))
		}
	}, args...)
	return results, err
}

// CallWith is [Machine.CallFunction], but leaves the calling to call, which may do it many times, as on a grid.
func (m *Machine) CallWith(fn mlir.Function, call func(f *Frame, callee *Function, args []Value), args ...any) error {
	params, _ := fn.Signature()
	if len(args) != len(params) {
		return &Error{Fault: BadCall, Diagnostic: fn.Op().Errorf("takes %d arguments, not %d", len(params), len(args))}
	}
	return m.Do(func(f *Frame) {
		f.start()
		values := make([]Value, len(args))
		for i, arg := range args {
			var err error
			if values[i], err = f.fromGo(params[i], arg); err != nil {
				f.fail(BadCall, fn.Op().Errorf("argument #%d: %v", i, err))
			}
		}
		call(f, m.function(fn), values)
		for i, arg := range args {
			f.copyBack(params[i], values[i], arg)
		}
	})
}
