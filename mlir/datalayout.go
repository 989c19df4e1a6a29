package mlir

import (
	"math/bits"
	"slices"
	"sync"
)

// A LayoutSpec is an attribute that says how data is laid out inside the op that has it.
type LayoutSpec interface {
	Attribute
	LayoutEntries() []LayoutEntry
}

// A LayoutEntry is one fact of a data layout. Its Key is a [Type] or a [*StringAttr].
//
// For an integer, float or vector type, Value is dense integers: the required alignment
// in bits, and perhaps the preferred one. For index it is the width. The entry of a
// vector holds for all vectors of as many bits.
type LayoutEntry struct {
	Key, Value Attribute
}

// A LayoutReader is attached to a dialect. It returns the layout that a symbol table states in
// attributes of that dialect which are no [LayoutSpec], such as LLVM's data-layout string. Its answer is remembered,
// so it may depend only on the attributes of op and of the ops around it.
type LayoutReader func(op *Op) []LayoutEntry

// A SizedType is a dialect's type that has a size in memory.
type SizedType interface {
	// Layout returns the type's layout. It reports false if this instance has none.
	Layout(dl *DataLayout) (TypeLayout, bool)
}

// A TypeLayout is the size and alignment of a type.
type TypeLayout struct {
	Bits int64
	// Scalable says that the size is a multiple of Bits that the target chooses.
	Scalable bool
	// Align is the required alignment in bytes, and PreferredAlign the best one.
	Align, PreferredAlign int64
	// IndexBits is, for a pointer or index, the width of offsets. Otherwise it is 0.
	IndexBits int64
}

// Size returns the number of bytes that hold the type's bits.
func (l TypeLayout) Size() int64 { return (l.Bits + 7) / 8 }

// Stride returns the distance in bytes between neighbours in an array.
func (l TypeLayout) Stride() int64 { return alignUp(l.Size(), l.Align) }

func alignUp(n, align int64) int64 {
	align = max(align, 1)
	return (n + align - 1) / align * align
}

func powerOfTwoFor(n int64) int64 { return 1 << bits.Len64(uint64(max(n, 1)-1)) }

// A DataLayout answers questions about sizes and alignments, and remembers its
// answers. Many goroutines may use one.
type DataLayout struct {
	entries []LayoutEntry
	known   sync.Map // Type to TypeLayout
	inner   sync.Map // the *DictAttr of a symbol table that this layout is around, to its *DataLayout
}

// NewDataLayout returns the layout with the given entries, and defaults for the
// rest. Of several entries with one key the first counts.
func NewDataLayout(entries ...LayoutEntry) *DataLayout {
	dl := new(DataLayout)
	for _, e := range entries {
		if dl.Lookup(e.Key) == nil {
			dl.entries = append(dl.entries, e)
		}
	}
	return dl
}

// DataLayoutOf returns the layout at an op: what a [LayoutReader] finds and the [LayoutSpec]
// attributes say, on it and around it, the innermost first.
func DataLayoutOf(at OpLike) *DataLayout {
	op := at.Op()
	if op == nil {
		return new(DataLayout)
	}
	outer := &op.Context().defaultLayout
	for !op.mayStateLayout() {
		if op = op.Parent(); op == nil {
			return outer
		}
	}
	parent := op.Parent()
	if parent != nil {
		outer = DataLayoutOf(parent)
	}
	// A reader may look at any op around, but outer stands only for those that may state a layout.
	if !op.is(symbolTableFlag) || parent != nil && !parent.is(symbolTableFlag) {
		return outer.within(op)
	}
	known, ok := outer.inner.Load(op.attrs)
	if !ok {
		known, _ = outer.inner.LoadOrStore(op.attrs, outer.within(op))
	}
	return known.(*DataLayout)
}

// within returns the layout in an op that dl is around.
func (dl *DataLayout) within(op *Op) *DataLayout {
	return NewDataLayout(append(op.layoutEntries(), dl.entries...)...)
}

func (op *Op) mayStateLayout() bool {
	isSpec := func(e NamedAttr) bool {
		_, ok := AttrAs[LayoutSpec](e.Value)
		return ok
	}
	return op.attrs != nil && (op.is(symbolTableFlag) || slices.ContainsFunc(op.attrs.Entries(), isSpec))
}

func (op *Op) layoutEntries() (entries []LayoutEntry) {
	if op.is(symbolTableFlag) {
		entries = append(entries, readLayout(op)...)
	}
	for _, e := range op.attrs.Entries() {
		if spec, ok := AttrAs[LayoutSpec](e.Value); ok {
			entries = append(entries, spec.LayoutEntries()...)
		}
	}
	return entries
}

