package interp

import (
	"fmt"
	"math"
	"reflect"

	"github.com/gomlir/gomlir/internal/rowmajor"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apfloat"
	"github.com/gomlir/gomlir/mlir/apint"
)

// fromGo converts one of the arguments that [Machine.Call] describes.
func (f *Frame) fromGo(t mlir.Type, arg any) (Value, error) {
	c := f.Codec(t)
	switch arg := arg.(type) {
	case Value:
		return arg, nil
	case Typed:
		if arg.Type != t || arg.machine != f.machine {
			return Value{}, fmt.Errorf("a %s of this machine is needed, not this %s", t, arg.Type)
		}
		return arg.Value, nil
	case mlir.Attribute:
		defer f.initializeGlobals()
		return f.constant(arg, t)
	case string:
		if c.kind == pointerKind {
			return f.cString(arg, c), nil
		}
	case nil:
		if c.kind == pointerKind {
			return Value{}, nil
		}
	default:
		x := reflect.ValueOf(arg)
		if x.Kind() == reflect.Slice {
			return f.fromSlice(c, x)
		}
		if v, ok := c.fromScalar(x); ok {
			return v, nil
		}
	}
	return Value{}, fmt.Errorf("cannot use the Go %T %[1]v as %s", arg, t)
}

func (c *Codec) fromScalar(x reflect.Value) (Value, bool) {
	if _, ok := c.t.(*mlir.ComplexType); ok && x.CanComplex() {
		re, ok := c.parts[0].fromScalar(reflect.ValueOf(real(x.Complex())))
		im, _ := c.parts[0].fromScalar(reflect.ValueOf(imag(x.Complex())))
		return Aggregate(re, im), ok
	}
	float, isFloat := c.t.(*mlir.FloatType)
	var n apint.Int
	switch {
	case c.kind != numberKind:
		return Value{}, false
	case x.CanFloat() && isFloat:
		return Float(apfloat.FromFloat64(float.Format(), x.Float())), true
	case x.Kind() == reflect.Bool:
		return Bool(x.Bool()), !isFloat
	case x.CanInt():
		n = apint.New(64, x.Int())
	case x.CanUint():
		n = apint.NewUnsigned(64, x.Uint())
	default:
		return Value{}, false
	}
	switch {
	case isFloat:
		rounded, _ := apfloat.FromInt(float.Format(), n, x.CanInt(), apfloat.NearestEven)
		return Float(rounded), true
	case x.CanInt() && n.IsNegative():
		return WideInt(n.SExt(c.width)), n.SignedBitLen() <= c.width
	}
	return WideInt(n.ZExt(c.width)), n.BitLen() <= c.width
}

// sliceElem returns the codec of what a Go slice holds when it stands for c, or nil.
func (f *Frame) sliceElem(c *Codec, elem reflect.Type) *Codec {
	ctx := f.machine.root.Context()
	shaped, isShaped := c.t.(mlir.ShapedType)
	switch zero := reflect.Zero(elem); {
	case isShaped:
		return f.Codec(shaped.Elem())
	case c.kind == arrayKind:
		return c.parts[0]
	case c.kind != pointerKind:
	case zero.CanInt() || zero.CanUint():
		return f.Codec(ctx.IntType(elem.Bits()))
	case elem.Kind() == reflect.Bool:
		return f.Codec(mlir.I1)
	case zero.CanFloat():
		return f.Codec(mlir.FloatTypeNamed(fmt.Sprint("f", elem.Bits())))
	case zero.CanComplex():
		return f.Codec(ctx.ComplexType(mlir.FloatTypeNamed(fmt.Sprint("f", elem.Bits()/2))))
	}
	return nil
}

func (f *Frame) fromSlice(c *Codec, slice reflect.Value) (Value, error) {
	shape, leaf := sliceShape(slice)
	elem := f.sliceElem(c, leaf)
	if elem == nil {
		return Value{}, fmt.Errorf("cannot use a Go %s as %s", slice.Type(), c.t)
	}
	if !hasShape(slice, shape) {
		return Value{}, fmt.Errorf("the rows of the Go %s differ in length", slice.Type())
	}
	elems := f.NewElems(shape...)
	for i := range elems {
		var ok bool
		x := leafAt(slice, shape, i)
		if elems[i], ok = elem.fromScalar(x); !ok {
			return Value{}, fmt.Errorf("cannot use the Go %s %v as %s", leaf, x, elem.t)
		}
	}
	v, err := f.arrange(elems, shape, elem, c)
	if shaped, ok := c.t.(mlir.ShapedType); err != nil && ok && shaped.NumDynamic() > 1 && len(shape) == 1 {
		err = fmt.Errorf("%w: give a slice of slices, which tells the sizes", err)
	}
	return v, err
}

// sliceShape returns the sizes of a slice of slices or arrays, by its first rows, and the type of its innermost elements.
func sliceShape(x reflect.Value) (shape []int64, leaf reflect.Type) {
	for x.Kind() == reflect.Slice || x.Kind() == reflect.Array {
		shape = append(shape, int64(x.Len()))
		if x.Len() > 0 {
			x = x.Index(0)
		} else {
			x = reflect.Zero(x.Type().Elem())
		}
	}
	return shape, x.Type()
}

