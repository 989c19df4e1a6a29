package support

import (
	"math/big"
	"slices"
	"sync"
	"unsafe"
)

// A Pointer is an address. The garbage collector does not follow it, so memory of Go's that one points to must be
// pinned, as by a runtime.Pinner.
type Pointer uintptr

func at[T any](p Pointer) *T { return (*T)(unsafe.Add(nil, p)) }

// nullPointer is a variable because the compiler of Go 1.26 crashes on a copy between slices that are counted from a constant nil.
var nullPointer unsafe.Pointer

func sliceAt[T any](p Pointer, n int) []T { return unsafe.Slice((*T)(unsafe.Add(nullPointer, p)), n) }

func bytesAt(p Pointer, n int64) []byte { return sliceAt[byte](p, int(n)) }

func pointerTo[T any](data []T) Pointer { return Pointer(unsafe.Pointer(unsafe.SliceData(data))) }

// heap keeps the memory alive that only addresses lead to.
var heap struct {
	sync.Mutex
	blocks map[Pointer][]byte
}

// pin keeps a slice alive until its address is freed.
func pin[T any](data []T) Pointer {
	heap.Lock()
	defer heap.Unlock()
	if heap.blocks == nil {
		heap.blocks = map[Pointer][]byte{}
	}
	heap.blocks[pointerTo(data)] = viewAs[byte](data)
	return pointerTo(data)
}

func unpin[T any](data []T) { cFree(pointerTo(data)) }

// allocate returns zeroed memory, at a multiple of a power of two.
func allocate(size, align int64) Pointer {
	data := make([]byte, size+align)
	start := -int64(pointerTo(data)) & (align - 1)
	return pin(data[start : start+size : start+size+1])
}

// allocateData is allocate for memory that starts with some bytes.
func allocateData(size, align int64, data string) Pointer {
	p := allocate(size, align)
	copy(bytesAt(p, size), data)
	return p
}

func cMalloc(size int64) Pointer { return cAlignedAlloc(16, size) }

func cAlignedAlloc(align, size int64) Pointer {
	if uint64(size) >= 1<<46 {
		return 0
	}
	return allocate(size, max(align, 1))
}

func cCalloc(n, size int64) Pointer {
	if n != 0 && uint64(size) >= 1<<46/uint64(n) {
		return 0
	}
	return cMalloc(n * size)
}

func cPosixMemalign(result Pointer, align, size int64) int64 {
	if align < 8 || align&(align-1) != 0 {
		return 22 // EINVAL
	}
	*at[Pointer](result) = cAlignedAlloc(align, size)
	return 0
}

func cFree(p Pointer) {
	heap.Lock()
	defer heap.Unlock()
	delete(heap.blocks, p)
}

func cRealloc(p Pointer, size int64) Pointer {
	heap.Lock()
	old := heap.blocks[p]
	heap.Unlock()
	grown := cMalloc(size)
	if grown != 0 {
		copy(bytesAt(grown, size), old)
		cFree(p)
	}
	return grown
}

// A stackFrame holds what one call has on its stack. Go's own stacks move, so that nothing on them has a lasting address.
type stackFrame struct {
	chunks [][]byte
	// The next free byte is at used in the chunk at position top.
	top, used int64
}

var stackFrames = sync.Pool{New: func() any { return new(stackFrame) }}

func enterFrame() *stackFrame { return stackFrames.Get().(*stackFrame) }

func (f *stackFrame) leave() {
	f.top, f.used = 0, 0
	stackFrames.Put(f)
}

func (f *stackFrame) reserve(size, align int64) Pointer {
	for ; ; f.top, f.used = f.top+1, 0 {
		if f.top == int64(len(f.chunks)) {
			f.chunks = append(f.chunks, make([]byte, max(size+align, 128<<min(f.top, 13))))
		}
		chunk := f.chunks[f.top]
		start := f.used + -(int64(pointerTo(chunk))+f.used)&(align-1)
		if start+size < int64(len(chunk)) {
			f.used = start + max(size, 1)
			clear(chunk[start:f.used])
			return pointerTo(chunk) + Pointer(start)
		}
	}
}

func (f *stackFrame) save() Pointer { return Pointer(f.top<<40 | f.used) }

func (f *stackFrame) restore(saved Pointer) { f.top, f.used = int64(saved>>40), int64(saved&(1<<40-1)) }

// loadBits reads a little-endian number of at most 8 bytes.
func loadBits(p Pointer, size int64) (n int64) {
	for i, b := range bytesAt(p, size) {
		n |= int64(b) << (8 * i)
	}
	return n
}

func storeBits(p Pointer, size, n int64) {
	for i := range size {
		*at[byte](p + Pointer(i)) = byte(n >> (8 * i))
	}
}

func loadWide(p Pointer, size int64) Wide {
	data := slices.Clone(bytesAt(p, size))
	slices.Reverse(data)
	return Wide{new(big.Int).SetBytes(data)}.wrap(int(8 * size))
}

func storeWide(p Pointer, size int64, n Wide) {
	slices.Reverse(n.unsigned(int(8 * size)).number().FillBytes(bytesAt(p, size)))
}

// functionTable has each function whose address is taken. That is 16 times one more than its position.
var functionTable []any

func newFunctionAddress() Pointer {
	functionTable = append(functionTable, nil)
	return Pointer(16 * len(functionTable))
}

func functionAt(p Pointer) *any { return &functionTable[p/16-1] }

// cMemrefCopy is given the size of an element, and the descriptors of two unranked memrefs.
func cMemrefCopy(size int64, from, to Pointer) {
	// Each is seen as bytes, with one more dimension.
	buffer := func(p Pointer) Unranked[byte] {
		rank, descriptor := *at[int](p), *at[Pointer](p + 8)
		numbers := sliceAt[int](descriptor+16, 1+2*rank)
		b := Unranked[byte]{nil, numbers[0] * int(size), slices.Clone(numbers[1 : 1+rank]), slices.Clone(numbers[1+rank:])}
		end := b.Offset + int(size)
		for i := range b.Strides {
			b.Strides[i] *= int(size)
			end += max((b.Sizes[i]-1)*b.Strides[i], 0)
		}
		b.Data, b.Sizes, b.Strides = sliceAt[byte](*at[Pointer](descriptor + 8), end), append(b.Sizes, int(size)), append(b.Strides, 1)
		return b
	}
	copyBuffer(buffer(to), buffer(from))
}
