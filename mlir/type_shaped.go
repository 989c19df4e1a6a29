package mlir

import (
	"math"
	"math/bits"
	"slices"
)

// A ShapedType is a vector, tensor or memref.
type ShapedType interface {
	Type
	// Elem returns the type of the elements.
	Elem() Type
	// Ranked reports whether the number of dimensions is known.
	Ranked() bool
	// Rank returns the number of dimensions of a ranked type.
	Rank() int
	// Shape returns the sizes of the dimensions, any of which may be [Dynamic].
	// The slice belongs to the type.
	Shape() []int64
	// Static reports whether the rank and all sizes are known.
	Static() bool
	// NumDynamic returns how many sizes are [Dynamic].
	NumDynamic() int
	// NumElements returns the product of the sizes of a static type, or
	// math.MaxInt64 if that overflows.
	NumElements() int64
}

type shaped struct {
	typeNode
	shape    []int64
	elem     Type
	unranked bool
}

func shapedKey(shape []int64, elem Type, unranked bool, extra ...Attribute) node {
	n := newNode(hashInts(seedShaped, shape), extra...)
	n.add(elem)
	if unranked {
		n.sum = mix(n.sum, 1)
	}
	return n
}

func (s *shaped) has(shape []int64, elem Type, unranked bool) bool {
	return s.elem == elem && s.unranked == unranked && slices.Equal(s.shape, shape)
}

// Elem returns the type of the elements.
func (s *shaped) Elem() Type { return s.elem }

// Ranked reports whether the number of dimensions is known.
func (s *shaped) Ranked() bool { return !s.unranked }

// Rank returns the number of dimensions of a ranked type.
func (s *shaped) Rank() int { return len(s.shape) }

// Shape returns the sizes of the dimensions. The slice belongs to the type.
func (s *shaped) Shape() []int64 { return s.shape }

// Static reports whether the rank and all sizes are known.
func (s *shaped) Static() bool { return !s.unranked && !slices.Contains(s.shape, Dynamic) }

// NumDynamic returns how many sizes are [Dynamic].
func (s *shaped) NumDynamic() (n int) {
	for _, size := range s.shape {
		if size == Dynamic {
			n++
		}
	}
	return n
}

// NumElements returns the product of the sizes of a static type, or math.MaxInt64
// if that overflows.
func (s *shaped) NumElements() int64 {
	product := uint64(1)
	for _, size := range s.shape {
		high, low := bits.Mul64(product, uint64(size))
		product = low
		if high != 0 || low > math.MaxInt64 {
			product = math.MaxInt64
		}
	}
	return int64(product)
}

// A VectorType is a value of fixed shape, such as vector<4x[8]xf32>. A scalable
// dimension is a multiple of its size that the target chooses.
type VectorType struct {
	shaped
	scalable []bool
}

// VectorType returns the vector type of the given shape, with no scalable dimension.
func (c *Context) VectorType(shape []int64, elem Type) *VectorType {
	return c.ScalableVectorType(shape, nil, elem)
}

// ScalableVectorType returns the vector type whose dimension i is scalable if scalable[i] is true.
func (c *Context) ScalableVectorType(shape []int64, scalable []bool, elem Type) *VectorType {
	flags := append(make([]bool, 0, 8), make([]bool, len(shape))...)
	copy(flags, scalable)
	n := shapedKey(shape, elem, false)
	return intern(c, n.sum, func(t *VectorType) bool { return t.has(shape, elem, false) && slices.Equal(t.scalable, flags) },
		func() *VectorType { return &VectorType{shaped{typeNode{n}, own(shape), elem, false}, own(flags)} })
}

// ScalableDims says of each dimension whether it is scalable. The slice belongs to the type.
func (t *VectorType) ScalableDims() []bool { return t.scalable }

// Scalable reports whether any dimension is scalable.
func (t *VectorType) Scalable() bool { return slices.Contains(t.scalable, true) }
func (t *VectorType) String() string { return attrString(t) }

// A TensorType is an immutable array, such as tensor<?x4xf32> or tensor<*xi8>.
type TensorType struct {
	shaped
	encoding Attribute
}

// TensorType returns the ranked tensor type of the given shape. The encoding may be nil.
func (c *Context) TensorType(shape []int64, elem Type, encoding Attribute) *TensorType {
	return c.tensorType(shape, elem, false, encoding)
}

// UnrankedTensorType returns the type of tensors of unknown rank.
func (c *Context) UnrankedTensorType(elem Type) *TensorType {
	return c.tensorType(nil, elem, true, nil)
}

func (c *Context) tensorType(shape []int64, elem Type, unranked bool, encoding Attribute) *TensorType {
	n := shapedKey(shape, elem, unranked, encoding)
	return intern(c, n.sum, func(t *TensorType) bool { return t.has(shape, elem, unranked) && t.encoding == encoding },
		func() *TensorType { return &TensorType{shaped{typeNode{n}, own(shape), elem, unranked}, encoding} })
}

// Encoding returns the attribute that says how the tensor is stored, or nil.
func (t *TensorType) Encoding() Attribute { return t.encoding }
func (t *TensorType) String() string      { return attrString(t) }

// ElemType returns the element type of a shaped type, and any other type itself.
func ElemType(t Type) Type {
	if s, ok := t.(ShapedType); ok {
		return s.Elem()
	}
	return t
}

// WithElem returns t with another element type if it is shaped, and otherwise elem.
func (c *Context) WithElem(t, elem Type) Type {
	switch t := t.(type) {
	case *VectorType:
		return c.ScalableVectorType(t.shape, t.scalable, elem)
	case *TensorType:
		return c.tensorType(t.shape, elem, t.unranked, t.encoding)
	case *MemRefType:
		return c.memRefType(t.shape, elem, t.unranked, t.layout, t.space)
	}
	return elem
}

// CompatibleShapes reports whether a and b may have the same shape at run time.
// Two types that are not shaped do.
func CompatibleShapes(a, b Type) bool {
	x, xShaped := a.(ShapedType)
	y, yShaped := b.(ShapedType)
	if !xShaped || !yShaped {
		return xShaped == yShaped
	}
	if isScalable(a) != isScalable(b) {
		return false
	}
	return !x.Ranked() || !y.Ranked() ||
		slices.EqualFunc(x.Shape(), y.Shape(), func(m, n int64) bool { return m == n || m == Dynamic || n == Dynamic })
}

func isScalable(t Type) bool {
	v, ok := t.(*VectorType)
	return ok && v.Scalable()
}
