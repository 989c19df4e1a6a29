package llvm

import (
	"math"
	"math/bits"
	"slices"
	"sync"

	"github.com/gomlir/gomlir/mlir"
)

// Layout follows the entry for the pointer's address space, or else that for
// address space 0. Without either, a pointer has 64 bits.
func (t *PtrType) Layout(dl *mlir.DataLayout) (mlir.TypeLayout, bool) {
	entry, ok := dl.Lookup(t).(*mlir.DenseAttr)
	if !ok {
		entry, ok = dl.Lookup(Ptr(t.Context())).(*mlir.DenseAttr)
	}
	if !ok || entry.Len() < 3 {
		return mlir.TypeLayout{Bits: 64, Align: 8, PreferredAlign: 8, IndexBits: 64}, true
	}
	spec := append(slices.Clone(entry.Ints()), entry.Int(0).Int64())
	return mlir.TypeLayout{Bits: spec[0], Align: spec[1] / 8, PreferredAlign: spec[2] / 8, IndexBits: spec[3]}, true
}

// Layout returns the layout of a pair of doubles that is aligned as a whole.
func (*PPCFP128Type) Layout(*mlir.DataLayout) (mlir.TypeLayout, bool) {
	return mlir.TypeLayout{Bits: 128, Align: 16, PreferredAlign: 16}, true
}

// Layout returns the layout of the elements, each padded to its alignment.
func (t *ArrayType) Layout(dl *mlir.DataLayout) (mlir.TypeLayout, bool) {
	elem, ok := dl.Of(t.Elem())
	overflow, size := bits.Mul64(uint64(t.Len()), uint64(8*elem.Stride()))
	layout := mlir.TypeLayout{Bits: int64(size), Scalable: elem.Scalable, Align: elem.Align, PreferredAlign: elem.PreferredAlign}
	return layout, ok && overflow == 0 && layout.Bits >= 0
}

// Layout returns the layout of the fields with their padding. An entry for the
// empty struct raises the alignment of all structs.
func (t *StructType) Layout(dl *mlir.DataLayout) (mlir.TypeLayout, bool) {
	if t.Opaque() || t.ContainsItself() {
		return mlir.TypeLayout{}, false
	}
	_, end, align, ok := t.place(dl)
	layout := mlir.TypeLayout{Bits: 8 * alignUp(end, align), Align: align, PreferredAlign: align}
	if entry, found := dl.Lookup(NewStructType(t.Context())).(*mlir.DenseAttr); found && entry.Len() > 0 {
		if !t.Packed() {
			layout.Align = max(align, entry.Int(0).Int64()/8)
		}
		layout.PreferredAlign = max(layout.Align, entry.Int(entry.Len()-1).Int64()/8)
	}
	return layout, ok && layout.Bits >= 0
}

// Offsets returns where each field starts, in bytes. It reports false if the struct has no size.
func (t *StructType) Offsets(dl *mlir.DataLayout) ([]int64, bool) {
	if _, ok := dl.Of(t); !ok {
		return nil, false
	}
	offsets, _, _, ok := t.place(dl)
	return offsets, ok
}

func (t *StructType) place(dl *mlir.DataLayout) (offsets []int64, end, align int64, ok bool) {
	offsets, align = make([]int64, len(t.Elems())), 1
	for i, elem := range t.Elems() {
		field, ok := dl.Of(elem)
		if !ok || field.Scalable || end > math.MaxInt64/8 {
			return nil, 0, 1, false
		}
		if !t.Packed() {
			end, align = alignUp(end, field.Align), max(align, field.Align)
		}
		offsets[i], end = end, end+field.Stride()
	}
	return offsets, end, align, true
}

// ContainsItself reports whether a named struct is among its own fields, at any depth.
func (t *StructType) ContainsItself() bool {
	if !t.Named() {
		return false
	}
	seen := map[*StructType]bool{}
	var holds func(mlir.Type) bool
	holds = func(part mlir.Type) bool {
		scalar, _, _ := flattened(part)
		inner, ok := scalar.(*StructType)
		if !ok || seen[inner] {
			return false
		}
		seen[inner] = true
		return inner == t || slices.ContainsFunc(inner.Elems(), holds)
	}
	return slices.ContainsFunc(t.Elems(), holds)
}

func alignUp(n, align int64) int64 {
	align = max(align, 1)
	return (n + align - 1) / align * align
}

// DataLayoutOf returns the layout at an op, as [mlir.DataLayoutOf] does. A module states it in the string
// llvm.data_layout, or else in a dlti.dl_spec, or else by its target triple.
func DataLayoutOf(at mlir.OpLike) *mlir.DataLayout { return mlir.DataLayoutOf(at) }

// parsedLayouts remembers the entries of each string, since every question about a module's layout needs them.
type parsedLayouts struct{ byText sync.Map }

// read is the dialect's [mlir.LayoutReader].
func (known *parsedLayouts) read(module *mlir.Op) []mlir.LayoutEntry {
	text := mlir.StringValue(module.Attr(DataLayoutAttrName))
	if text == "" && !statesLayout(module) {
		text, _ = TargetDataLayout(targetTripleOf(module))
	}
	if text == "" {
		return nil
	}
	entries, ok := known.byText.Load(text)
	if !ok {
		entries, _ = ParseDataLayout(module.Context(), text) // The verifier reports a bad string.
		known.byText.Store(text, entries)
	}
	return entries.([]mlir.LayoutEntry)
}

// statesLayout reports whether op or one around it says something of the layout that LLVM IR can say too.
func statesLayout(op *mlir.Op) bool {
	notOfIndex := func(e mlir.LayoutEntry) bool { return e.Key != mlir.Attribute(mlir.Index) }
	for ; op != nil; op = op.Parent() {
		for _, attr := range op.Attrs().Entries() {
			spec, ok := mlir.AttrAs[mlir.LayoutSpec](attr.Value)
			if ok && slices.ContainsFunc(spec.LayoutEntries(), notOfIndex) || attr.Name == DataLayoutAttrName {
				return true
			}
		}
	}
	return false
}

// targetTripleOf returns the target triple of the nearest module, from op outwards, that names one.
func targetTripleOf(at mlir.OpLike) string {
	for op := at.Op(); op != nil; op = op.Parent() {
		if text := mlir.StringValue(op.Attr(TargetTripleAttrName)); text != "" {
			return text
		}
		if target, ok := op.Attr(TargetAttrName).(*TargetAttr); ok {
			return target.Triple()
		}
	}
	return ""
}
