package interp

import (
	"math"
	"slices"

	"github.com/gomlir/gomlir/mlir/apfloat"
	"github.com/gomlir/gomlir/mlir/apint"
)

// A Value is what an SSA value holds at run time. It is immutable, and does not know its type.
//
// The zero Value is zero of every type, also of an aggregate. An integer is held zero-extended,
// and a float as its bits.
type Value struct {
	bits uint64
	// more is nil for a number that fits in bits.
	more *object
}

type object struct {
	allocation *Allocation
	elems      []Value
	// data is the apint.Int of a wide number, the shape of a tensor, or what Box was given.
	data any
}

var poison = new(object)

// Poison is the value that spoils what is computed from it. Each element of it is poison too.
var Poison = Value{more: poison}

// Bits returns the number with the given bits, which must fit in its type.
func Bits(bits uint64) Value { return Value{bits: bits} }

// Bool returns an i1.
func Bool(b bool) Value {
	if b {
		return Value{bits: 1}
	}
	return Value{}
}

// Int returns n, cut to a width of at most 64.
func Int(width int, n int64) Value { return Value{bits: uint64(n) & (1<<uint(width) - 1)} }

// WideInt returns an integer of any width.
func WideInt(n apint.Int) Value {
	if n.IsUint64() {
		return Value{bits: n.Uint64()}
	}
	return Value{n.Uint64(), &object{data: n}}
}

// Float32 returns an f32.
func Float32(x float32) Value { return Value{bits: uint64(math.Float32bits(x))} }

// Float64 returns an f64.
func Float64(x float64) Value { return Value{bits: math.Float64bits(x)} }

// Float returns a float of any format.
func Float(x apfloat.Float) Value {
	if x.Format() == apfloat.F64 {
		return Float64(x.Float64())
	}
	return WideInt(x.Bits())
}

// Aggregate returns a vector, complex number, struct or array, and keeps the slice.
// The elements of a vector are in row-major order.
func Aggregate(elems ...Value) Value { return Value{more: &object{elems: elems}} }

// Tensor returns a tensor with its elements in row-major order, and keeps both slices.
func Tensor(shape []int64, elems []Value) Value {
	return Value{more: &object{elems: elems, data: shape}}
}

// Box returns a value that holds any Go value, for a dialect's own type. A memref is a boxed [*MemRef].
func Box[T any](x T) Value { return Value{more: &object{data: x}} }

// Unbox returns what [Box] was given. It reports false for any other value, such as poison.
func Unbox[T any](v Value) (x T, ok bool) {
	if v.more != nil {
		x, ok = v.more.data.(T)
	}
	return x, ok
}

// IsPoison reports whether the whole value is poison.
func (v Value) IsPoison() bool { return v.more == poison }

// Bits returns the low 64 bits of a number, or the address in a pointer.
func (v Value) Bits() uint64 { return v.bits }

// Int returns an integer of the given width, read as signed. Of a wider one it returns the low 64 bits.
func (v Value) Int(width int) int64 {
	shift := uint(64-min(width, 64)) & 63
	return int64(v.bits<<shift) >> shift
}

// WideInt returns an integer of the given width.
func (v Value) WideInt(width int) apint.Int {
	if n, ok := Unbox[apint.Int](v); ok {
		return n
	}
	return apint.NewUnsigned(width, v.bits)
}

// Float32 returns an f32.
func (v Value) Float32() float32 { return math.Float32frombits(uint32(v.bits)) }

// Float64 returns an f64.
func (v Value) Float64() float64 { return math.Float64frombits(v.bits) }

// Float returns a float of the given format.
func (v Value) Float(format *apfloat.Format) apfloat.Float {
	if format == apfloat.F64 {
		return apfloat.FromFloat64(format, v.Float64())
	}
	return apfloat.FromBits(format, v.WideInt(format.Width()))
}

// Elem returns element i of an aggregate or tensor. A scalar stands for itself repeated.
func (v Value) Elem(i int) Value {
	if v.more == nil || v.more.elems == nil {
		return v
	}
	return v.more.elems[i]
}

// Elems returns a copy of the n elements of an aggregate or tensor.
func (v Value) Elems(n int) []Value {
	if v.more == nil || v.more.elems == nil {
		return slices.Repeat([]Value{v}, n)
	}
	return slices.Clone(v.more.elems)
}

// WithElem returns an aggregate of n elements like v, with element i changed. With reuse it may change
// v itself, for a caller that knows that nothing else holds it.
func (v Value) WithElem(f *Frame, n, i int, elem Value, reuse bool) Value {
	if !reuse || v.more == nil || v.more.elems == nil {
		elems := f.NewElems(int64(n))
		for j := range elems {
			elems[j] = v.Elem(j)
		}
		shape, isTensor := v.Shape()
		v = Aggregate(elems...)
		if isTensor {
			v.more.data = shape
		}
	}
	v.more.elems[i] = elem
	return v
}

// Shape returns the sizes of a tensor. It reports false for any other value, such as poison.
func (v Value) Shape() ([]int64, bool) { return Unbox[[]int64](v) }

// Allocation returns the memory that a pointer was derived from, or nil.
func (v Value) Allocation() *Allocation {
	if v.more == nil {
		return nil
	}
	return v.more.allocation
}

// Offset returns a pointer moved by a number of bytes. It belongs to the same allocation, even outside its bounds.
func (v Value) Offset(bytes int64) Value { return Value{v.bits + uint64(bytes), v.more} }

// Wrapped returns a pointer with its address cut to a width.
func (v Value) Wrapped(width int) Value { return Value{Int(width, int64(v.bits)).bits, v.more} }
