package interp

import (
	"math"
	"slices"

	"github.com/gomlir/gomlir/internal/rowmajor"
	"github.com/gomlir/gomlir/mlir"
)

// A MemRef is the value of a memref, which [Box] holds. Its offset and strides count elements.
type MemRef struct {
	Base           Value
	Offset         int64
	Sizes, Strides []int64
}

// MemRef returns the memref in a slot. It fails if that is poison.
func (f *Frame) MemRef(s Slot) *MemRef { return f.memref(f.slots[s]) }

func (f *Frame) memref(v Value) *MemRef {
	m, ok := Unbox[*MemRef](v)
	if !ok {
		f.Failf(Undefined, "uses a memref that is poison")
	}
	return m
}

// At returns the pointer to an element. It fails if an index is out of bounds.
func (m *MemRef) At(f *Frame, elem *Codec, indices []int64) Value {
	offset := m.Offset
	for i, index := range indices {
		if uint64(index) >= uint64(m.Sizes[i]) {
			f.Failf(Undefined, "is out of bounds: index %d in dimension %d of size %d", index, i, m.Sizes[i])
		}
		offset += index * m.Strides[i]
	}
	return m.Base.Offset(offset * elem.Stride)
}

// NewMemRef allocates a memref of a type, with the given sizes. A dynamic offset is 0, and a dynamic stride leaves no gap.
func (f *Frame) NewMemRef(t *mlir.MemRefType, sizes []int64, storage Storage, align int64) *MemRef {
	m := &MemRef{Sizes: sizes, Strides: rowmajor.Strides(sizes)}
	extent := f.Product(sizes...)
	if t.Ranked() && !t.IdentityLayout() {
		extent = m.takeLayout(f, t, extent)
	}
	elem := f.Codec(t.Elem())
	m.Base = f.Allocate(Request{Storage: storage, Size: f.Product(extent, elem.Stride), Align: max(align, elem.Align)})
	if storage != Static && f.Op() != nil {
		f.Uninitialized(m.Base)
		if a := m.Base.Allocation(); f.machine.Strict {
			a.poison = slices.Repeat([]bool{true}, len(a.data))
		}
	}
	for i := range sizes {
		if f.machine.Strict && f.Product(sizes[i:]...) == math.MaxInt64 {
			f.Failf(Undefined, "has strides that overflow")
		}
	}
	return m
}

// takeLayout returns the number of elements from the base to the last one.
func (m *MemRef) takeLayout(f *Frame, t *mlir.MemRefType, count int64) (extent int64) {
	strides, offset, ok := t.Strides()
	if !ok || slices.ContainsFunc(append([]int64{offset}, strides...), func(n int64) bool { return n < 0 && n != mlir.Dynamic }) {
		f.Failf(Unsupported, "allocates %s, whose layout is not a list of positive strides", t)
	}
	m.Offset = max(offset, 0)
	extent = 1
	for i, stride := range slices.Backward(strides) {
		m.Strides[i] = stride
		if stride == mlir.Dynamic {
			m.Strides[i] = extent
		}
		extent += min(f.Product(max(m.Sizes[i]-1, 0), m.Strides[i]), math.MaxInt64-extent)
	}
	if count == 0 {
		return 0
	}
	return extent + min(m.Offset, math.MaxInt64-extent)
}

// Load returns the elements in row-major order.
func (m *MemRef) Load(f *Frame, elem *Codec) []Value {
	elems := f.NewElems(m.Sizes...)[:0]
	for at := range rowmajor.Positions(m.Sizes) {
		elems = append(elems, elem.Load(f, m.At(f, elem, at)))
	}
	return elems
}

// Store sets the elements to those of an aggregate or tensor, in row-major order.
func (m *MemRef) Store(f *Frame, elem *Codec, elems Value) {
	i := 0
	for at := range rowmajor.Positions(m.Sizes) {
		f.Spend(1)
		elem.Store(f, m.At(f, elem, at), elems.Elem(i))
		i++
	}
}