func hasShape(x reflect.Value, shape []int64) bool {
	if int64(x.Len()) != shape[0] {
		return false
	}
	for i := 0; len(shape) > 1 && i < x.Len(); i++ {
		if !hasShape(x.Index(i), shape[1:]) {
			return false
		}
	}
	return true
}

// leafAt returns the innermost element that is at position i in row-major order.
func leafAt(x reflect.Value, shape []int64, i int) reflect.Value {
	last := len(shape) - 1
	if last == 0 {
		return x.Index(i)
	}
	return leafAt(x, shape[:last], i/int(shape[last])).Index(i % int(shape[last]))
}

// buffer returns the memory behind a memref, or from a pointer to the end of its allocation. It returns nil for other values.
func (f *Frame) buffer(c *Codec, v Value, elem *Codec) *MemRef {
	if mlir.AnyMemRef.Accepts(c.t) {
		return f.memref(v)
	}
	if c.kind != pointerKind {
		return nil
	}
	m := &MemRef{Base: v, Sizes: []int64{0}, Strides: []int64{1}}
	if v != (Value{}) {
		a, offset := f.locate(v, 0, false)
		m.Sizes[0] = (a.size - offset) / elem.Stride
	}
	return m
}

// copyBack updates an argument that is a slice from the memory that fromGo made for it.
func (f *Frame) copyBack(t mlir.Type, v Value, arg any) {
	slice := reflect.ValueOf(arg)
	if slice.Kind() != reflect.Slice {
		return
	}
	shape, leaf := sliceShape(slice)
	elem := f.sliceElem(f.Codec(t), leaf)
	if m := f.buffer(f.Codec(t), v, elem); m != nil {
		for i, v := range m.Load(f, elem) {
			f.setScalar(leafAt(slice, shape, i), f.machine.Typed(elem.t, v))
		}
	}
}

// storeSlice writes the elements that an external changed in the slice that toGo made.
func (f *Frame) storeSlice(t mlir.Type, v Value, slice reflect.Value) {
	if slice.Kind() != reflect.Slice {
		return
	}
	elem := f.sliceElem(f.Codec(t), slice.Type().Elem())
	m := f.buffer(f.Codec(t), v, elem)
	if m == nil {
		return
	}
	i, before := 0, reflect.New(slice.Type().Elem()).Elem()
	for at := range rowmajor.Positions(m.Sizes) {
		f.setScalar(before, f.machine.Typed(elem.t, elem.Load(f, m.At(f, elem, at))))
		old, _ := elem.fromScalar(before)
		if now, ok := elem.fromScalar(slice.Index(i)); ok && now != old {
			elem.Store(f, m.At(f, elem, at), now)
		}
		i++
	}
}

func (f *Frame) toGo(t mlir.Type, v Value, as reflect.Type) reflect.Value {
	x, c := reflect.New(as).Elem(), f.Codec(t)
	switch {
	case as == reflect.TypeFor[Value]():
		x.Set(reflect.ValueOf(v))
	case as == reflect.TypeFor[Typed]():
		x.Set(reflect.ValueOf(f.machine.Typed(t, v)))
	case v.IsPoison():
		f.failOnPoison()
	case as.Kind() == reflect.String && c.kind == pointerKind:
		x.SetString(string(f.ReadString(v, math.MaxInt64)))
	case as.Kind() == reflect.Slice && f.sliceElem(c, as.Elem()) != nil:
		elem := f.sliceElem(c, as.Elem())
		var elems []Value
		if m := f.buffer(c, v, elem); m != nil {
			elems = m.Load(f, elem)
		} else {
			elems = v.Elems(int(f.Product(f.machine.Typed(t, v).Shape()...)))
		}
		x = reflect.MakeSlice(as, len(elems), len(elems))
		for i, v := range elems {
			f.setScalar(x.Index(i), f.machine.Typed(elem.t, v))
		}
	default:
		f.setScalar(x, f.machine.Typed(t, v))
	}
	return x
}

func (f *Frame) setScalar(x reflect.Value, t Typed) {
	c := f.Codec(t.Type)
	switch integer := c.kind == numberKind && !mlir.AnyFloat.Accepts(t.Type); {
	case x.CanFloat() && c.kind == numberKind:
		x.SetFloat(t.Float())
	case x.CanInt() && integer:
		x.SetInt(t.Int())
	case x.CanUint() && integer:
		x.SetUint(t.Value.bits)
	case x.Kind() == reflect.Bool && integer:
		x.SetBool(t.Value.bits != 0)
	case x.CanComplex() && mlir.AnyComplex.Accepts(t.Type):
		parts := t.Floats()
		x.SetComplex(complex(parts[0], parts[1]))
	default:
		f.Failf(BadCall, "cannot use %s as a Go %s", t.Type, x.Type())
	}
}
