package mlir

import (
	"slices"

	"github.com/gomlir/gomlir/mlir/apfloat"
	"github.com/gomlir/gomlir/mlir/apint"
)

// An ElementsAttr is a constant of a shaped type: a [*DenseAttr],
// [*DenseStringsAttr], [*SparseAttr] or [*ResourceAttr].
type ElementsAttr interface {
	TypedAttr
	// Shaped returns the attribute's type.
	Shaped() ShapedType
}

type elements struct {
	node
	typ ShapedType
}

// Type returns the attribute's type.
func (e *elements) Type() Type { return e.typ }

// Shaped returns the attribute's type.
func (e *elements) Shaped() ShapedType { return e.typ }

// packed holds numbers as little-endian bytes, each in a whole number of them.
type packed struct {
	elem Type
	data string
	size int
}

func newPacked(elem Type, data string) packed { return packed{elem, data, PackedSize(elem)} }

// PackedSize returns how many bytes one element of a [DenseAttr] takes.
func PackedSize(elem Type) int {
	if c, ok := elem.(*ComplexType); ok {
		return 2 * PackedSize(c.elem)
	}
	return max(1, (BitWidth(elem)+7)/8)
}

// bytes returns element i; a lone element stands for all.
func (p *packed) bytes(i int) string {
	if len(p.data) == p.size {
		return p.data
	}
	return p.data[i*p.size : (i+1)*p.size]
}

// Int returns the bits of element i, an integer or a float.
func (p *packed) Int(i int) apint.Int { return apint.FromBytes(BitWidth(p.elem), p.bytes(i)) }

// Float returns element i, a float.
func (p *packed) Float(i int) apfloat.Float {
	return apfloat.FromBits(p.elem.(*FloatType).format, p.Int(i))
}

func (p *packed) int64s(n int) []int64 {
	ints := make([]int64, n)
	unsigned := isUnsigned(p.elem) || p.elem == Type(I1)
	for i := range ints {
		ints[i] = p.Int(i).Int64()
		if unsigned {
			ints[i] = int64(p.Int(i).Uint64())
		}
	}
	return ints
}

// parts returns the same data with each complex number as two elements.
func (p *packed) parts() packed { return newPacked(p.elem.(*ComplexType).elem, p.data) }

// A DenseAttr is a constant of a shaped type with every number given, such as
// dense<[1, 2]> : tensor<2xi8>. If all are the same it is a splat and stores one.
type DenseAttr struct {
	elements
	packed
}

// DenseBytes returns the constant of type t whose elements, or whose one repeated
// element, are packed in data as [DenseAttr.Bytes] describes.
func (c *Context) DenseBytes(t ShapedType, data string) *DenseAttr {
	p := newPacked(t.Elem(), data)
	if len(data) != p.size && (len(data)%p.size != 0 || int64(len(data)/p.size) != t.NumElements()) {
		panic("mlir: the number of elements does not suit " + t.String())
	}
	if len(data) > p.size && data[p.size:] == data[:len(data)-p.size] {
		p.data = data[:p.size]
	}
	n := newNode(seedDense+hashString(p.data), t)
	return intern(c, n.sum, func(a *DenseAttr) bool { return a.typ == t && a.data == p.data },
		func() *DenseAttr { return &DenseAttr{elements{n, t}, p} })
}

// DenseAttr returns the constant of type t with the given elements, or with one
// repeated. Each is an integer, a float, or for a complex number an array of two.
func (c *Context) DenseAttr(t ShapedType, elems ...Attribute) *DenseAttr {
	return c.DenseBytes(t, string(appendPacked(nil, elems)))
}

func appendPacked(data []byte, elems []Attribute) []byte {
	for _, e := range elems {
		switch e := e.(type) {
		case *IntegerAttr:
			data = e.value.AppendBytes(data)
			if e.value.Width() == 0 {
				data = append(data, 0)
			}
		case *FloatAttr:
			data = e.value.Bits().AppendBytes(data)
		case *ArrayAttr:
			data = appendPacked(data, e.elems)
		default:
			panic("mlir: " + Brief(e) + " cannot be a dense element")
		}
	}
	return data
}

// DenseInts returns the constant of type t with the given integers, or with one repeated.
func (c *Context) DenseInts(t ShapedType, ints ...int64) *DenseAttr {
	var data []byte
	for _, n := range ints {
		data = apint.New(BitWidth(t.Elem()), n).AppendBytes(data)
	}
	return c.DenseBytes(t, string(data))
}

