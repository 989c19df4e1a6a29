package slots

import (
	"math"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass/memslot"
)

// unsized is larger than any slot.
const unsized = math.MaxInt64

func sizeOf(dl *mlir.DataLayout, t mlir.Type) int64 {
	if layout, ok := dl.Of(t); ok && !layout.Scalable {
		return layout.Size()
	}
	return unsized
}

// A part is a field or element of an aggregate.
type part struct {
	typ          mlir.Type
	offset, size int64
}

// partsOf returns nothing for a type that is no aggregate, or has no size.
func partsOf(s memslot.Slot) (parts []part) {
	if sizeOf(s.Layout, s.Type) == unsized {
		return nil
	}
	switch t := s.Type.(type) {
	case *llvm.StructType:
		offsets, _ := t.Offsets(s.Layout)
		for i, field := range t.Elems() {
			parts = append(parts, part{field, offsets[i], sizeOf(s.Layout, field)})
		}
	case *llvm.ArrayType:
		elem, _ := s.Layout.Of(t.Elem())
		for i := range t.Len() {
			parts = append(parts, part{t.Elem(), i * elem.Stride(), elem.Size()})
		}
	}
	return parts
}

// hasPadding reports whether memory of type t has bytes that no value of that type holds.
func hasPadding(dl *mlir.DataLayout, t mlir.Type) bool {
	layout, _ := dl.Of(t)
	switch t := t.(type) {
	case *llvm.ArrayType:
		return hasPadding(dl, t.Elem())
	case *llvm.StructType:
		var covered int64
		for _, field := range t.Elems() {
			if hasPadding(dl, field) {
				return true
			}
			covered += sizeOf(dl, field)
		}
		return covered < layout.Size()
	}
	return layout.Size() < layout.Stride()
}
