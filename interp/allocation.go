package interp

import (
	"cmp"
	"math"
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

// Storage says how long an allocation lives.
type Storage uint8

// The storages.
const (
	Heap   Storage = iota // until it is freed
	Stack                 // until its function returns, or its mlir.AllocationScope ends
	Static                // as long as the machine: globals, functions, and what Go passes in
)

// A Request describes the memory to allocate.
type Request struct {
	Storage     Storage
	Size, Align int64
	// PointerWidth is the number of bits that the address must fit in. Zero means the usual 64.
	PointerWidth int
}

// An Allocation is a stretch of bytes, each of which may be poison. It starts as zeros.
type Allocation struct {
	// Op made the allocation, or is the symbol that it stands for. It is nil for memory from Go.
	Op *mlir.Op

	header  object
	address uint64
	size    int64
	// data is nil once the memory is freed, and poison until some is stored.
	data     []byte
	poison   []bool
	storage  Storage
	freed    bool
	readOnly bool
	freedBy  *mlir.Op
	function *Function
}

// Pointer returns the pointer to the first byte.
func (a *Allocation) Pointer() Value { return Value{a.address, &a.header} }

// Size returns the number of bytes.
func (a *Allocation) Size() int64 { return a.size }

// Storage returns how long the allocation lives.
func (a *Allocation) Storage() Storage { return a.storage }

// Freed reports whether the allocation's life has ended.
func (a *Allocation) Freed() bool { return a.freed }

// Bytes returns the memory itself, or nil if it was freed.
func (a *Allocation) Bytes() []byte { return a.data }

// IsPoison reports whether the byte at an offset is poison.
func (a *Allocation) IsPoison(offset int64) bool { return a.poison != nil && a.poison[offset] }

// Refines reports whether a has the same bytes as original, wherever those are not poison.
func (a *Allocation) Refines(original *Allocation) bool {
	if len(a.data) != len(original.data) {
		return false
	}
	for i, b := range original.data {
		if !original.IsPoison(int64(i)) && (a.data[i] != b || a.IsPoison(int64(i))) {
			return false
		}
	}
	return true
}

const (
	// gap keeps allocations apart, so that an address a little out of bounds still tells which was meant.
	gap = 64
	// overhead is what an allocation counts against the limit beside its bytes.
	overhead = 128
	// keptDead is how many freed allocations an arena remembers at least, to say where they were freed.
	keptDead = 4096
)

// An arena hands out addresses in rising order, and never twice.
type arena struct {
	allocations []*Allocation
	used        uint64
	dead        int
}

type memory struct {
	// low has the addresses that fit in 32 bits.
	low, high arena
	inUse     int64
	recent    [256]*Allocation
	// boxes holds the stored values that have no bytes of their own.
	boxes   []box
	process process
}

const lowStart, highStart = 1 << 16, 1 << 40

func (m *memory) arenaOf(address uint64) *arena {
	if address < highStart-gap {
		return &m.low
	}
	return &m.high
}

// Allocate returns a pointer to new memory.
func (f *Frame) Allocate(r Request) Value {
	m := &f.machine.memory
	if limit := f.machine.Limits.Memory; r.Size < 0 || r.Size > limit-m.inUse-overhead || r.Align > limit {
		f.Failf(OverLimit, "allocates %d bytes, which goes over the limit of %d in use", uint64(max(r.Size, r.Align)), limit)
	}
	f.Spend(r.Size / 64)
	start, end := uint64(highStart), uint64(math.MaxInt64)
	if r.PointerWidth != 0 && r.PointerWidth < 64 {
		start, end = lowStart, 1<<min(r.PointerWidth, 32)
	}
	arena, align := m.arenaOf(start), uint64(max(r.Align, 16))
	address := (start + arena.used + align - 1) / align * align
	if address+uint64(r.Size) >= end {
		f.Failf(OverLimit, "has used up the addresses of %d bits", cmp.Or(r.PointerWidth, 64))
	}
	a := &Allocation{Op: f.Op(), address: address, size: r.Size, data: make([]byte, r.Size), storage: r.Storage}
	a.header.allocation = a
	arena.allocations, arena.used = append(arena.allocations, a), address+uint64(r.Size)+gap-start
	m.inUse += r.Size + overhead
	if r.Storage == Stack {
		f.thread.stack = append(f.thread.stack, a)
	}
	return a.Pointer()
}

// Free ends the life of the heap memory that a pointer is the start of.
func (f *Frame) Free(pointer Value) {
	a := f.allocationOf(pointer, "frees")
	switch {
	case a.freed:
		f.failOn(a, "frees memory that was freed before")
	case a.storage != Heap:
		f.failOn(a, "frees memory that is not on the heap")
	case pointer.bits != a.address:
		f.failOn(a, "frees a pointer that is %d bytes into its allocation", int64(pointer.bits-a.address))
	}
	a.freedBy = f.Op()
	f.machine.memory.release(a)
}

func (m *memory) release(a *Allocation) {
	a.freed, a.data, a.poison = true, nil, nil
	m.inUse -= a.size + overhead
	arena := m.arenaOf(a.address)
	arena.dead++
	if arena.dead > keptDead+len(arena.allocations)/2 {
		arena.allocations, arena.dead = slices.DeleteFunc(arena.allocations, (*Allocation).Freed), 0
	}
}

// StackSize returns the number of allocations on the stack, for [Frame.ReleaseStack].
func (f *Frame) StackSize() int { return len(f.thread.stack) }

// ReleaseStack frees the allocations on the stack but for the first n.
func (f *Frame) ReleaseStack(n int) {
	if t := f.thread; n < len(t.stack) {
		for _, a := range t.stack[n:] {
			f.machine.memory.release(a)
		}
		clear(t.stack[n:])
		t.stack = t.stack[:n]
	}
}

// PointerAt returns the pointer with an address, which belongs to the allocation at or just beside it, if any.
func (m *Machine) PointerAt(address uint64) Value {
	recent := &m.memory.recent[uint8(address>>4^address>>12)]
	if a := *recent; a != nil && address-a.address <= uint64(a.size) {
		return Value{address, &a.header}
	}
	list := m.memory.arenaOf(address).allocations
	after, _ := slices.BinarySearchFunc(list, address+gap/2, func(a *Allocation, limit uint64) int { return cmp.Compare(a.address, limit) })
	if after == 0 || address >= list[after-1].address+uint64(list[after-1].size)+gap/2 {
		return Value{bits: address}
	}
	*recent = list[after-1]
	return Value{address, &list[after-1].header}
}

// Allocations returns the memory that is alive.
func (m *Machine) Allocations() []*Allocation {
	return slices.DeleteFunc(slices.Concat(m.memory.low.allocations, m.memory.high.allocations), func(a *Allocation) bool {
		return a.freed || a.function != nil
	})
}

// Leaks returns the heap memory that has not been freed, but for what the given values point to directly.
func (m *Machine) Leaks(kept ...Typed) []*Allocation {
	held := map[*Allocation]bool{}
	for _, t := range kept {
		t.Value.markAllocations(held)
	}
	return slices.DeleteFunc(m.Allocations(), func(a *Allocation) bool { return a.storage != Heap || held[a] })
}

func (v Value) markAllocations(held map[*Allocation]bool) {
	if m, ok := Unbox[*MemRef](v); ok {
		v = m.Base
	}
	if v.more != nil {
		held[v.more.allocation] = true
		for _, elem := range v.more.elems {
			elem.markAllocations(held)
		}
	}
}
