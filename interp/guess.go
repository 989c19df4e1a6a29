package interp

import (
	"slices"
	"strings"

	"github.com/gomlir/gomlir/mlir/apint"
)

// Guess returns a value where the program leaves one open, as undef does. Its numbers are made of [Machine.Garbage].
func (f *Frame) Guess(c *Codec) Value {
	m := f.machine
	m.guessed = true
	switch {
	case m.GarbageIsPoison:
		return Poison
	case m.Garbage == 0:
	case c.kind == numberKind:
		size := (c.width + 7) / 8
		return WideInt(apint.FromBytes(8*size, strings.Repeat(string([]byte{m.Garbage}), size)).Trunc(c.width))
	case c.isAggregate():
		elems := f.NewElems(c.len)
		for i := range elems {
			part, _ := c.Part(i)
			elems[i] = f.Guess(part)
		}
		return Aggregate(elems...)
	}
	return Value{}
}

// Uninitialized says that the program has not been promised what new memory holds, and returns the pointer to it.
// It fills the memory with [Machine.Garbage].
func (f *Frame) Uninitialized(pointer Value) Value {
	m := f.machine
	m.guessed = true
	switch a := pointer.Allocation(); {
	case m.GarbageIsPoison:
		a.poison = slices.Repeat([]bool{true}, len(a.data))
	case m.Garbage != 0:
		a.data = slices.Repeat([]byte{m.Garbage}, len(a.data))
	}
	return pointer
}

// Guessed reports whether any run so far may have depended on [Machine.Garbage].
func (m *Machine) Guessed() bool { return m.guessed }
