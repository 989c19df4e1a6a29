package interp

import "github.com/gomlir/gomlir/mlir"

// A Form says what the values of a dialect's type are made of. A type without one is held by [Box].
type Form struct {
	// Pointer makes the values pointers.
	Pointer bool
	// Fields and Offsets, in bytes, make the values aggregates like structs.
	Fields  []mlir.Type
	Offsets []int64
	// Elem and Len make the values aggregates like arrays.
	Elem mlir.Type
	Len  int64
}

type formOf func(layout *mlir.DataLayout, t mlir.Type) Form

// DefineType attaches a form to the types of a definition, which must be [mlir.SizedType]s.
func DefineType[T mlir.Type](r *mlir.Registry, def *mlir.TypeDef, form func(layout *mlir.DataLayout, t T) Form) {
	mlir.Attach(r, def, formOf(func(layout *mlir.DataLayout, t mlir.Type) Form { return form(layout, t.(T)) }))
}

// FormOf returns what [DefineType] attached to the definition of t.
func FormOf(layout *mlir.DataLayout, t mlir.Type) (Form, bool) {
	if defined, ok := t.(mlir.Defined); ok {
		if form, ok := mlir.Attached[formOf](defined.Info()); ok {
			return form(layout, t), true
		}
	}
	return Form{}, false
}

type codecKind uint8

const (
	boxedKind codecKind = iota
	numberKind
	pointerKind
	structKind
	arrayKind
	// packedKind is a vector whose elements do not fill whole bytes.
	packedKind
)

// A Codec loads and stores the values of one type, as the data layout says.
type Codec struct {
	// Size is the number of bytes that a value takes, and Stride that between neighbours in an array.
	Size, Stride, Align int64

	t         mlir.Type
	kind      codecKind
	width     int
	bigEndian bool
	// parts has the codec of each field, or that of all elements, which are step bytes apart.
	parts   []*Codec
	offsets []int64
	len     int64
	step    int64
}

// Codec returns the codec of a type.
func (f *Frame) Codec(t mlir.Type) *Codec {
	c := f.machine.codecs[t]
	if c == nil {
		c = f.newCodec(t)
		f.machine.codecs[t] = c
	}
	return c
}

func (f *Frame) newCodec(t mlir.Type) *Codec {
	dl := f.machine.layout
	layout, sized := dl.Of(t)
	c := &Codec{
		Size: layout.Size(), Stride: layout.Stride(), Align: layout.Align,
		t: t, width: int(layout.Bits), bigEndian: mlir.StringValue(dl.Named("dlti.endianness")) == "big",
	}
	switch t := t.(type) {
	case *mlir.IntegerType, *mlir.IndexType, *mlir.FloatType:
		c.kind = numberKind
	case *mlir.ComplexType:
		c.repeat(f.Codec(t.Elem()), 2, f.Codec(t.Elem()).Stride)
	case *mlir.VectorType:
		elem := f.Codec(t.Elem())
		c.repeat(elem, t.NumElements(), elem.Size)
		c.Size = f.Product(c.len, elem.Size)
		if elem.width%8 != 0 {
			c.kind, c.Size = packedKind, (f.Product(c.len, int64(elem.width))-1)/8+1
		}
	case mlir.Defined:
		if form, ok := FormOf(dl, c.t); ok && sized {
			c.takeForm(f, form)
		}
	}
	if c.kind == boxedKind {
		c.Size, c.Stride, c.Align, c.width = 8, 8, 8, 64
	}
	return c
}

func (c *Codec) takeForm(f *Frame, form Form) {
	switch {
	case form.Pointer:
		c.kind = pointerKind
	case form.Elem != nil:
		c.repeat(f.Codec(form.Elem), form.Len, f.Codec(form.Elem).Stride)
	default:
		c.kind, c.offsets, c.len = structKind, form.Offsets, int64(len(form.Fields))
		for _, field := range form.Fields {
			c.parts = append(c.parts, f.Codec(field))
		}
	}
}

func (c *Codec) repeat(elem *Codec, n, step int64) {
	c.kind, c.parts, c.len, c.step = arrayKind, []*Codec{elem}, n, step
}

// Len returns the number of fields or elements of an aggregate, and otherwise 0.
func (c *Codec) Len() int { return int(c.len) }

// Part returns the codec and the offset of field or element i of an aggregate.
func (c *Codec) Part(i int) (*Codec, int64) {
	if c.kind == structKind {
		return c.parts[i], c.offsets[i]
	}
	return c.parts[0], int64(i) * c.step
}

func (c *Codec) isAggregate() bool { return c.kind >= structKind }

func (f *Frame) width(t mlir.Type) int {
	if c := f.Codec(t); c.kind == numberKind || c.kind == pointerKind {
		return c.width
	}
	f.Failf(Unsupported, "works on %s, which is neither a number nor a pointer to the interpreter", t)
	return 0
}

// Load returns the value that a pointer points to. A number with any byte of poison is poison.
func (c *Codec) Load(f *Frame, pointer Value) Value {
	a, offset := f.locate(pointer, c.Size, false)
	if c.kind == numberKind && a.poison == nil {
		return c.decodeNumber(a.data[offset : offset+c.Size])
	}
	return c.decode(f, a, offset)
}

// Store writes a value where a pointer points.
func (c *Codec) Store(f *Frame, pointer, v Value) {
	a, offset := f.locate(pointer, c.Size, true)
	if c.kind == numberKind && a.poison == nil && v.more == nil {
		c.encodeNumber(a.data[offset:offset+c.Size], v)
		return
	}
	c.encode(f, a, offset, v)
}

// Reinterpret returns the value of another type that has the same bytes as v.
func (c *Codec) Reinterpret(f *Frame, v Value, as *Codec) Value {
	size := max(c.Size, as.Size)
	f.NewElems(size / valueSize)
	a := &Allocation{size: size, data: make([]byte, size)}
	c.encode(f, a, 0, v)
	return as.decode(f, a, 0)
}
