package memref

import (
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/dialects/internal/shapeop"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/mlir"
)

func typeOf(v *mlir.Value) *mlir.MemRefType { return v.Type().(*mlir.MemRefType) }

// A layout is where the elements of a strided memref lie. Any of its numbers may be dynamic.
type layout struct {
	offset         int64
	sizes, strides []int64
}

func layoutOf(t *mlir.MemRefType) (layout, bool) {
	strides, offset, ok := t.Strides()
	return layout{offset, t.Shape(), strides}, ok
}

// stridedLayout returns the layout of a value that its op's definition requires to be strided.
func stridedLayout(v *mlir.Value) layout {
	l, _ := layoutOf(typeOf(v))
	return l
}

// typeLike returns the type with this layout, and the elements and memory space of v.
func (l layout) typeLike(v *mlir.Value) *mlir.MemRefType {
	ctx := v.Context()
	return ctx.MemRefType(l.sizes, typeOf(v).Elem(), ctx.StridedAttr(l.strides, l.offset), typeOf(v).Space())
}

// plainType returns the type with a shape and no layout, and the elements and memory space of v.
func plainType(shape []int64, v *mlir.Value) *mlir.MemRefType {
	return v.Context().MemRefType(shape, typeOf(v).Elem(), nil, typeOf(v).Space())
}

// withShape returns the type of v with other sizes.
func withShape(v *mlir.Value, shape []int64) *mlir.MemRefType {
	t := typeOf(v)
	return v.Context().MemRefType(shape, t.Elem(), t.Layout(), t.Space())
}

func (l layout) numbers() []int64 { return slices.Concat([]int64{l.offset}, l.sizes, l.strides) }

func (l layout) without(dropped []bool) layout {
	return layout{l.offset, shaped.Kept(l.sizes, dropped), shaped.Kept(l.strides, dropped)}
}

func (l layout) sliced(s shaped.Slice) layout {
	part := layout{l.offset, s.Sizes.Static(), s.Strides.Static()}
	for i, stride := range l.strides {
		part.offset = shapeop.Plus(part.offset, times(s.Offsets[i].Static(), stride))
		part.strides[i] = times(part.strides[i], stride)
	}
	return part
}

func (l layout) permuted(order []int) layout {
	moved := layout{offset: l.offset}
	for _, dim := range order {
		moved.sizes, moved.strides = append(moved.sizes, l.sizes[dim]), append(moved.strides, l.strides[dim])
	}
	return moved
}

func (l layout) expanded(groups shaped.Groups, sizes []int64) layout {
	strides := slices.Repeat([]int64{1}, len(sizes))
	for i, group := range groups {
		stride := l.strides[i]
		for _, dim := range slices.Backward(group) {
			strides[dim], stride = stride, times(stride, sizes[dim])
		}
	}
	return layout{l.offset, sizes, strides}
}

// collapsed fails if the numbers show that a group is not contiguous.
func (l layout) collapsed(groups shaped.Groups) (layout, error) {
	strides := make([]int64, len(groups))
	for i, group := range groups {
		// The innermost dimension that is longer than 1 gives the stride, and a dynamic one may not be.
		inner := group[len(group)-1]
		for inner > group[0] && l.sizes[inner] == 1 {
			inner--
		}
		strides[i] = l.strides[inner]
		if inner > group[0] && l.sizes[inner] == mlir.Dynamic {
			strides[i] = mlir.Dynamic
		}
		want := strides[i]
		for dim := inner - 1; dim >= group[0]; dim-- {
			want = times(want, l.sizes[dim+1])
			if got := l.strides[dim]; l.sizes[dim] != 1 && got != want && got != mlir.Dynamic && want != mlir.Dynamic {
				return l, fmt.Errorf("cannot merge dimensions %d and %d, which are not contiguous", dim, dim+1)
			}
		}
	}
	return layout{l.offset, groups.Collapse(l.sizes), strides}, nil
}

func times(a, b int64) int64 {
	if a != 0 && b != 0 && (a == mlir.Dynamic || b == mlir.Dynamic) {
		return mlir.Dynamic
	}
	return a * b
}

func checkSameSpace(from, to *mlir.Value) error {
	if typeOf(from).Space() != typeOf(to).Space() {
		return fmt.Errorf("cannot change the memory space, as from %s to %s", mlir.Brief(from.Type()), mlir.Brief(to.Type()))
	}
	return nil
}

func checkNoLayout(values ...*mlir.Value) error {
	for _, v := range values {
		if !typeOf(v).IdentityLayout() {
			return fmt.Errorf("needs a memref without a layout, not %s", mlir.Brief(v.Type()))
		}
	}
	return nil
}