// DenseFloats returns the constant of type t with the given floats, rounded, or with one repeated.
func (c *Context) DenseFloats(t ShapedType, floats ...float64) *DenseAttr {
	var data []byte
	for _, f := range floats {
		data = apfloat.FromFloat64(t.Elem().(*FloatType).format, f).Bits().AppendBytes(data)
	}
	return c.DenseBytes(t, string(data))
}

// Len returns the number of elements.
func (a *DenseAttr) Len() int { return int(a.typ.NumElements()) }

// IsSplat reports whether all elements are the same.
func (a *DenseAttr) IsSplat() bool { return len(a.data) == a.size }

// Bytes returns the elements in row-major order, or for a splat just one. Each is
// little-endian in [PackedSize] bytes, so an i1 takes a whole byte.
func (a *DenseAttr) Bytes() string { return a.data }

// Ints returns all elements of a constant of integers, as [DenseArrayAttr.Ints] does.
func (a *DenseAttr) Ints() []int64 { return a.int64s(a.Len()) }

// Reshape returns the same elements, in the same order, as a tensor or vector of another shape. It panics if that has
// another number of elements, unless a is a splat.
func (a *DenseAttr) Reshape(ctx *Context, shape ...int64) *DenseAttr {
	if _, ok := a.typ.(*VectorType); ok {
		return ctx.DenseBytes(ctx.VectorType(shape, a.elem), a.data)
	}
	return ctx.DenseBytes(ctx.TensorType(shape, a.elem, nil), a.data)
}

// At returns element i in the form that [Context.DenseAttr] takes.
func (a *DenseAttr) At(ctx *Context, i int) Attribute { return a.attr(ctx, i) }

func (p *packed) attr(ctx *Context, i int) Attribute {
	switch p.elem.(type) {
	case *FloatType:
		return ctx.ExactFloatAttr(p.Float(i))
	case *ComplexType:
		pair := packed{p.elem, p.bytes(i), p.size}
		parts := pair.parts()
		return ctx.ArrayAttr(parts.attr(ctx, 0), parts.attr(ctx, 1))
	}
	return ctx.WideIntAttr(p.elem, p.Int(i))
}

func (a *DenseAttr) String() string { return attrString(a) }

// A DenseStringsAttr is a constant of a shaped type whose elements are strings.
type DenseStringsAttr struct {
	elements
	strings []string
}

// DenseStrings returns the constant of type t with the given strings, or with one repeated.
func (c *Context) DenseStrings(t ShapedType, strings ...string) *DenseStringsAttr {
	if len(strings) > 1 && slices.Equal(strings[1:], strings[:len(strings)-1]) {
		strings = strings[:1]
	}
	n := newNode(seedString, t)
	for _, s := range strings {
		n.sum = mix(n.sum, hashString(s))
	}
	return intern(c, n.sum, func(a *DenseStringsAttr) bool { return a.typ == t && slices.Equal(a.strings, strings) },
		func() *DenseStringsAttr { return &DenseStringsAttr{elements{n, t}, ownStrings(strings)} })
}

// Strings returns the elements, or for a splat just one. The slice belongs to the attribute.
func (a *DenseStringsAttr) Strings() []string { return a.strings }
func (a *DenseStringsAttr) String() string    { return attrString(a) }

// A SparseAttr is a constant of a shaped type that is zero except where it says,
// such as sparse<[[0, 1]], [5]> : tensor<2x2xi8>.
type SparseAttr struct {
	elements
	indices *DenseAttr
	values  ElementsAttr
}

// SparseAttr returns the constant of type t that has each of the dense values at
// the position in the matching row of indices.
func (c *Context) SparseAttr(t ShapedType, indices *DenseAttr, values ElementsAttr) *SparseAttr {
	n := newNode[Attribute](seedSparse, t, indices, values)
	return intern(c, n.sum, func(a *SparseAttr) bool { return a.typ == t && a.indices == indices && a.values == values },
		func() *SparseAttr { return &SparseAttr{elements{n, t}, indices, values} })
}

// Indices returns the positions of the values, one in each row.
func (a *SparseAttr) Indices() *DenseAttr { return a.indices }

// Values returns the elements that are given.
func (a *SparseAttr) Values() ElementsAttr { return a.values }
func (a *SparseAttr) String() string       { return attrString(a) }