// IndexWidthAt returns the number of bits in an index by the layout at an op. A constant of that type
// holds [IndexWidth] bits whatever the layout says.
func IndexWidthAt(at OpLike) int { return DataLayoutOf(at).indexWidth() }

func (dl *DataLayout) indexWidth() int {
	if given, ok := dl.Lookup(Index).(*IntegerAttr); ok {
		return int(given.Int64())
	}
	return IndexWidth
}

func readLayout(op *Op) []LayoutEntry {
	for _, e := range op.attrs.Entries() {
		if dialect := op.Context().Dialect(dialectOf(e.Name)); dialect != nil {
			if read, ok := Attached[LayoutReader](dialect); ok {
				return read(op)
			}
		}
	}
	return nil
}

// Entries returns the layout's entries. The slice belongs to the layout.
func (dl *DataLayout) Entries() []LayoutEntry { return dl.entries }

// Lookup returns the value of the entry with the given key, or nil.
func (dl *DataLayout) Lookup(key Attribute) Attribute {
	if i := slices.IndexFunc(dl.entries, func(e LayoutEntry) bool { return e.Key == key }); i >= 0 {
		return dl.entries[i].Value
	}
	return nil
}

// Named returns the value of the entry with a key such as "dlti.endianness", or nil.
func (dl *DataLayout) Named(key string) Attribute {
	for _, e := range dl.entries {
		if name, ok := e.Key.(*StringAttr); ok && name.text == key {
			return e.Value
		}
	}
	return nil
}

// Of returns the layout of t. It reports false for a type that has no size.
func (dl *DataLayout) Of(t Type) (TypeLayout, bool) {
	if known, ok := dl.known.Load(t); ok {
		return known.(TypeLayout), true
	}
	layout, ok := dl.compute(t)
	if ok {
		dl.known.Store(t, layout)
	}
	return layout, ok
}

func (dl *DataLayout) compute(t Type) (TypeLayout, bool) {
	switch t := t.(type) {
	case *IntegerType:
		return dl.integer(t.width), true
	case *IndexType:
		layout := dl.integer(dl.indexWidth())
		layout.IndexBits = layout.Bits
		return layout, true
	case *FloatType:
		return aligned(natural(int64(t.Width())), dl.Lookup(t)), true
	case *ComplexType:
		layout, ok := dl.Of(t.elem)
		layout.Bits += alignUp(layout.Bits, 8*layout.PreferredAlign)
		return layout, ok
	case *VectorType:
		return dl.vector(t)
	}
	if sized, ok := AttrAs[SizedType](t); ok {
		return sized.Layout(dl)
	}
	return TypeLayout{}, false
}

// vector packs the lanes of a row bit by bit, as LLVM does, and pads each of several rows to its alignment.
func (dl *DataLayout) vector(t *VectorType) (TypeLayout, bool) {
	elem, ok := dl.Of(t.elem)
	lanes := int64(1)
	if t.Rank() > 0 {
		lanes = t.shape[t.Rank()-1]
	}
	layout := natural(lanes * elem.Bits)
	for _, e := range dl.entries {
		if key, isVector := e.Key.(*VectorType); isVector && key.NumElements()*int64(BitWidth(key.elem)) == layout.Bits {
			layout = aligned(layout, e.Value)
			break
		}
	}
	if t.Rank() > 1 {
		layout = natural(t.NumElements() / lanes * layout.Stride() * 8)
	}
	layout.Scalable = t.Scalable()
	return layout, ok
}

func natural(width int64) TypeLayout {
	align := powerOfTwoFor((width + 7) / 8)
	return TypeLayout{Bits: width, Align: align, PreferredAlign: align}
}

// integer follows the entry of the narrowest type that is wide enough, or else of the widest.
func (dl *DataLayout) integer(width int) TypeLayout {
	var best Attribute
	bestWidth := -1
	for _, e := range dl.entries {
		if t, ok := e.Key.(*IntegerType); ok && (bestWidth < width && t.width > bestWidth || width <= t.width && t.width < bestWidth) {
			best, bestWidth = e.Value, t.width
		}
	}
	layout := natural(int64(width))
	if width >= 64 {
		layout.Align = 4
	}
	return aligned(layout, best)
}

func aligned(layout TypeLayout, entry Attribute) TypeLayout {
	if given, ok := entry.(*DenseAttr); ok && given.Len() > 0 {
		layout.Align, layout.PreferredAlign = given.Int(0).Int64()/8, given.Int(given.Len()-1).Int64()/8
	}
	return layout
}
