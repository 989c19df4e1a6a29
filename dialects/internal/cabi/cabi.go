// Package cabi passes values as the fields of a C struct, whatever LLVM type clang has turned that struct into.
package cabi

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// Attributes of arguments by which clang lowers structs.
const (
	// ByValue marks a pointer to a struct that the callee gets a copy of.
	ByValue = "llvm.byval"
	// StructReturn marks the pointer to where the result goes.
	StructReturn = "llvm.sret"
)

// Pointee returns the type that an attribute, such as [ByValue], gives argument i of a call or a function, or nil.
func Pointee(op mlir.OpLike, i int, attribute string) mlir.Type {
	t, _ := mlir.ArgAttrs(op.Op(), i).Get(attribute).(mlir.Type)
	return t
}

// A Layout answers questions about the types of one module.
type Layout struct{ *mlir.DataLayout }

// LayoutOf returns the layout that holds at an op.
func LayoutOf(op mlir.OpLike) Layout { return Layout{llvm.DataLayoutOf(op)} }

// Size returns the distance between the elements of an array of t.
func (l Layout) Size(t mlir.Type) int64 {
	layout, _ := l.Of(t)
	return alignUp((layout.Bits+7)/8, layout.Align)
}

func alignUp(n, align int64) int64 {
	align = max(align, 1)
	return (n + align - 1) / align * align
}

// A Field is where a value lies in a struct, and the type that it has there.
type Field struct {
	Offset int64
	Type   mlir.Type
}

func (f Field) isInteger() bool { return mlir.AnyInteger.Accepts(f.Type) }

// Parts returns the members of a struct, an array or a vector, or nil.
func (l Layout) Parts(t mlir.Type) (parts []Field) {
	repeat := func(elem mlir.Type, n int64) {
		for i := range n {
			parts = append(parts, Field{i * l.Size(elem), elem})
		}
	}
	switch t := t.(type) {
	case *llvm.StructType:
		offsets, _ := t.Offsets(l.DataLayout)
		for i, offset := range offsets {
			parts = append(parts, Field{offset, t.Elems()[i]})
		}
	case *llvm.ArrayType:
		repeat(t.Elem(), t.Len())
	case *mlir.VectorType:
		repeat(t.Elem(), t.NumElements())
	}
	return parts
}

func isAggregate(t mlir.Type) bool { return llvm.StructDef.Accepts(t) || llvm.ArrayDef.Accepts(t) }

// scalars appends the numbers and pointers that make up a field.
func (l Layout) scalars(list []Field, f Field) []Field {
	if !isAggregate(f.Type) && !mlir.AnyVector.Accepts(f.Type) {
		return append(list, f)
	}
	for _, part := range l.Parts(f.Type) {
		list = l.scalars(list, Field{f.Offset + part.Offset, part.Type})
	}
	return list
}

// Fit returns where values of some types lie in the type that C declares for them.
// It fails unless they fill each of its floats and pointers, and no more.
func (l Layout) Fit(types []mlir.Type, declared mlir.Type) ([]Field, bool) {
	slots := l.scalars(nil, Field{0, declared})
	if fields := l.inRow(types); l.fills(fields, slots, l.Size(declared)) {
		return fields, true
	}
	fields := l.inSlots(types, slots)
	return fields, len(fields) == len(types) && l.fills(fields, slots, l.Size(declared))
}

// inRow lays types out as a struct of them would.
func (l Layout) inRow(types []mlir.Type) (fields []Field) {
	var end int64
	for _, t := range types {
		layout, _ := l.Of(t)
		start := alignUp(end, layout.Align)
		fields, end = append(fields, Field{start, t}), start+l.Size(t)
	}
	return fields
}

// inSlots gives each type the next slots, past any integers that pad the struct. A scalar takes its slot's type.
func (l Layout) inSlots(types []mlir.Type, slots []Field) (fields []Field) {
	for _, t := range types {
		own := l.scalars(nil, Field{0, t})
		for len(own) > 0 && len(slots) > 0 && slots[0].isInteger() && !own[0].isInteger() {
			slots = slots[1:]
		}
		if len(own) == 0 || len(own) > len(slots) {
			return nil
		}
		field := Field{slots[0].Offset - own[0].Offset, t}
		if Convertible(t, slots[0].Type) {
			field.Type = slots[0].Type
		}
		fields, slots = append(fields, field), slots[len(own):]
	}
	return fields
}

// fills reports whether each scalar of the fields is a slot or lies in one that is an integer, and only integers are left over.
func (l Layout) fills(fields, slots []Field, size int64) bool {
	var scalars []Field
	for _, f := range fields {
		scalars = l.scalars(scalars, f)
	}
	for _, s := range scalars {
		for len(slots) > 0 && slots[0].isInteger() && slots[0].Offset+l.Size(slots[0].Type) <= s.Offset {
			slots = slots[1:]
		}
		end := s.Offset + l.Size(s.Type)
		switch {
		case len(slots) == 0 || s.Offset < slots[0].Offset || end > size:
			return false
		case slots[0] == s:
			slots = slots[1:]
		case !slots[0].isInteger() || !s.isInteger() && end > slots[0].Offset+l.Size(slots[0].Type):
			return false
		}
	}
	return !slices.ContainsFunc(slots, func(f Field) bool { return !f.isInteger() })
}

// Convertible reports whether a variadic call may have turned a value of one of two types into the other.
func Convertible(from, to mlir.Type) bool {
	both := func(c mlir.TypeConstraint) bool { return c.Accepts(from) && c.Accepts(to) }
	return from == to || both(mlir.AnyFloat) && mlir.BitWidth(from) != mlir.BitWidth(to) || both(mlir.AnyInteger) || both(llvm.PtrDef)
}

// FieldAt returns the member of an aggregate that llvm.extractvalue finds at a position.
func (l Layout) FieldAt(t mlir.Type, position []int64) (Field, bool) {
	field := Field{0, t}
	for _, i := range position {
		switch t := field.Type.(type) {
		case *llvm.ArrayType:
			field = Field{field.Offset + i*l.Size(t.Elem()), t.Elem()}
		case *llvm.StructType:
			offsets, ok := t.Offsets(l.DataLayout)
			if !ok {
				return Field{}, false
			}
			field = Field{field.Offset + offsets[i], t.Elems()[i]}
		}
	}
	return field, true
}
