package interp

import (
	"io"
	"math"
	"math/bits"

	"github.com/gomlir/gomlir/mlir"
)

// A Slot is the place of an SSA value in a frame.
type Slot int32

// A Frame is one call in progress. Its methods that fail stop the run, and do not return.
type Frame struct {
	slots []Value
	// pc is the position of the current op in code.ops, and next the block to go to.
	pc      int32
	next    *block
	code    *code
	caller  *Frame
	machine *Machine
	thread  *thread
	extra   []Value
	scratch []Value
}

// Get returns the value in a slot.
func (f *Frame) Get(s Slot) Value { return f.slots[s] }

// Set puts a value in a slot.
func (f *Frame) Set(s Slot, v Value) { f.slots[s] = v }

// Gather returns the values in the slots. The slice is valid until Gather or Move is used on f again.
func (f *Frame) Gather(slots []Slot) []Value {
	f.scratch = f.scratch[:0]
	for _, s := range slots {
		f.scratch = append(f.scratch, f.slots[s])
	}
	return f.scratch
}

// Ints appends the integers of a width in the slots to list, read as signed. It fails if one is poison.
func (f *Frame) Ints(list []int64, slots []Slot, width int) []int64 {
	for _, s := range slots {
		list = append(list, f.Decide(s).Int(width))
	}
	return list
}

// Scatter puts each value in its slot.
func (f *Frame) Scatter(slots []Slot, values []Value) {
	for i, s := range slots {
		f.slots[s] = values[i]
	}
}

// Move copies values between slots, all at once.
func (f *Frame) Move(to, from []Slot) {
	s := f.slots
	switch len(to) {
	case 0:
	case 1:
		s[to[0]] = s[from[0]]
	case 2:
		s[to[0]], s[to[1]] = s[from[0]], s[from[1]]
	default:
		f.Scatter(to, f.Gather(from))
	}
}

// Decide returns the value in a slot that control flow or an address depends on. It fails if that is poison.
func (f *Frame) Decide(s Slot) Value {
	v := f.slots[s]
	if v.more == poison {
		f.failOnPoison()
	}
	return v
}

func (f *Frame) failOnPoison() { f.Failf(Undefined, "depends on a value that is poison") }

// Op returns the op that is running, or nil in the frame that [Machine.Do] gives.
func (f *Frame) Op() *mlir.Op {
	if f.code == nil {
		return nil
	}
	return f.code.ops[f.pc]
}

// Machine returns the machine that the frame runs on.
func (f *Frame) Machine() *Machine { return f.machine }

// ExtraArgs returns the arguments that the call passed beyond those of the function's signature.
func (f *Frame) ExtraArgs() []Value { return f.extra }

// Print writes to the machine's standard output.
func (f *Frame) Print(text []byte) { f.write(f.machine.Stdout, text) }

// PrintError writes to the machine's standard error.
func (f *Frame) PrintError(text []byte) { f.write(f.machine.Stderr, text) }

func (f *Frame) write(out io.Writer, text []byte) {
	if out != nil {
		if _, err := out.Write(text); err != nil {
			f.Failf(Aborted, "cannot print: %v", err)
		}
	}
}

// Spend counts work that is worth the given number of ops against the limit on steps.
func (f *Frame) Spend(steps int64) {
	m := f.machine
	m.steps += steps
	if m.steps > m.budget {
		f.checkpoint()
	}
}

// Poll stops a run that is cancelled. The machine does so itself every thousand steps, which is too seldom
// for a step that may take as long as thousands of others.
func (f *Frame) Poll() { f.machine.poller.Poll() }

const valueSize = 16

// NewElems returns room for the elements of an aggregate of the given sizes, within the limits.
func (f *Frame) NewElems(sizes ...int64) []Value {
	n := f.Product(sizes...)
	if n > f.machine.Limits.Memory/valueSize {
		f.Failf(OverLimit, "makes a value of %d elements, which goes over the limit of %d bytes", n, f.machine.Limits.Memory)
	}
	f.Spend(n)
	return make([]Value, n)
}

// Product multiplies sizes. It fails if one is negative, and gives math.MaxInt64 on overflow.
func (f *Frame) Product(sizes ...int64) int64 {
	n := uint64(1)
	for _, size := range sizes {
		if size < 0 {
			f.Failf(Undefined, "is given the negative size %d", size)
		}
		high, low := bits.Mul64(n, uint64(size))
		n = low
		if high != 0 || low > math.MaxInt64 {
			n = math.MaxInt64
		}
	}
	return int64(n)
}
