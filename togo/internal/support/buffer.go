package support

import (
	"reflect"
	"unsafe"
)

// An Unranked is a buffer of any rank, whose elements are in Data, from Offset on, at the given strides.
type Unranked[T any] struct {
	Data           []T
	Offset         int
	Sizes, Strides []int
}

// eachElement visits the elements of a buffer in row-major order.
func eachElement[T any](b Unranked[T], visit func(*T)) {
	if len(b.Sizes) == 0 {
		visit(&b.Data[b.Offset])
		return
	}
	for i := range b.Sizes[0] {
		eachElement(Unranked[T]{b.Data, b.Offset + i*b.Strides[0], b.Sizes[1:], b.Strides[1:]}, visit)
	}
}

// copyBuffer copies between buffers of equal sizes, which may overlap.
func copyBuffer[T any](to, from Unranked[T]) {
	var elements []T
	eachElement(from, func(x *T) { elements = append(elements, *x) })
	eachElement(to, func(x *T) { *x, elements = elements[0], elements[1:] })
}

// mayOverlap reports whether two slices are parts of one array.
func mayOverlap[T any](a, b []T) bool {
	return cap(a) > 0 && cap(b) > 0 && &a[:cap(a)][cap(a)-1] == &b[:cap(b)][cap(b)-1]
}

func reshaped[T any, N wholeNumber](data []T, offset int, shape Unranked[N]) Unranked[T] {
	var sizes []int
	eachElement(shape, func(n *N) { sizes = append(sizes, int(*n)) })
	strides := make([]int, len(sizes))
	for i, stride := len(sizes)-1, 1; i >= 0; i-- {
		strides[i], stride = stride, stride*sizes[i]
	}
	return Unranked[T]{data, offset, sizes, strides}
}

func filled[T any](n int, x T) []T {
	data := make([]T, n)
	for i := range data {
		data[i] = x
	}
	return data
}

func addressOfSlice[T any](data []T) int { return int(reflect.ValueOf(data).Pointer()) }

// viewAs returns the same memory with elements of another type. Neither type may hold pointers.
func viewAs[To, From any](data []From) []To {
	size := uintptr(cap(data)) * unsafe.Sizeof(*new(From))
	return unsafe.Slice((*To)(unsafe.Pointer(unsafe.SliceData(data))), size/max(unsafe.Sizeof(*new(To)), 1))
}
