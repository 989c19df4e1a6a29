package mlir

import (
	"slices"

	"github.com/gomlir/gomlir/mlir/affinemap"
)

// A MemRefType is a reference to an array in memory, such as
// memref<4x?xf32, strided<[?, 1]>, 3> or memref<*xf32>.
type MemRefType struct {
	shaped
	layout, space Attribute
}

// A MemRefLayout maps a memref's indices to its memory. [*AffineMapAttr] and
// [*StridedAttr] are layouts, and a dialect's attribute may be.
type MemRefLayout interface {
	Attribute
	Map() affinemap.Map
}

// MemRefType returns the ranked memref type of the given shape. A nil layout is
// the identity, and a nil space is the default one.
func (c *Context) MemRefType(shape []int64, elem Type, layout, space Attribute) *MemRefType {
	if m, ok := layout.(*AffineMapAttr); ok && m.value.IsIdentity() && m.value.Dims == len(shape) {
		layout = nil
	}
	return c.memRefType(shape, elem, false, layout, space)
}

// UnrankedMemRefType returns the type of memrefs of unknown rank.
func (c *Context) UnrankedMemRefType(elem Type, space Attribute) *MemRefType {
	return c.memRefType(nil, elem, true, nil, space)
}

func (c *Context) memRefType(shape []int64, elem Type, unranked bool, layout, space Attribute) *MemRefType {
	if number, ok := space.(*IntegerAttr); ok && number.value.IsZero() {
		space = nil
	}
	n := shapedKey(shape, elem, unranked, layout, space)
	return intern(c, n.sum, func(t *MemRefType) bool {
		return t.has(shape, elem, unranked) && t.layout == layout && t.space == space
	}, func() *MemRefType { return &MemRefType{shaped{typeNode{n}, own(shape), elem, unranked}, layout, space} })
}

// Layout returns the layout, or nil for the identity.
func (t *MemRefType) Layout() Attribute { return t.layout }

// Space returns the memory space, or nil for the default one.
func (t *MemRefType) Space() Attribute { return t.space }

// LayoutMap returns the layout as a map. It reports false for an opaque layout.
func (t *MemRefType) LayoutMap() (affinemap.Map, bool) {
	if layout, ok := t.layout.(MemRefLayout); ok {
		return layout.Map(), true
	}
	return affinemap.Identity(t.Rank()), t.layout == nil
}

// IdentityLayout reports whether the layout's map is the identity.
func (t *MemRefType) IdentityLayout() bool {
	if t.layout == nil {
		return true
	}
	m, ok := t.LayoutMap()
	return ok && m.IsIdentity()
}

// Strides returns the distance between neighbours in each dimension and the offset
// of the first element, any of which may be [Dynamic]. It reports false if the
// layout is not of that form.
func (t *MemRefType) Strides() (strides []int64, offset int64, ok bool) {
	if s, strided := t.layout.(*StridedAttr); strided {
		return slices.Clone(s.strides), s.offset, true
	}
	m, ok := t.LayoutMap()
	if !ok || t.unranked {
		return nil, 0, false
	}
	return m.Strides(t.shape)
}

func (t *MemRefType) String() string { return attrString(t) }

// A StridedAttr is a memref layout such as strided<[?, 1], offset: 4>.
type StridedAttr struct {
	node
	strides []int64
	offset  int64
}

// StridedAttr returns the layout with the given strides and offset.
func (c *Context) StridedAttr(strides []int64, offset int64) *StridedAttr {
	n := node{sum: hashInts(mix(seedStrided, uint64(offset)), strides)}
	return intern(c, n.sum, func(a *StridedAttr) bool { return a.offset == offset && slices.Equal(a.strides, strides) },
		func() *StridedAttr { return &StridedAttr{n, own(strides), offset} })
}

// Strides returns the strides. The slice belongs to the attribute.
func (a *StridedAttr) Strides() []int64 { return a.strides }

// Offset returns the position of the first element.
func (a *StridedAttr) Offset() int64 { return a.offset }

// Map returns the layout as an affine map, with a symbol for each dynamic number.
func (a *StridedAttr) Map() affinemap.Map { return affinemap.StridedMap(a.strides, a.offset) }
func (a *StridedAttr) String() string     { return attrString(a) }
