package interp

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/internal/rowmajor"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apfloat"
	"github.com/gomlir/gomlir/mlir/constfold"
)

// Constant returns the value that an attribute stands for as a t. Elements for a memref or
// a pointer, and a string for a pointer, are put in new memory that lives as long as the machine.
func (f *Frame) Constant(a mlir.Attribute, t mlir.Type) Value {
	v, err := f.constant(a, t)
	if err != nil {
		f.Failf(Unsupported, "%v", err)
	}
	return v
}

func (f *Frame) constant(a mlir.Attribute, t mlir.Type) (Value, error) {
	if constfold.IsPoison(a) {
		return Poison, nil
	}
	c := f.Codec(t)
	switch a := a.(type) {
	case *mlir.IntegerAttr:
		if c.kind == numberKind {
			return f.number(a, c)
		}
	case *mlir.FloatAttr:
		if c.kind == numberKind {
			return f.number(a, c)
		}
	case *mlir.StringAttr:
		if c.kind == pointerKind {
			return f.cString(a.Text(), c), nil
		}
		ctx := f.machine.root.Context()
		return f.elements(ctx.DenseBytes(ctx.TensorType([]int64{int64(len(a.Text()))}, mlir.I8, nil), a.Text()), c)
	case *mlir.ArrayAttr:
		if c.isAggregate() && a.Len() == c.Len() {
			return f.parts(a, c)
		}
	case *mlir.SymbolRefAttr:
		if symbol := f.machine.symbols.Resolve(cmp.Or(f.Op(), f.machine.root), a); symbol != nil {
			return f.address(symbol), nil
		}
	case mlir.ElementsAttr:
		return f.elements(a, c)
	case mlir.Defined:
		if value, ok := mlir.Attached[constantOf](a.Info()); ok {
			return value(f, a, t), nil
		}
	}
	return Value{}, notConstant(a, t)
}

func notConstant(a mlir.Attribute, t mlir.Type) error {
	return fmt.Errorf("cannot use %s as a value of type %s", mlir.Brief(a), t)
}

type constantOf func(f *Frame, a mlir.Attribute, t mlir.Type) Value

// DefineConstant says which value of a type the attributes of a definition stand for.
func DefineConstant[A mlir.Attribute](r *mlir.Registry, def *mlir.AttrDef, value func(f *Frame, a A, t mlir.Type) Value) {
	mlir.Attach(r, def, constantOf(func(f *Frame, a mlir.Attribute, t mlir.Type) Value { return value(f, a.(A), t) }))
}

func (f *Frame) number(a mlir.TypedAttr, c *Codec) (Value, error) {
	float, toFloat := c.t.(*mlir.FloatType)
	if n, ok := mlir.ConstInt(a); ok {
		signed := n.Width() > 1 && !isUnsigned(a.Type())
		if toFloat {
			x, _ := apfloat.FromInt(float.Format(), n, signed, apfloat.NearestEven)
			return Float(x), nil
		}
		if signed {
			return WideInt(n.SExt(c.width)), nil
		}
		return WideInt(n.ZExt(c.width)), nil
	}
	x, _ := mlir.ConstFloat(a)
	if toFloat && float.Format() != x.Format() {
		x, _ = x.Convert(float.Format(), apfloat.NearestEven)
	} else if x.Format().Width() != c.width {
		return Value{}, notConstant(a, c.t)
	}
	return Float(x), nil
}

func isUnsigned(t mlir.Type) bool {
	integer, ok := t.(*mlir.IntegerType)
	return ok && integer.Signedness() == mlir.Unsigned
}

func (f *Frame) cString(text string, pointer *Codec) Value {
	p := f.Allocate(Request{Storage: Static, Size: int64(len(text)) + 1, PointerWidth: pointer.width})
	copy(p.Allocation().data, text)
	return p
}

func (f *Frame) parts(a *mlir.ArrayAttr, c *Codec) (v Value, err error) {
	elems := f.NewElems(c.len)
	for i := range elems {
		part, _ := c.Part(i)
		if elems[i], err = f.constant(a.At(i), part.t); err != nil {
			return v, err
		}
	}
	return Aggregate(elems...), nil
}

func (f *Frame) elements(a mlir.ElementsAttr, c *Codec) (Value, error) {
	given := a.Shaped()
	if shaped, ok := c.t.(mlir.ShapedType); ok && shaped.Elem() != given.Elem() &&
		mlir.BitWidth(shaped.Elem()) != mlir.BitWidth(given.Elem()) {
		return Value{}, notConstant(a, c.t)
	}
	elems, ok := f.flatten(a)
	if !ok {
		return Value{}, notConstant(a, c.t)
	}
	return f.arrange(elems, given.Shape(), f.Codec(given.Elem()), c)
}

