package interp

import (
	"bytes"
	"slices"
)

func (f *Frame) allocationOf(pointer Value, verb string) *Allocation {
	a := pointer.Allocation()
	switch {
	case a != nil:
	case pointer.IsPoison():
		f.Failf(Undefined, "%s through a pointer that is poison", verb)
	case pointer.bits < lowStart/2:
		f.Failf(Undefined, "%s through a null pointer", verb)
	default:
		f.Failf(Undefined, "%s at the address %#x, where no memory is alive", verb, pointer.bits)
	}
	return a
}

func (f *Frame) failOn(a *Allocation, format string, args ...any) {
	d := f.errorf(format, args...)
	if a.freedBy != nil {
		d = d.Notef(a.freedBy.Loc(), "the memory was freed here")
	}
	if a.Op != nil {
		d = d.Notef(a.Op.Loc(), "the memory was allocated here")
	}
	f.fail(Undefined, d)
}

// holds reports whether the n bytes at an address are in the allocation, and alive.
func (a *Allocation) holds(address uint64, n int64) bool {
	offset, size := address-a.address, uint64(len(a.data))
	return offset <= size && uint64(n) <= size-offset
}

// locate returns the allocation and the offset of n bytes that may be read, or written.
func (f *Frame) locate(pointer Value, n int64, write bool) (*Allocation, int64) {
	a := pointer.Allocation()
	if a == nil || !a.holds(pointer.bits, n) || write && a.readOnly {
		f.failToLocate(pointer, n, write)
	}
	return a, int64(pointer.bits - a.address)
}

func (f *Frame) failToLocate(pointer Value, n int64, write bool) {
	verb := "reads"
	if write {
		verb = "writes"
	}
	switch a := f.allocationOf(pointer, verb); {
	case a.freed && a.storage == Stack:
		f.failOn(a, "%s stack memory whose scope has ended", verb)
	case a.freed:
		f.failOn(a, "%s memory that was freed", verb)
	case write && a.readOnly:
		f.failOn(a, "writes to a constant")
	default:
		f.failOn(a, "%s out of bounds: %d bytes at offset %d of %d", verb, uint64(n), int64(pointer.bits-a.address), a.size)
	}
}

func (a *Allocation) anyPoison(offset, n int64) bool {
	return a.poison != nil && slices.Contains(a.poison[offset:offset+n], true)
}

func (a *Allocation) setPoison(offset, n int64, poison bool) {
	if a.poison == nil {
		if !poison {
			return
		}
		a.poison = make([]bool, a.size)
	}
	for i := range n {
		a.poison[offset+i] = poison
	}
}

// Read returns n bytes of the memory itself. It fails if any is poison.
func (f *Frame) Read(pointer Value, n int64) []byte {
	if n == 0 {
		return nil
	}
	a, offset := f.locate(pointer, n, false)
	f.Spend(n / 64)
	if a.anyPoison(offset, n) {
		f.failOn(a, "depends on memory that is poison")
	}
	return a.data[offset : offset+n]
}

// ReadString returns the bytes before the next zero byte, but no more than limit.
func (f *Frame) ReadString(pointer Value, limit int64) []byte {
	if limit == 0 {
		return nil
	}
	a, offset := f.locate(pointer, 1, false)
	n := min(limit, a.size-offset)
	if end := bytes.IndexByte(a.data[offset:offset+n], 0); end >= 0 {
		return f.Read(pointer, int64(end)+1)[:end]
	}
	return f.Read(pointer, min(limit, n+1))
}

// Overwrite returns n bytes of the memory itself, for the caller to fill in.
func (f *Frame) Overwrite(pointer Value, n int64) []byte {
	if n == 0 {
		return nil
	}
	a, offset := f.locate(pointer, n, true)
	f.Spend(n / 64)
	a.setPoison(offset, n, false)
	return a.data[offset : offset+n]
}

// Fill sets n bytes to an i8, which may be poison.
func (f *Frame) Fill(pointer, value Value, n int64) {
	data := f.Overwrite(pointer, n)
	for i := range data {
		data[i] = byte(value.bits)
	}
	if value.IsPoison() && n > 0 {
		a, offset := f.locate(pointer, n, true)
		a.setPoison(offset, n, true)
	}
}

// Copy copies n bytes, with their poison. The two stretches may overlap.
func (f *Frame) Copy(to, from Value, n int64) {
	if n == 0 {
		return
	}
	source, start := f.locate(from, n, false)
	dest, offset := f.locate(to, n, true)
	f.Spend(n / 64)
	copy(dest.data[offset:], source.data[start:start+n])
	if source.anyPoison(start, n) {
		dest.setPoison(offset, 0, true)
		copy(dest.poison[offset:], source.poison[start:start+n])
	} else {
		dest.setPoison(offset, n, false)
	}
}