// flatten returns all elements of a constant in row-major order.
func (f *Frame) flatten(a mlir.ElementsAttr) ([]Value, bool) {
	ctx, t := f.machine.root.Context(), a.Shaped()
	switch a := a.(type) {
	case *mlir.DenseAttr:
		elems, c := f.NewElems(t.Shape()...), f.Codec(t.Elem())
		for i := range elems {
			switch {
			case i > 0 && a.IsSplat():
				elems[i] = elems[0]
			case c.kind == numberKind:
				elems[i] = WideInt(a.Int(i).SExt(c.width))
			default:
				elems[i] = f.Constant(a.At(ctx, i), t.Elem())
			}
		}
		return elems, true
	case *mlir.ResourceAttr:
		if data := a.Resource().Data; int64(len(data)) == f.Product(t.NumElements(), int64(mlir.PackedSize(t.Elem()))) {
			return f.flatten(ctx.DenseBytes(t, data))
		}
	case *mlir.SparseAttr:
		values, ok := f.flatten(a.Values())
		elems, indices, strides := f.NewElems(t.Shape()...), a.Indices().Ints(), rowmajor.Strides(t.Shape())
		for i, v := range values {
			at := int64(0)
			for dim, stride := range strides {
				at += stride * indices[i*len(strides)+dim]
			}
			elems[at] = v
		}
		return elems, ok
	}
	return nil, false
}

// arrange makes a value for c of elements that have the given shape and codec.
func (f *Frame) arrange(elems []Value, shape []int64, elem, c *Codec) (Value, error) {
	switch t := c.t.(type) {
	case *mlir.TensorType, *mlir.MemRefType:
		shape, ok := fitShape(t.(mlir.ShapedType), shape)
		if !ok {
			break
		}
		if t, ok := t.(*mlir.MemRefType); ok {
			m := f.NewMemRef(t, shape, Static, 0)
			m.Store(f, elem, Aggregate(elems...))
			return Box(m), nil
		}
		return Tensor(shape, elems), nil
	default:
		if c.kind == pointerKind {
			m := &MemRef{Sizes: []int64{int64(len(elems))}, Strides: []int64{1}}
			m.Base = f.Allocate(Request{Storage: Static, Size: m.Sizes[0] * elem.Stride, Align: elem.Align, PointerWidth: c.width})
			m.Store(f, elem, Aggregate(elems...))
			return m.Base, nil
		}
		if v, ok := nest(elems, elem, c); ok {
			return v, nil
		}
	}
	return Value{}, fmt.Errorf("cannot use %d elements of type %s as a value of type %s", len(elems), elem.t, c.t)
}

// fitShape returns the sizes that elements of a shape have as a t. A flat list fits any type with at most one dynamic size.
func fitShape(t mlir.ShapedType, shape []int64) ([]int64, bool) {
	if !t.Ranked() {
		return shape, true
	}
	if len(shape) != 1 || t.Rank() == 1 {
		return shape, slices.EqualFunc(t.Shape(), shape, func(want, got int64) bool { return want == got || want == mlir.Dynamic })
	}
	sizes, known := slices.Clone(t.Shape()), int64(1)
	for _, size := range sizes {
		if size != mlir.Dynamic {
			known *= size
		}
	}
	if t.NumDynamic() != 1 || known <= 0 {
		return sizes, t.Static() && t.NumElements() == shape[0]
	}
	sizes[slices.Index(sizes, mlir.Dynamic)] = shape[0] / known
	return sizes, shape[0]%known == 0
}

// nest divides elements among arrays of arrays or vectors.
func nest(elems []Value, elem, c *Codec) (Value, bool) {
	if c == elem || c.kind == numberKind && elem.kind == numberKind && c.width == elem.width || c.kind == structKind && elem.isAggregate() {
		if len(elems) != 1 {
			return Value{}, false
		}
		return elems[0], true
	}
	if !c.isAggregate() || c.len == 0 || len(elems)%c.Len() != 0 {
		return Value{}, c.isAggregate() && c.len == 0 && len(elems) == 0
	}
	parts, each := make([]Value, c.len), len(elems)/c.Len()
	for i := range parts {
		part, _ := c.Part(i)
		var ok bool
		if parts[i], ok = nest(elems[i*each:(i+1)*each], elem, part); !ok {
			return Value{}, false
		}
	}
	return Aggregate(parts...), true
}
